"""The TSV tables that isofunc writes."""

from pathlib import Path

import pandas as pd
from xopen import xopen

# A spreadsheet runs a cell that starts like this as a formula, unless an apostrophe leads.
FORMULA = r"'*[=+\-@]"
# Columns that hold users' names, which stay text even if they look like numbers.
NAME_COLUMNS = (
    "study",
    "sample",
    "network",
    "symbol",
    "gene_id",
    "isoform_id",
    "transcript_id",
    "transcripts",
)


def as_text(cells: pd.Series | pd.Index) -> pd.Series | pd.Index:
    """Cells that no spreadsheet will run."""
    return cells.astype("str").str.replace(f"^({FORMULA})", r"'\1", regex=True)


def write_result(table: pd.DataFrame, path: str | Path) -> None:
    """Write a table without its index, gzipped if the path says so."""
    text = table.select_dtypes(["object", "string", "category"])
    guarded = {name: as_text(column) for name, column in text.items()}
    with xopen(path, "wt", encoding="utf-8", threads=0) as stream:
        table.assign(**guarded).to_csv(
            stream, sep="\t", index=False, float_format="%.6g", lineterminator="\n"
        )


def read_result(path: str | Path) -> pd.DataFrame:
    """Read back what `write_result` wrote. Empty text is "", and an empty number is NaN."""
    types = dict.fromkeys(NAME_COLUMNS, "str")
    table = pd.read_csv(path, sep="\t", dtype=types, keep_default_na=False, na_values=[""], low_memory=False)
    for name in table.select_dtypes("string"):
        table[name] = table[name].fillna("").str.replace(f"^'({FORMULA})", r"\1", regex=True)
    return table
