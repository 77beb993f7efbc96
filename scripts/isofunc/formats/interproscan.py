"""InterProScan's TSV output."""

import re
from itertools import islice
from pathlib import Path

import pandas as pd

from isofunc.errors import InputError
from isofunc.formats.tables import split_line
from isofunc.formats.text import open_text

# It has no header, but every row starts with a name, an MD5 digest and a length.
ROW = re.compile(r'[^\t,;]+([\t,;])[" ]*[0-9a-fA-F]{32}[" ]*\1[" ]*\d')
HEADER = re.compile(r"md5|checksum|digest", re.I)  # one that a user has added
COLUMNS = {"name": 0, "md5": 1, "domain": 4, "start": 6, "end": 7}


def separator(path: str | Path) -> str:
    """What parts the cells if the file is InterProScan's TSV, or else ""."""
    with open_text(path) as stream:
        return next((row[1] for line in islice(stream, 20) if (row := ROW.match(line))), "")


def read_interproscan(path: str | Path) -> pd.DataFrame:
    """`name, md5, domain, start, end` as text, indexed by line number. The domain is the signature."""
    rows = {}
    with open_text(path) as stream:
        delimiter = separator(path)
        for number, line in enumerate(stream, 1):
            cells = split_line(line, delimiter)
            filled = sum(bool(cell.strip()) for cell in cells)
            if ROW.match(line) and len(cells) > max(COLUMNS.values()) + 1:
                rows[number] = [cells[column].strip() for column in COLUMNS.values()]
            elif filled > (0 if rows else 1) and not line.startswith("#") and not HEADER.search(line):
                raise InputError(
                    f"{path}, line {number}: this is not a whole row of InterProScan. Mend or drop it."
                )
    return pd.DataFrame.from_dict(rows, orient="index", columns=list(COLUMNS), dtype="str")
