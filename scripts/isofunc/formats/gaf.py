"""Gene annotations: GAF 1.0 to 2.2, and NCBI's gene2go."""

import csv
import logging
import re
import sys
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache
from itertools import chain, groupby, islice
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from isofunc.errors import InputError
from isofunc.formats.text import open_text

logger = logging.getLogger(__name__)

MAX_ROWS = 10_000_000  # ten times the human GAF
MAX_MALFORMED = 0.1
GO_ID = re.compile(r"GO:\d{7}", re.IGNORECASE)
EVIDENCE = re.compile(r"[A-Z]{2,3}")
ENTREZ = {"ncbigene", "ncbi_gene", "ncbi", "geneid", "entrez", "entrezgene"}
Line = tuple[int, str]


class Row(NamedTuple):
    id: str
    symbol: str
    synonyms: str  # joined by "|"
    taxon: str
    term: str
    evidence: str
    negated: bool


class AnnotationFile(NamedTuple):
    format: str
    rows: pd.DataFrame  # the columns of `Row`
    malformed: list[int]  # line numbers


def read_annotations(path: str | Path, known_ids: Container[str]) -> AnnotationFile:
    """All rows of a GAF; of gene2go, those of the species that have a gene in `known_ids`."""
    with open_text(path) as stream:
        lines: Iterator[Line] = enumerate(stream, 1)
        head = list(islice((line for line in lines if not _is_comment(line[1])), 200))
        name, separator = _layout([text for _, text in head], path)
        lines = chain(head, lines)
        if name == "gene2go":
            lines = _known_species(lines, separator, known_ids)
        rows, malformed = _parse(lines, separator, PARSERS[name], path)
    if not rows:
        raise InputError(
            f"{path}: gene2go names genes by Entrez id, and the reference has none of them. "
            "Use your species' GAF from geneontology.org, or a RefSeq reference."
        )
    if len(malformed) > max(MAX_MALFORMED * (len(rows) + len(malformed)), min(5, len(rows))):
        raise InputError(
            f"{path}: {len(malformed):,} of {len(rows) + len(malformed):,} rows are not valid {name} "
            f"(lines {line_numbers(malformed)}). Download the file again."
        )
    if malformed:
        logger.warning(
            "%s: skipped %d malformed rows (lines %s).", path, len(malformed), line_numbers(malformed)
        )
    return AnnotationFile(name, pd.DataFrame(rows, columns=Row._fields), malformed)


def line_numbers(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers[:20])) + (", ..." if len(numbers) > 20 else "")


def _gaf_row(cells: list[str]) -> Row | None:
    # Rows end at the assigning database, column 15; less means that the row was cut.
    if len(cells) < 15:
        return None
    database, id = _clean(cells[0]), _clean(cells[1])
    if id.isdigit() and database.lower() not in ENTREZ:
        id = f"{database}:{id}"  # RGD's numbers must not pass for Entrez ids
    return _row(id, cells[2], cells[10], cells[12], cells[4], cells[6], cells[3])


def _gene2go_row(cells: list[str]) -> Row | None:
    if len(cells) < 8 or not cells[1].strip('" ').isdigit():
        return None
    return _row(cells[1], "", "", cells[0], cells[2], cells[3], cells[4])


PARSERS = {"GAF": _gaf_row, "gene2go": _gene2go_row}


def _row(
    id: str, symbol: str, synonyms: str, taxon: str, term: str, evidence: str, qualifier: str
) -> Row | None:
    term, evidence = _clean(term).upper(), _clean(evidence).upper()
    if not (
        GO_ID.fullmatch(term) and EVIDENCE.fullmatch(evidence) and _clean(id) and _taxon(taxon).isdigit()
    ):
        return None
    names = _clean(id), _clean(symbol), _clean(synonyms)
    return Row(*names, _taxon(taxon), sys.intern(term), sys.intern(evidence), _is_negation(qualifier))


def _clean(cell: str) -> str:
    return sys.intern(cell.strip(' "\xa0'))


@cache
def _taxon(cell: str) -> str:
    """The first of `taxon:9606|taxon:11676` is the gene's."""
    return _clean(cell).split("|")[0].rpartition(":")[2]


@cache
def _is_negation(qualifier: str) -> bool:
    return "NOT" in re.split(r"[^A-Z]+", qualifier.upper())


def _is_comment(text: str) -> bool:
    return text.lstrip(' \t,;"\r\n\xa0')[:1] in ("", "!", "#")


def _cells(text: str, separator: str) -> list[str]:
    # In a tab-separated GAF a quote is plain text, and may be unbalanced.
    return (
        text.rstrip("\r\n").split("\t")
        if separator == "\t"
        else next(csv.reader([text], delimiter=separator))
    )


def _layout(head: list[str], path: str | Path) -> tuple[str, str]:
    """The format and separator under which most of the first rows are valid."""
    valid = {
        (name, separator): sum(parse(_cells(text[:100_000], separator)) is not None for text in head)
        for name, parse in PARSERS.items()
        for separator in "\t,;"
    }
    if not any(valid.values()):
        raise InputError(
            f"{path}: this is neither a GAF (15 to 17 columns, the GO id in the fifth, the taxon in the "
            "13th) nor gene2go (8 columns, the GO id in the third). "
            "Download your species' GAF from geneontology.org. "
            "A UniProt id mapping goes under go.id_mapping."
        )
    return max(valid, key=valid.__getitem__)


def _known_species(lines: Iterable[Line], separator: str, known_ids: Container[str]) -> Iterator[Line]:
    """gene2go is sorted by species, so one species at a time is held and, if no gene is known, dropped."""
    for taxon, group in groupby(lines, lambda line: line[1].partition(separator)[0]):
        species = list(islice(group, MAX_ROWS + 1))
        ids = {text.partition(separator)[2].partition(separator)[0] for _, text in species}
        if not _clean(taxon).isdigit() or any(_clean(id) in known_ids for id in ids):
            yield from species


def _parse(
    lines: Iterable[Line], separator: str, parse: Callable[[list[str]], Row | None], path: str | Path
) -> tuple[list[Row], list[int]]:
    rows: list[Row] = []
    malformed: list[int] = []
    for number, text in lines:
        if _is_comment(text):
            continue
        if row := parse(_cells(text[:100_000], separator)):
            rows.append(row)
        elif rows or "GO:" in text:  # what stands above the first row is a title or a header
            malformed.append(number)
        if len(rows) + len(malformed) > MAX_ROWS:
            raise InputError(f"{path}: over {MAX_ROWS:,} annotations. Use the file of your species alone.")
    return rows, malformed
