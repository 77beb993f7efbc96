"""A study's table on disk: all isoforms by the kept samples, with NaN for what was not measured."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd


def save_study(name: str, table: pd.DataFrame, path: str | Path) -> None:
    named = table.rename_axis(index="isoform_id", columns=None).astype("float32")
    named.attrs = {"study": name}
    named.to_parquet(path, use_dictionary=False, write_statistics=False)


def load_study(path: str | Path) -> tuple[str, pd.DataFrame]:
    """The study's name and its table, which may have no columns."""
    table = pd.read_parquet(path)
    return table.attrs.pop("study"), table


def load_studies(paths: Iterable[str | Path]) -> dict[str, pd.DataFrame]:
    """The tables by study name, in sorted order. A study with no sample is left out."""
    studies = dict(map(load_study, paths))
    return {name: studies[name] for name in sorted(studies) if studies[name].shape[1]}
