"""A study from a matrix. Memory holds the isoforms' sums, and never the whole file."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from isofunc.errors import InputError
from isofunc.expression.records import SampleRecord, StudyRecord, coverage
from isofunc.expression.scale import BASES, Scale
from isofunc.formats.matrix import Matrix, open_matrix
from isofunc.formats.tables import SUMMARY_ROW
from isofunc.progress import progress
from isofunc.reference.ids import match_ids, to_isoforms

BLOCK_CELLS = 500_000
MOST_CELLS = 5_000_000_000  # isoforms by samples: 20 GB


def matrix_study(
    entry: Mapping[str, Any], transcripts: pd.DataFrame, isoforms: pd.Index
) -> tuple[pd.DataFrame, StudyRecord]:
    """Sum the transcripts of each isoform. `entry` is an item of `matrices`, with a local path."""
    matrix = open_matrix(entry["path"])
    ids = transcript_ids(matrix, transcripts)
    if len(isoforms) * len(matrix.samples) > MOST_CELLS:
        raise InputError(
            f"{matrix.path}: {len(matrix.samples):,} samples of {len(isoforms):,} isoforms are more than "
            f"{MOST_CELLS:,} values. Divide the samples among several files."
        )
    targets = isoforms.get_indexer(to_isoforms(ids, transcripts, matrix.path))
    if (targets < 0).all():
        raise InputError(
            f"{matrix.path}: none of its transcripts codes for a protein. Give a matrix of mRNAs."
        )
    # A row of totals would pass for a highly expressed transcript, and so hide that the rest are logarithms.
    counted = (targets >= 0) | [not SUMMARY_ROW.fullmatch(name) for name in ids]
    scale = Scale(matrix, **{key: entry[key] for key in ("unit", "scale", "pseudocount") if key in entry})
    # By column, as Parquet stores it, so that saving makes no copy.
    sums = np.zeros((len(isoforms), len(matrix.samples)), dtype=np.float32, order="F")
    measured = np.zeros(len(isoforms), dtype=bool)
    for rows, lines, values in _blocks(matrix, ids, targets, counted):
        values = scale.linear(values, lines)
        # A row with no value at all says nothing, and so must not blank the sum of its isoform's other rows.
        for row in np.flatnonzero((targets[rows] >= 0) & ~np.isnan(values).all(axis=1)):
            sums[targets[rows[row]]] += values[row]
            measured[targets[rows[row]]] = True
    np.copyto(sums, np.nan, where=~measured[:, None])
    unit = scale.verdict()
    expressed = np.fmax.reduce(sums, axis=0) > 0
    samples = [
        SampleRecord(name, "matrix", reason="" if kept else "it has no value above zero for any isoform")
        for name, kept in zip(matrix.samples, expressed, strict=True)
    ]
    table = pd.DataFrame(sums, index=isoforms, columns=matrix.samples, copy=False)
    table = table if expressed.all() else table.loc[:, expressed]
    notes = [f"turned back from {scale.scale}(x + {scale.pseudocount:g})"] if scale.scale in BASES else []
    if matrix.ignored:
        notes.append(f"columns not taken as samples: {', '.join(matrix.ignored)}")
    if gaps := int(np.isnan(table.to_numpy().sum(axis=1))[measured].sum()):
        notes.append(f"isoforms that lack a value in some sample: {gaps:,}")
    return table, StudyRecord(
        entry["study"], samples, unit, float(np.mean(targets[counted] >= 0)), *coverage(table), notes
    )


def part_record(whole: StudyRecord, name: str, samples: Sequence[str]) -> StudyRecord:
    """The record of a study that is some of a matrix's samples."""
    chosen = set(samples)
    return replace(whole, study=name, samples=[record for record in whole.samples if record.sample in chosen])


def transcript_ids(matrix: Matrix, transcripts: pd.DataFrame, rows: int | None = None) -> list[str]:
    """The rows' ids: the column of text that names the most transcripts of the reference."""
    known = (
        pd.concat([transcripts["transcript_id"], transcripts["isoform_id"]])
        .loc[lambda ids: ids != ""]
        .unique()
    )

    def matches(ids: Sequence[str]) -> int:
        return int((match_ids(dict.fromkeys(ids), known).positions >= 0).sum())

    where = f"{matrix.path}, line {matrix.header_line}"
    in_header = matches(matrix.names)
    if in_header > len(matrix.samples) / 2 > 1 or in_header > 10:
        raise InputError(
            f"{where}: the header holds transcript ids, so the matrix is transposed. "
            "Save it with transcripts in rows and samples in columns."
        )
    labels = matrix.labels(rows)
    column = max(labels, key=lambda column: matches(labels[column])) if len(labels) > 1 else min(labels)
    if in_header and matches([matrix.names[column]]):
        raise InputError(
            f"{where}: the matrix starts with a transcript. Add a header that names the samples."
        )
    return labels[column]


def _blocks(
    matrix: Matrix, ids: Sequence[str], targets: np.ndarray, counted: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Blocks of rows: their places among the ids, their line numbers, and their values."""
    rows = (row for row in _distinct_rows(matrix, ids, targets) if counted[row[0]])
    while block := list(islice(rows, max(1, BLOCK_CELLS // len(matrix.sample_columns)))):
        places, lines, values = zip(*block, strict=True)
        yield np.array(places), np.array(lines), np.array(values)


def _distinct_rows(
    matrix: Matrix, ids: Sequence[str], targets: np.ndarray
) -> Iterator[tuple[int, int, np.ndarray]]:
    """The rows without exact repeats, which joining a matrix to gene names leaves behind."""
    uses = Counter(ids)
    first: dict[str, tuple[int, int]] = {}
    for place, (line, values) in enumerate(progress(matrix.rows(), f"Reading {matrix.path}", len(ids))):
        if uses[name := ids[place]] > 1:
            first_line, digest = first.setdefault(name, (line, hash(values.tobytes())))
            if first_line != line and digest == hash(values.tobytes()):
                continue
            if first_line != line and targets[place] >= 0:
                raise InputError(
                    f"{matrix.path}, line {line}: {name!r} is also on line {first_line}, with other values. "
                    "Keep one row for each transcript."
                )
        yield place, line, values
