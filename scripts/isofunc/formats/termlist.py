"""GO terms as people type them."""

import re
from pathlib import Path

from isofunc.errors import InputError
from isofunc.formats.text import open_text
from isofunc.ontology.graph import Ontology

TYPED_ID = re.compile(r"\bGO\s?[:_]?\s?(\d{7})(?!\d)", re.IGNORECASE)
LOOKS_LIKE_ID = re.compile(r"\bGO\s?[:_]\s?\d|\bG[O0][:_]?\d{5}|^\W*\d+\W*$", re.IGNORECASE)
HEADER = re.compile(r"\b(go|terms?|names?|ids?)(\b|_)", re.IGNORECASE)


def typed_id(text: str) -> str:
    """`go_0006915` as `GO:0006915`. Other text is only trimmed."""
    found = TYPED_ID.fullmatch(text.strip())
    return f"GO:{found[1]}" if found else text.strip()


def read_terms(path: str | Path, ontology: Ontology) -> list[str]:
    """The ids of a list, or of a slim in OBO format. A line holds ids, an id with any remark, or a name."""
    with open_text(path) as stream:
        lines = [line.partition("#")[0].strip(" \t\r\n\xa0\"',;") for line in stream]
    if "[Term]" in lines:
        return [typed_id(line[3:].partition("!")[0]) for line in lines if line.startswith("id: GO:")]
    by_name = {name.casefold(): term for term, name in ontology.names.items()}
    # Text above a list of ids is its title. Above a list of names, it could be a misspelt name.
    has_names = any(line.casefold() in by_name for line in lines)
    terms: list[str] = []
    for number, line in enumerate(lines, 1):
        ids = [f"GO:{digits}" for digits in TYPED_ID.findall(line)]
        is_title = not terms and (not has_names or HEADER.search(line))
        if len(set(ids)) > 1 and re.search(r"\w", TYPED_ID.sub("", line)):
            raise InputError(f"{path}, line {number}: several GO ids amid text. Keep one id a line.")
        if len(LOOKS_LIKE_ID.findall(line)) > len(ids):
            raise InputError(f"{path}, line {number}: {line!r} is not a GO id. Write it like GO:0006915.")
        if ids or line.casefold() in by_name:
            terms += ids or [by_name[line.casefold()]]
        elif line and not line.startswith("!") and not is_title:
            raise InputError(
                f"{path}, line {number}: {line!r} is neither a GO id nor a term's name. "
                "Write its id, or start the line with # if it is a remark."
            )
    if not terms:
        raise InputError(f"{path}: no GO term was found. Write one id a line, like GO:0006915.")
    return list(dict.fromkeys(terms))
