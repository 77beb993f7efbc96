"""A study from its samples' own quantifications, the workflow's or the user's."""

import json
import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from isofunc.errors import InputError
from isofunc.expression.records import SampleRecord, StudyRecord, coverage
from isofunc.formats.quant import Quantification, read_quant
from isofunc.formats.results import read_result
from isofunc.progress import progress
from isofunc.reference.ids import to_isoforms

logger = logging.getLogger(__name__)


class Source(NamedTuple):
    sample: str
    kind: str  # quant, sra or fastq
    path: str  # a quant file, or the workflow's abundance.tsv


def samples_study(
    name: str,
    sources: Sequence[Source],
    transcripts: pd.DataFrame,
    isoforms: pd.Index,
    limits: Mapping[str, Any],
) -> tuple[pd.DataFrame, StudyRecord]:
    """Join the samples by id, sum the transcripts of each isoform, and leave out the poor samples."""
    records, columns, units, totals, shares, covered = [], {}, {}, {}, [], {}
    ids, targets = pd.Index([]), np.empty(0, dtype=int)
    for source in progress(sources, f"Reading {name}"):
        quant = read_quant(source.path) if source.kind == "quant" else _read_own(Path(source.path))
        records.append(record := _record(source, quant, limits))
        if record.reason and source.kind != "quant":
            continue
        if not ids.equals(quant.abundance.index):  # Most files list the same ids, in the same order.
            ids = quant.abundance.index
            targets = isoforms.get_indexer(to_isoforms(ids, transcripts, source.path))
        matched = targets[targets >= 0]
        members = np.bincount(matched, minlength=len(isoforms))
        if source.kind == "quant":  # also if it is left out, since a file cut short has few fragments
            covered[source.path] = (len(matched), hash(members.tobytes()))
        if not record.reason:
            sums = np.bincount(matched, quant.abundance.to_numpy()[targets >= 0], len(isoforms))
            columns[source.sample] = np.where(members > 0, sums, np.nan).astype(np.float32)
            units[source.sample], totals[source.sample] = quant.unit, quant.abundance.sum()
            shares.append(len(matched) / len(ids))
    _check_same_transcripts(covered)
    notes = [f"{row.sample}: {row.note}" for row in records if row.source == "quant" and row.note][:3]
    if mixed := len(set(units.values())) > 1:
        notes.append("FPKM rescaled to TPM, the unit of the other samples")
        for sample in (sample for sample, unit in units.items() if unit != "TPM"):
            columns[sample] *= 1e6 / totals[sample]
    unit = "TPM" if mixed else next(iter(units.values()), "")
    share = float(np.mean(shares)) if shares else None
    table = pd.DataFrame(columns, index=isoforms)
    return table, StudyRecord(name, records, unit, share, *coverage(table), notes)


def _record(source: Source, quant: Quantification, limits: Mapping[str, Any]) -> SampleRecord:
    fragments, aligned = None if quant.fragments is None else round(quant.fragments), round(quant.aligned)
    reason = why_left_out(fragments, aligned, limits)
    if not reason and not quant.abundance.any():
        reason = "no transcript has any abundance"
    if reason:
        logger.info("%s is left out: %s.", source.sample, reason)
    note = "; ".join(quant.notes)
    return SampleRecord(
        source.sample, source.kind, fragments, aligned, reason, quant.layout, quant.strand, note
    )


def why_left_out(fragments: int | None, aligned: int, limits: Mapping[str, Any]) -> str:
    """The first limit that a sample misses, or "". Those on `fragments` apply where its number is known."""
    if aligned < limits["min_aligned"]:
        return f"{aligned:,} fragments aligned, under {limits['min_aligned']:,} (expression.min_aligned)"
    if fragments is not None and fragments < limits["min_fragments"]:
        return f"it has {fragments:,} fragments, under {limits['min_fragments']:,} (expression.min_fragments)"
    if fragments and aligned / fragments < (least := limits["min_alignment_rate"]):
        return f"{aligned / fragments:.2%} aligned, under {100 * least:g}% (expression.min_alignment_rate)"
    return ""


def _read_own(path: Path) -> Quantification:
    stats = json.loads(path.with_name("stats.json").read_text())
    abundance = read_result(path).set_index("transcript_id")["abundance"].astype(float)
    told = {key: stats[key] for key in ("unit", "aligned", "fragments", "layout", "strand")}
    return Quantification(abundance, notes=tuple(stats["notes"]), **told)


def _check_same_transcripts(covered: Mapping[str, tuple[int, int]]) -> None:
    """A quantifier lists every transcript, so a file unlike the rest is cut short, or of another index."""
    uses = Counter(covered.values())
    if len(uses) > 1:
        usual = max(uses, key=lambda cover: (uses[cover], cover[0]))
        odd = next(path for path, cover in covered.items() if cover != usual)
        sound = next(path for path, cover in covered.items() if cover == usual)
        raise InputError(
            f"{odd}: it lists other transcripts than the rest of its study ({covered[odd][0]:,} of the "
            f"reference's, where {sound} has {usual[0]:,}). If it is cut short, copy it again. If it was "
            "quantified against another index, quantify it again or move it to a study of its own."
        )
