"""The Gene Ontology in OBO format."""

from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError
from pathlib import Path

from isofunc.errors import InputError
from isofunc.formats.text import open_text
from isofunc.ontology.graph import ASPECTS, Ontology

Stanza = defaultdict[str, list[str]]
FETCH = "Download go-basic.obo from geneontology.org."


def read_obo(path: str | Path) -> Ontology:
    """The GO terms of a file, without other ontologies' terms or links other than `is_a` and `part_of`."""
    stanzas = _stanzas(path)
    header = next(stanzas)
    names, aspects, is_a, part_of = {}, {}, {}, {}
    pointers: dict[str, list[str]] = {}
    subsets = defaultdict(list)
    for stanza in stanzas:
        for term in _go_ids(stanza["id"]):
            pointers |= dict.fromkeys(_go_ids(stanza["alt_id"]), [term])
            if _words(stanza["is_obsolete"]) == ["true"]:
                # A merged term is both obsolete and the alt id of another; the alt id holds in either order.
                pointers.setdefault(term, _go_ids(stanza["replaced_by"]))
                continue
            namespace = "".join(_words(stanza["namespace"] or header["default-namespace"]))
            if namespace not in ASPECTS:
                raise InputError(f"{path}: {term} has no GO namespace, such as biological_process. {FETCH}")
            names[term] = "".join(stanza["name"]).replace("\\", "") or term
            aspects[term] = ASPECTS[namespace]
            links = [link.split(None, 1) for link in stanza["relationship"]]
            is_a[term] = _go_ids(stanza["is_a"])
            part_of[term] = _go_ids([link[-1] for link in links if link[0] in ("part_of", "BFO:0000050")])
            for subset in _words(stanza["subset"]):
                subsets[subset].append(term)
    if not names:
        raise InputError(f"{path}: no GO term was found, so this is not the ontology in OBO format. {FETCH}")
    successors = {old: _follow(old, pointers, names) for old in pointers if old not in names}
    release = "".join(header["data-version"][:1] or header["date"][:1]) or "unknown"
    ontology = Ontology(
        release=release.removeprefix("go/").removeprefix("releases/"),
        names=names,
        aspects=aspects,
        is_a=_current_parents(is_a, successors, path),
        part_of=_current_parents(part_of, successors, path),
        successors=successors,
        subsets=dict(subsets),
    )
    try:
        ontology.parents_first()
    except CycleError as error:
        raise InputError(f"{path}: the links form a cycle, {' > '.join(error.args[1])}. {FETCH}") from None
    return ontology


def _stanzas(path: str | Path) -> Iterator[Stanza]:
    """The header, then each stanza, as the values of each tag."""
    stanza: Stanza = defaultdict(list)
    with open_text(path) as stream:
        for line in stream:
            tag, _, value = line.partition(":")
            if tag.lstrip().startswith("["):
                yield stanza
                stanza = defaultdict(list)
            elif value := value.strip():
                stanza[tag.strip()].append(value)
    yield stanza


def _words(values: list[str]) -> list[str]:
    """Values without their trailing comments and modifiers."""
    return [value.split(None, 1)[0] for value in values]


def _go_ids(values: list[str]) -> list[str]:
    return [word for word in _words(values) if word.startswith("GO:")]


def _follow(term: str, pointers: dict[str, list[str]], current: dict[str, str]) -> str | None:
    """The end of a chain of replacements. A term that was split in several has no single successor."""
    seen = set()
    while term not in current:
        if term in seen or len(pointers.get(term, [])) != 1:
            return None
        seen.add(term)
        term = pointers[term][0]
    return term


def _current_parents(
    parents: dict[str, list[str]], successors: dict[str, str | None], path: str | Path
) -> dict[str, list[str]]:
    current = {}
    for term, listed in parents.items():
        for parent in listed:
            if parent not in parents and parent not in successors:
                raise InputError(
                    f"{path}: {parent}, a parent of {term}, is missing. Is it cut short? {FETCH}"
                )
        if found := [new for old in listed if (new := successors.get(old, old))]:
            current[term] = found
    return current
