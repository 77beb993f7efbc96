"""Tables as users save them: any common separator, any letter case, with a title or blank rows."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import pandas as pd

from isofunc.errors import InputError
from isofunc.formats.text import open_text

SEPARATORS = "\t;,| "
HEADER_WITHIN = 200  # lines
# What is written before a row of sums or means, often nothing.
SUMMARY_ROW = re.compile(r"\W*((grand |col(umn)? ?)?(total|sum|mean|average|median)s?\W*)?", re.I)


@dataclass(frozen=True)
class Header:
    line: int
    separator: str
    names: list[str]  # as `column_key` gives them


def column_key(name: str) -> str:
    """What is left of a column's name without case, spacing and punctuation: `#Gene ID` is `gene_id`."""
    return re.sub(r"[\W_]+", "", name.casefold())


def split_line(line: str, separator: str) -> list[str]:
    """The cells of one line, without their quotes."""
    if '"' in line:
        with suppress(csv.Error):  # Then the marks are part of the text.
            return next(
                csv.reader([line.rstrip(" \n")], delimiter=separator, skipinitialspace=True, strict=True)
            )
    return line.split() if separator == " " else line.rstrip("\n").split(separator)


def find_header(path: str | Path, *layouts: Sequence[str]) -> Header:
    """The first line that has all the columns of one of the layouts, or else the line that comes nearest."""
    wanted = [{column_key(name) for name in layout} for layout in layouts]

    def fit(header: Header) -> float:
        return max(len(names.intersection(header.names)) / len(names) if names else 1 for names in wanted)

    with open_text(path) as stream:
        lines = [
            (number, line) for number, line in enumerate(islice(stream, HEADER_WITHIN), 1) if line.strip()
        ]
    if not lines:
        raise InputError(f"{path}: the file is empty. It needs a header, such as: {', '.join(layouts[0])}.")
    # Spaces come last, or a title that mentions the columns would pass for the header.
    trials = [(number, line, SEPARATORS.strip(" ")) for number, line in lines]
    trials += [(number, line, " ") for number, line in lines if not re.search("[\t,;]", line)]
    candidates = []
    for number, line, separators in trials:
        cuts = [Header(number, mark, list(map(column_key, split_line(line, mark)))) for mark in separators]
        candidates.append(max(cuts, key=lambda header: (fit(header), len(header.names))))
        if fit(candidates[-1]) == 1:
            break
    return max(candidates, key=fit)


def read_table(path: str | Path, required: Sequence[str], optional: Sequence[str] = ()) -> pd.DataFrame:
    """The named columns as trimmed text, with "" for an empty cell, indexed by line number in the file.

    An optional column that the file lacks is absent.
    """
    return read_columns(path, find_header(path, required), required, optional)


def read_columns(
    path: str | Path, header: Header, required: Sequence[str], optional: Sequence[str] = ()
) -> pd.DataFrame:
    """As `read_table`, under a header that was found before."""
    if missing := [name for name in required if column_key(name) not in header.names]:
        found = ", ".join(filter(None, header.names))[:200]
        raise InputError(
            f"{path}: the column {missing[0]!r} is missing (line {header.line} has: {found}). "
            f"The header needs {', '.join(required)}, separated by tabs or commas."
        )
    names = [name for name in dict.fromkeys([*required, *optional]) if column_key(name) in header.names]
    if twice := [name for name in names if header.names.count(column_key(name)) > 1]:
        raise InputError(f"{path}, line {header.line}: the column {twice[0]!r} is there twice. Keep one.")
    places = [header.names.index(column_key(name)) for name in names]
    rows = {number: [cells[place].strip() for place in places] for number, cells in _rows(path, header)}
    table = pd.DataFrame(list(rows.values()), index=pd.Index(rows, dtype="int64"), columns=names, dtype="str")
    for name, column in table.items():
        if (broken := column.str.contains("[\n\t]")).any():
            raise InputError(
                f"{path}, line {broken.idxmax()}: the cell in column {name!r} holds a tab or a line break. "
                "Remove it, or close the quotation mark."
            )
    return table


def _rows(path: str | Path, header: Header) -> Iterator[tuple[int, list[str]]]:
    """The rows under the header, each at least as wide as it is."""
    width = len(header.names)
    named = max((place + 1 for place, name in enumerate(header.names) if name), default=0)
    row_names = None
    for number, cells in _records(path, header):
        filled = len(cells) - cells.count("")
        if not "".join(cells).strip() or (filled == 1 and cells[0].startswith("#")):
            continue
        if len(cells) >= named and all(map(_is_named, cells, header.names)):
            continue  # The header again, where two files were joined.
        if row_names is None:  # R numbers the rows, and gives that column no place in the header.
            row_names = len(cells) == width + 1 and cells[0] == "1" and cells[-1] != ""
        if row_names:
            cells = cells[1:]
        # Among spaces an empty cell cannot be seen, so there a row must be whole.
        if "".join(cells[width:]).strip() or (header.separator == " " and len(cells) < named):
            raise InputError(
                f"{path}, line {number}: the row has {len(cells)} cells, but the header has {width}. "
                "Separate cells by one tab or comma, and put quotation marks around a cell that holds one."
            )
        if filled == 1 and width > 1 and len(cells) == 1 and any(s in cells[0] for s in "\t;,"):
            raise InputError(
                f"{path}, line {number}: the row is not separated by {header.separator!r} as the header is. "
                "Use one separator throughout."
            )
        yield number, cells + [""] * (width - len(cells))


def _is_named(cell: str, key: str) -> bool:
    return len(cell) >= len(key) and column_key(cell) == key


def _records(path: str | Path, header: Header) -> Iterator[tuple[int, list[str]]]:
    """Each record under the header, with the number of its first line."""
    with open_text(path) as stream:
        lines = enumerate(islice(stream, header.line, None), header.line + 1)
        for number, line in lines:
            if '"' not in line:
                yield number, split_line(line, header.separator)
                continue
            # A quoted cell may go on in the next lines.
            text = (part.rstrip(" \n") + "\n" for _, part in chain([(number, line)], lines))
            reader = csv.reader(text, delimiter=header.separator, skipinitialspace=True, strict=True)
            try:
                yield number, next(reader)
            except csv.Error:
                if reader.line_num > 1 or line.count('"') % 2:
                    raise InputError(
                        f"{path}, line {number}: a quotation mark opens a cell but does not close it. "
                        'Remove it, or quote the whole cell and double the marks inside ("a ""b"" c").'
                    ) from None
                yield number, split_line(line, header.separator)
