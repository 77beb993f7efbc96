"""A sample's runs, quantified as one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from isofunc.reads import express, salmon
from isofunc.reads.estimate import Estimate, Protocol
from isofunc.reads.fastq import merge

QUANTIFIERS = {"express": express, "salmon": salmon}
LAYOUTS = {"paired": 2, "single": 1}


def build_index(quantifier: str, targets: Path, folder: Path, threads: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    QUANTIFIERS[quantifier].build_index(targets, folder, threads)


def pool(estimates: Sequence[Estimate]) -> pd.DataFrame:
    """Abundance is per aligned fragment, so libraries count by their aligned fragments."""
    total = sum(estimate.aligned for estimate in estimates)
    pooled = pd.Series(dtype=float)
    for estimate in estimates:
        if estimate.aligned:
            pooled = pooled.add(estimate.abundance * (estimate.aligned / total), fill_value=0)
    return pooled.sort_index().rename_axis("transcript_id").reset_index(name="abundance")


def quantify(
    quantifier: str,
    runs: Sequence[Sequence[str | Path]],
    index: Path,
    protocol: Protocol,
    scratch: Path,
    threads: int,
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The table of abundances, and the sample's statistics. A run is given as its one or two FASTQ files."""
    scratch.mkdir(parents=True, exist_ok=True)
    # salmon cannot take both layouts at once. All files are checked before any is aligned.
    libraries = {
        layout: merge(alike, scratch / layout)
        for layout, mates in LAYOUTS.items()
        if (alike := [run for run in runs if len(run) == mates])
    }
    program = QUANTIFIERS[quantifier]
    estimates = [
        program.estimate(library, index, protocol, threads)
        for library in libraries.values()
        if library.fragments
    ]
    stats = {
        "fragments": sum(library.fragments for library in libraries.values()),
        "aligned": sum(estimate.aligned for estimate in estimates),
        "unit": program.UNIT,
        "layout": "mixed" if len(libraries) > 1 else next(iter(libraries), "none"),
        "strand": max(estimates, key=lambda estimate: estimate.aligned).strand if estimates else "unstranded",
        "notes": [note for library in libraries.values() for note in library.notes],
    }
    return pool(estimates), stats
