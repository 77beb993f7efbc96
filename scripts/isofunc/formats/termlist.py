"""GO terms as people type them."""

import re
from pathlib import Path

from isofunc.errors import InputError
from isofunc.formats.obo import read_obo
from isofunc.formats.text import open_text
from isofunc.ontology.graph import Ontology

TYPED_ID = re.compile(r"\bGO\s?[:_]?\s?(\d{7})(?!\d)", re.IGNORECASE)
LOOKS_LIKE_ID = re.compile(r"\bGO\s?[:_]?\s?\d|^\W*\d+\W*$", re.IGNORECASE)


def typed_id(text: str) -> str:
    """`go_0006915` as `GO:0006915`. Other text is only trimmed."""
    found = TYPED_ID.fullmatch(text.strip())
    return f"GO:{found[1]}" if found else text.strip()


def read_terms(path: str | Path, ontology: Ontology) -> list[str]:
    """The ids of a list, or of a slim in OBO format. A line holds ids, an id and any remark, or a term's name."""
    with open_text(path) as stream:
        lines = [line.strip(" \t\r\n\xa0\"',;") for line in stream]
    if "[Term]" in lines:
        return list(read_obo(path).names)
    by_name = {name.casefold(): term for term, name in ontology.names.items()}
    terms: list[str] = []
    unread = []
    for number, line in enumerate(lines, 1):
        text = line.partition("#")[0].strip()
        ids = [f"GO:{digits}" for digits in TYPED_ID.findall(text)]
        if len(set(ids)) > 1 and re.search(r"\w", TYPED_ID.sub("", text)):
            raise InputError(f"{path}, line {number}: several GO ids amid text. Keep one id a line.")
        if len(LOOKS_LIKE_ID.findall(text)) > len(ids):
            raise InputError(f"{path}, line {number}: {text!r} is not a GO id. Write it like GO:0006915.")
        if ids:
            terms += ids
        elif text.casefold() in by_name:
            terms.append(by_name[text.casefold()])
            unread += [(number, "")]
        elif text and not text.startswith("!"):
            unread += [(number, text)] if not terms else _refuse_name(path, number, text)
    # Text above a list of ids is its title. Above a list of names it could be a misspelt name.
    if any(not text for _, text in unread):
        for number, text in unread:
            if text and not re.search(r"\b(go|terms?|names?|ids?)\b", text.replace("_", " "), re.IGNORECASE):
                _refuse_name(path, number, text)
    if not terms:
        raise InputError(f"{path}: no GO term was found. Write one id a line, like GO:0006915.")
    return list(dict.fromkeys(terms))


def _refuse_name(path: str | Path, number: int, text: str) -> list[tuple[int, str]]:
    raise InputError(
        f"{path}, line {number}: {text!r} is neither a GO id nor a term's name. "
        "Write its id, or start the line with # if it is a remark."
    )
