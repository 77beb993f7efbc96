"""The isoforms' domains, from a table or from InterProScan."""

import hashlib
import logging
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from isofunc.errors import InputError
from isofunc.formats.interproscan import read_interproscan, separator
from isofunc.formats.tables import read_table
from isofunc.reference.ids import to_isoforms

logger = logging.getLogger(__name__)

EMPTY = ["", "NA", "NAN", "N/A", "#N/A", "NULL", "-", "."]
TYPES = {"isoform_id": "str", "domain": "str", "start": "Int32", "end": "Int32"}


def read_domains(
    path: str | Path, transcripts: pd.DataFrame, proteins: pd.DataFrame | None = None
) -> pd.DataFrame:
    """`isoform_id, domain, start, end`, with "" where a row's transcript is no isoform.

    InterProScan's rows join the isoforms' `proteins` by digest, whatever they were named, or else by name.
    """
    if separator(path):
        table = read_interproscan(path)
    else:
        table = read_table(path, ["transcript_id", "domain"], ["start", "end"])
        table = table.rename(columns={"transcript_id": "name"})
    table = table[~table["domain"].str.upper().isin(EMPTY)]
    if table.empty:
        raise InputError(
            f"{path}: it lists no domain. Fill it in, or remove features.domains from the config."
        )
    table = table.assign(start=_positions(table, "start", path), end=_positions(table, "end", path))
    if "md5" in table and proteins is not None:
        by_digest = table.assign(md5=table["md5"].str.lower()).merge(_digests(proteins))
        if len(by_digest):
            logger.info("%s: %d isoforms join by their sequence.", path, by_digest["isoform_id"].nunique())
            named = table.assign(isoform_id=to_isoforms(table["name"], transcripts, path, must_match=False))
            return pd.concat([by_digest, named[~named["isoform_id"].isin(by_digest["isoform_id"])]])
    return table.assign(isoform_id=to_isoforms(table["name"], transcripts, path))


def merge_domains(tables: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """Each hit once, though several transcripts of an isoform list it."""
    parts = [table[list(TYPES)].astype(TYPES) for table in [pd.DataFrame(columns=list(TYPES)), *tables]]
    merged = pd.concat(parts).drop_duplicates()
    return merged[merged["isoform_id"] != ""].sort_values(
        ["isoform_id", "start", "domain", "end"], ignore_index=True
    )


def _positions(table: pd.DataFrame, column: str, path: str | Path) -> pd.Series:
    cells = table[column] if column in table else pd.Series("", index=table.index)
    given = ~cells.str.upper().isin(EMPTY)
    if (odd := given & ~cells.str.fullmatch(r"[0-9]{1,7}(\.0{1,2})?")).any():
        raise InputError(
            f"{path}, line {odd.idxmax()}: {column} is {cells[odd].iloc[0]!r}. "
            "Give a position in the protein as a plain whole number, or leave the cell empty."
        )
    return pd.to_numeric(cells.where(given)).astype("Int32")


def _digests(proteins: pd.DataFrame) -> pd.DataFrame:
    md5 = [hashlib.md5(text.encode(), usedforsecurity=False).hexdigest() for text in proteins["sequence"]]
    return proteins[["isoform_id"]].assign(md5=pd.array(md5, dtype="str"))
