"""Expression matrices, with transcripts in rows and samples in columns. They are read a row at a time."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from statistics import mode

import numpy as np

from isofunc.errors import InputError
from isofunc.formats.tables import SEPARATORS, column_key, split_line
from isofunc.formats.text import open_text

PROBED_LINES = 1000
PROBED_CHARACTERS = 5_000_000
MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "<na>", "null", "none", "-", "."})
NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*(e[-+]?\d+)?", re.I)
DECIMAL_COMMA = re.compile(r"(?![1-9]\d{0,2},\d{3}$)[-+]?\d+,\d+(e[-+]?\d+)?", re.I)  # 1,234 proves nothing
SWAP_MARKS = str.maketrans(",.", ".,")
# Columns of numbers that are no samples: some whatever they hold, others unless they hold fractions.
SUMMARY = re.compile(
    r"(row|base)?(mean|sum)s?|average|median|stdev|variance|grandtotal"
    r"|(gene|transcript|tx|eff|effective|cds)?(length|len)"
)
DESCRIPTIVE = re.compile(
    r"|unnamed0|index|description|symbol|chr|chrom|chromosome|start|end|strand|width"
    r"|(ncbi|entrez|hgnc|tax)(gene)?(id)?"
    r"|(gene|transcript|tx|isoform|target|feature|tracking)(id|ids|name|symbol|type|biotype|version)?"
)
FRACTION = re.compile(r"\d[.,]\d*[1-9]")


@dataclass(frozen=True)
class Matrix:
    """How a matrix file is laid out."""

    path: str
    separator: str
    header_line: int
    names: list[str]  # of all columns
    sample_columns: list[int]
    label_columns: list[int]  # those that may hold the ids
    decimal_comma: bool

    @property
    def samples(self) -> list[str]:
        return [self.names[column] for column in self.sample_columns]

    @property
    def ignored(self) -> list[str]:
        """The columns after the first sample that are not samples themselves."""
        others = set(range(self.sample_columns[0], len(self.names))) - set(self.sample_columns)
        return [self.names[column] for column in sorted(others)]

    def labels(self, rows: int | None = None) -> dict[int, list[str]]:
        """The text of each label column, down to so many rows."""
        found: dict[int, list[str]] = {column: [] for column in self.label_columns}
        reach = max(self.label_columns) + 1
        for _, line in islice(self._lines(), rows):
            quick = self.separator != " " and '"' not in line
            cells = line.split(self.separator, reach) if quick else split_line(line, self.separator)
            for column, labels in found.items():
                labels.append(cells[column].strip() if column < len(cells) else "")
        return found

    def rows(self) -> Iterator[tuple[int, np.ndarray]]:
        """Each row's line number and values, with NaN for a missing one."""
        first, last, width = self.sample_columns[0], self.sample_columns[-1], len(self.names)
        adjacent = last - first + 1 == len(self.sample_columns)
        for number, line in self._lines():
            cells = split_line(line, self.separator)
            if len(cells) < width or "".join(cells[width:]).strip():
                raise InputError(
                    f"{self.path}, line {number}: the row has {len(cells)} cells for {width} columns. If the "
                    "file was cut short, copy it again. Otherwise give every row one cell per column."
                )
            cells = cells[first : last + 1] if adjacent else [cells[column] for column in self.sample_columns]
            yield number, self._values(cells, number)

    def _lines(self) -> Iterator[tuple[int, str]]:
        with open_text(self.path) as stream:
            for number, line in enumerate(islice(stream, self.header_line, None), self.header_line + 1):
                if _has_content(line) and not line.startswith("#"):
                    yield number, line

    def _values(self, cells: list[str], line: int) -> np.ndarray:
        spelled = [cell.translate(SWAP_MARKS) for cell in cells] if self.decimal_comma else cells
        try:
            return np.array(spelled, dtype=float)
        except ValueError:
            values = np.full(len(cells), np.nan)
        for place, cell in enumerate(cells):
            try:
                values[place] = np.nan if cell.strip().lower() in MISSING else float(spelled[place])
            except ValueError:
                raise InputError(
                    f"{self.path}, line {line}: {cell[:60]!r} in column {self.samples[place]!r} is not a "
                    "plain number. Write numbers like 1234.5, with no thousands separator, and NA for gaps."
                ) from None
        return values


def open_matrix(path: str | Path) -> Matrix:
    """Work out the layout from the first lines."""
    lines = _probe(path)
    later = list(lines.values())[len(lines) // 2 :]  # below any title
    for separator in SEPARATORS:
        if later and (width := mode(_width(split_line(line, separator)) for line in later)) > 1:
            break
    else:
        raise InputError(
            f"{path}: this is not a matrix. It needs a column of ids, and a column for each sample."
        )
    rows = {number: [cell.strip() for cell in split_line(line, separator)] for number, line in lines.items()}
    header_line = _header_line(rows, width)
    body = [cells for number, cells in rows.items() if number > header_line and not cells[0].startswith("#")]
    if not body:
        raise InputError(f"{path}: the matrix has no rows under its header. Copy the file again.")
    names = rows[header_line][: _width(rows[header_line])]
    if len(names) == width - 1 and len(rows[header_line]) < width and not _is_id_name(names[0]):
        names = ["", *names]  # R gives the column of row names no place in the header.
    names += [""] * (width - len(names))
    columns = [[cells[place] for cells in body if place < len(cells)] for place in range(len(names))]
    labels = [place for place, cells in enumerate(columns) if _is_text(cells)]
    if 0 not in labels and (not labels or all(cell.isdecimal() for cell in columns[0])):
        labels.insert(0, 0)  # row numbers, or ids that are numbers
    samples = [
        place for place, name in enumerate(names) if place not in labels and _is_sample(name, columns[place])
    ]
    comma = any(DECIMAL_COMMA.fullmatch(cell) for place in samples for cell in columns[place] if "," in cell)
    matrix = Matrix(str(path), separator, header_line, names, samples, labels, comma)
    _check_samples(matrix)
    return _without_total(matrix)


def _without_total(matrix: Matrix) -> Matrix:
    """`Total` may be a sample of total RNA. It is a sum if no other sample ever exceeds it."""
    total = np.array([column_key(name) in ("total", "totals") for name in matrix.samples])
    if total.all() or not total.any():
        return matrix
    values = np.array([row for _, row in islice(matrix.rows(), PROBED_LINES)])
    if (values > values[:, total][:, :1]).any():
        return matrix
    return replace(matrix, sample_columns=np.compress(~total, matrix.sample_columns).tolist())


def _probe(path: str | Path) -> dict[int, str]:
    """The first lines that are not blank, by number, but for the two that start a GCT file."""
    lines, size = {}, 0
    with open_text(path) as stream:
        for number, line in enumerate(stream, 1):
            if _has_content(line):
                lines[number], size = line, size + len(line)
            if len(lines) >= PROBED_LINES or (size > PROBED_CHARACTERS and len(lines) >= 20):
                break
    is_gct = re.match(r'"?#1\.[23]\W*$', next(iter(lines.values()), ""))
    return dict(list(lines.items())[2:]) if is_gct else lines


def _header_line(rows: dict[int, list[str]], width: int) -> int:
    """The first row that is about as wide as the data, unless a wider one without numbers follows it."""
    wide = [(number, cells) for number, cells in rows.items() if _width(cells) >= width - 1]
    for (number, cells), (_, below) in zip(wide, wide[1:], strict=False):
        if _width(cells) >= width or any(NUMBER.fullmatch(cell) for cell in below):
            return number
    return wide[-1][0]


def _check_samples(matrix: Matrix) -> None:
    where, keys = f"{matrix.path}, line {matrix.header_line}", set(map(column_key, matrix.names))
    if keys & {"tpm", "fpkm"} and keys & {"numreads", "estcounts", "expectedcount"}:
        raise InputError(
            f"{where}: this is one sample's quantification. List it under `quant` in the sample sheet."
        )
    if not matrix.samples:
        raise InputError(
            f"{where}: no column holds numbers. Give each sample a column, with plain numbers like 1234.5."
        )
    if "" in matrix.samples:
        column = matrix.sample_columns[matrix.samples.index("")] + 1
        raise InputError(f"{where}: column {column} has no name. Give each sample its name in the header.")
    name, uses = Counter(matrix.samples).most_common(1)[0]
    if uses > 1:
        raise InputError(
            f"{where}: {uses} columns are named {name!r}. The header must give each sample its own name."
        )
    for column in matrix.label_columns:
        between = matrix.sample_columns[0] < column < matrix.sample_columns[-1]
        if between and not DESCRIPTIVE.fullmatch(column_key(matrix.names[column])):
            raise InputError(
                f"{where}: the column {matrix.names[column]!r} stands among the samples but holds text. "
                "Write plain numbers like 1234.5 in it, or remove it."
            )


def _has_content(line: str) -> bool:
    return bool(line.lstrip(SEPARATORS + '"\n'))


def _width(cells: Sequence[str]) -> int:
    """The number of cells, without the empty ones at the end."""
    return next((place for place in range(len(cells), 0, -1) if cells[place - 1].strip()), 0)


def _is_id_name(name: str) -> bool:
    return column_key(name) in ("id", "name") or bool(DESCRIPTIVE.fullmatch(column_key(name)))


def _is_sample(name: str, cells: Sequence[str]) -> bool:
    """Whether a column of numbers is a sample. One that has no name counts, so that it is refused."""
    if SUMMARY.fullmatch(key := column_key(name)):
        return False
    return not key or not DESCRIPTIVE.fullmatch(key) or any(map(FRACTION.search, cells))


def _is_text(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells[:50] if cell.lower() not in MISSING] or [
        cell for cell in cells if cell.lower() not in MISSING
    ]
    return sum(not NUMBER.fullmatch(cell) for cell in filled) > len(filled) / 2
