"""What both quantifiers take and give."""

import csv
from dataclasses import dataclass
from pathlib import Path

import pandas as pd


@dataclass(frozen=True)
class Protocol:
    """How a library was made: the config's `reads` section."""

    strand: str = "auto"
    fragment_length: int = 200
    fragment_length_sd: int = 80


@dataclass(frozen=True)
class Estimate:
    abundance: pd.Series  # by transcript id; empty if nothing aligned
    aligned: int
    strand: str


def read_columns(path: Path, name: str, columns: list[str]) -> pd.DataFrame:
    """A quantifier's own table, indexed by transcript ids that stay text."""
    table = pd.read_csv(
        path, sep="\t", usecols=[name, *columns], dtype={name: str}, na_filter=False, quoting=csv.QUOTE_NONE
    )
    return table.set_index(name).astype(float)
