"""What became of each sample and study, and the two tables that tell it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path

import numpy as np
import pandas as pd

from isofunc.expression.studies import save_study


@dataclass
class SampleRecord:
    sample: str
    source: str  # matrix, quant, sra or fastq
    fragments: int | None = None
    aligned: int | None = None
    reason: str = ""  # why it is left out
    layout: str = ""
    strand: str = ""
    note: str = ""


@dataclass
class StudyRecord:
    study: str
    samples: list[SampleRecord]
    unit: str
    share_matched: float | None  # of the input's ids, those that are transcripts of an isoform
    isoforms_measured: int
    share_measured: float  # of the reference's isoforms
    notes: list[str]

    @classmethod
    def load(cls, path: str | Path) -> "StudyRecord":
        saved = json.loads(Path(path).read_text())
        return cls(**saved | {"samples": [SampleRecord(**sample) for sample in saved["samples"]]})


def coverage(table: pd.DataFrame) -> tuple[int, float]:
    """How many isoforms a study measured, and what share of all that is."""
    measured = ~np.isnan(np.fmax.reduce(table.to_numpy(np.float32), axis=1, initial=np.nan))
    return int(measured.sum()), float(measured.mean())


def save(table: pd.DataFrame, record: StudyRecord, table_path: str, record_path: str) -> None:
    save_study(record.study, table, table_path)
    Path(record_path).write_text(json.dumps(asdict(record)))


def samples_table(records: Iterable[StudyRecord], left_out: Sequence[Sequence[str]] = ()) -> pd.DataFrame:
    """A row for each sample, and one for each (study, run, reason) that the sheet left out."""
    rows = [{"study": record.study, **asdict(sample)} for record in records for sample in record.samples]
    rows += [{"study": study, **asdict(SampleRecord(run, "sra", reason=why))} for study, run, why in left_out]
    table = pd.DataFrame(rows, columns=["study", *(column.name for column in fields(SampleRecord))])
    table = table.astype({"fragments": "Int64", "aligned": "Int64"})
    table.insert(5, "alignment_rate", table["aligned"].astype(float) / table["fragments"].astype(float))
    table.insert(6, "kept", table["reason"] == "")
    return table.sort_values("study", kind="stable")


def summary_table(records: Iterable[StudyRecord]) -> pd.DataFrame:
    rows = [
        {
            "study": record.study,
            "samples": len(record.samples),
            "samples_kept": sum(not sample.reason for sample in record.samples),
            "isoforms_measured": record.isoforms_measured,
            "share_measured": record.share_measured,
            "share_matched": record.share_matched,
            "unit": record.unit,
            "note": "; ".join(record.notes),
        }
        for record in records
    ]
    return pd.DataFrame(rows).astype({"share_matched": float}).sort_values("study")
