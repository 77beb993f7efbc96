"""The isoforms' domains, from a table or from InterProScan."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from isofunc.errors import InputError
from isofunc.formats.tables import read_table
from isofunc.reference.ids import to_isoforms

TYPES = {"isoform_id": "str", "domain": "str", "start": "Int32", "end": "Int32"}


def read_domains(path: str | Path, transcripts: pd.DataFrame) -> pd.DataFrame:
    """`isoform_id, domain, start, end` for the rows whose transcript is an isoform."""
    table = read_table(path, ["transcript_id", "domain"], ["start", "end"])
    table = table[table["domain"] != ""]
    return table.assign(
        isoform_id=to_isoforms(table["transcript_id"], transcripts, path),
        start=_positions(table, "start", path),
        end=_positions(table, "end", path),
    )


def merge_domains(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Each hit once, though several transcripts of an isoform list it."""
    parts = [table[list(TYPES)].astype(TYPES) for table in [pd.DataFrame(columns=list(TYPES)), *tables]]
    merged = pd.concat(parts).drop_duplicates()
    return merged[merged["isoform_id"] != ""].sort_values(
        ["isoform_id", "start", "domain", "end"], ignore_index=True
    )


def _positions(table: pd.DataFrame, column: str, path: str | Path) -> pd.Series:
    cells = table[column] if column in table else pd.Series("", index=table.index)
    given = ~cells.str.upper().isin(["", "NA", "NAN", "N/A", "-", "."])
    if (odd := given & ~cells.str.fullmatch(r"\d{1,7}(\.0{1,2})?")).any():
        raise InputError(
            f"{path}, line {odd.idxmax()}: {column} is {cells[odd].iloc[0]!r}. "
            "Give a position in the protein as a plain whole number, or leave the cell empty."
        )
    return pd.to_numeric(cells.where(given)).astype("Int32")
