"""The user's table of transcripts."""

import re
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from isofunc.errors import InputError
from isofunc.formats.tables import read_table
from isofunc.reference.ids import x_copy
from isofunc.reference.records import Alias, Record, distinct, pair_up

OPTIONAL = ("isoform_id", "symbol", "entrez_id", "aliases")
MONTH = "(?:Jan|Feb|Mar|Mrz|Apr|May|Jun|Jul|Aug|Sept?|Oct|Okt|Nov|Dec|Dez)"
# `Sep-02` is a date, but `sep-1` and `Oct-4` are genes.
DATE = (
    rf"\d\d?(?:[-/ ]|\. ?)(?i:{MONTH})(?:[-/ ]\d{{2,4}})?|{MONTH}[-/ ]\d\d"
    r"|(?:\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{2,4}|\d\d\.\d\d\.\d{4})(?:[ T]00:00(?::00)?)?"
)
MISSING = ["NA", "N/A", "#N/A", "NaN", "nan", "NULL", "None", "-", "."]


def read_transcripts(path: str | Path, known: Sequence[Record] = ()) -> list[Record]:
    """The table gives the genes and chooses the transcripts. The `known` records add the rest."""
    records = distinct(_read(path), path)
    if not known:
        return records
    pairs, unlisted = pair_up(records, known, path)
    return unlisted + [_merge(record, found) if found else record for record, found in pairs]


def _merge(listed: Record, found: Record) -> Record:
    return found._replace(
        transcript_id=listed.transcript_id,
        gene_id=listed.gene_id,
        symbol=listed.symbol or found.symbol,
        isoform_id=listed.isoform_id,
        aliases=listed.aliases + found.aliases,
    )


def _read(path: str | Path) -> list[Record]:
    table = read_table(path, ["transcript_id", "gene_id"], OPTIONAL)
    table = table.reindex(columns=["transcript_id", "gene_id", *OPTIONAL], fill_value="")
    # `nan` is also a gene of the fruit fly, so it stands as a symbol.
    table = table.mask(table.isin(MISSING) & ~(table.eq("nan") & (table.columns == "symbol")), "")
    if table.empty:
        raise InputError(f"{path}: the table has no rows. List one transcript a row.")
    for column in "transcript_id", "gene_id":
        if (empty := table[column] == "").any():
            raise InputError(f"{path}, line {empty.idxmax()}: {column} is empty. Fill it in or drop the row.")
    if table["gene_id"].str.fullmatch(r"\d+[.,]0").all():  # Entrez ids, from a column of decimal numbers
        table["gene_id"] = table["gene_id"].str[:-2]
    table["gene_id"] = table["gene_id"].map(x_copy)
    _refuse_dates(table, path)
    for member, group in (
        ("transcript_id", "gene_id"),
        ("transcript_id", "isoform_id"),
        ("isoform_id", "gene_id"),
    ):
        _refuse_conflicts(table, member, group, path)
    # BioMart repeats a transcript's row for each of its cross-references.
    records: dict[str, Record] = {}
    for name, gene, isoform, symbol, entrez, others in zip(*(table[c].tolist() for c in table), strict=True):
        seen = records.get(name, Record(name))
        aliases = seen.aliases + _aliases("entrez", entrez.removesuffix(".0")) + _aliases("xref", others)
        records[name] = Record(name, gene, seen.symbol or symbol, seen.isoform_id or isoform, aliases=aliases)
    return list(records.values())


def _aliases(kind: str, cell: str) -> tuple[Alias, ...]:
    return tuple((kind, name) for name in re.split(r"[|,;\s]+", cell) if name) if cell else ()


def _refuse_dates(table: pd.DataFrame, path: str | Path) -> None:
    for column in "gene_id", "symbol":
        dates = table[column][table[column].str.fullmatch(DATE)].drop_duplicates()
        if len(dates):
            shown = ", ".join(f"{value!r} (line {line})" for line, value in dates.head(30).items())
            raise InputError(
                f"{path}: a spreadsheet seems to have turned names in {column} into dates: {shown}. "
                "Restore them from the original file, and import the column as text."
            )


def _refuse_conflicts(table: pd.DataFrame, member: str, group: str, path: str | Path) -> None:
    pairs = table.loc[(table[member] != "") & (table[group] != ""), [member, group]].drop_duplicates()
    if (again := pairs[member].duplicated()).any():
        name = pairs[member][again].iloc[0]
        (line, one), (other_line, other) = pairs[group][pairs[member] == name].head(2).items()
        raise InputError(
            f"{path}, lines {line} and {other_line}: the {member} {name!r} has two values of {group}, "
            f"{one!r} and {other!r}. Keep one."
        )
