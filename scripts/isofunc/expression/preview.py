"""A quick look at how the expression inputs join the reference, for `isofunc check`."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from isofunc.expression.design import Design
from isofunc.expression.from_matrix import matrix_study, transcript_ids
from isofunc.formats.matrix import open_matrix
from isofunc.formats.quant import read_quant
from isofunc.formats.sheet import Sample
from isofunc.reference.ids import to_isoforms

LARGEST_READ_WHOLE = 50_000_000  # bytes
FIRST_ROWS = 2000


def preview(design: Design, transcripts: pd.DataFrame) -> Iterator[str]:
    """A sentence for each study of the sheet and each matrix. A mistake raises `InputError`."""
    for samples in design.members.values():
        yield preview_samples(samples, transcripts)
    if design.sheet.left_out:
        first = design.sheet.left_out[0]
        yield f"{len(design.sheet.left_out):,} runs are left out, such as {first.sra}: {first.unfit}."
    for entry in design.matrices.values():
        yield preview_matrix(entry, transcripts)


def preview_samples(samples: Sequence[Sample], transcripts: pd.DataFrame) -> str:
    """Of a study's quant files only the first is read."""
    runs = sum(len(sample.runs) for sample in samples)
    files = [sample.quant for sample in samples if sample.quant]
    line = f"{samples[0].study}: {len(samples):,} samples, from {runs:,} runs and {len(files):,} quant files."
    if not files:
        return line
    isoforms = to_isoforms(read_quant(files[0]).abundance.index, transcripts, files[0])
    measured = _coverage(len(set(isoforms) - {""}), transcripts)
    return f"{line} In {files[0]}, {(isoforms != '').mean():.0%} of the ids belong to an isoform; {measured}."


def preview_matrix(entry: Mapping[str, Any], transcripts: pd.DataFrame) -> str:
    """A matrix is checked as the workflow will check it, but of a large one only the first ids are."""
    if "://" in (path := entry["path"]):
        return f"{entry['study']}: not checked, as it is yet to be fetched."
    matrix = open_matrix(path)
    line = f"{entry['study']}: {len(matrix.samples):,} samples"
    if Path(path).stat().st_size > LARGEST_READ_WHOLE:
        share = (to_isoforms(transcript_ids(matrix, transcripts, FIRST_ROWS), transcripts, path) != "").mean()
        return f"{line}, values unchecked. {share:.0%} of the first {FIRST_ROWS:,} ids belong to an isoform."
    _, record = matrix_study(entry, transcripts, _isoforms(transcripts))
    measured = _coverage(record.isoforms_measured, transcripts)
    notes = "".join(f"; {note}" for note in record.notes)
    matched = f"{record.share_matched:.0%} of the ids belong to an isoform"
    return f"{line} in {record.unit}. {matched}; {measured}{notes}."


def _isoforms(transcripts: pd.DataFrame) -> pd.Index:
    return pd.Index(transcripts["isoform_id"].unique()).drop("", errors="ignore")


def _coverage(measured: int, transcripts: pd.DataFrame) -> str:
    return f"{measured:,} of {len(_isoforms(transcripts)):,} isoforms are measured"
