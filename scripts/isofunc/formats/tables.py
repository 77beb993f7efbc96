"""Tables as users save them."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from isofunc.errors import InputError
from isofunc.formats.text import open_text


def read_table(path: str | Path, required: Sequence[str], optional: Sequence[str] = ()) -> pd.DataFrame:
    """The named columns as trimmed text, with "" for an empty cell, indexed by line number in the file.

    An optional column that the file lacks is absent.
    """
    with open_text(path) as stream:
        table = pd.read_csv(stream, sep="\t", dtype=str, keep_default_na=False)
    if missing := [name for name in required if name not in table]:
        raise InputError(f"{path}: the column {missing[0]!r} is missing. Add it to the header.")
    table.index += 2
    return table[[name for name in [*required, *optional] if name in table]]
