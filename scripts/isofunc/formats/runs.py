"""Run tables as archives give them: SRA's RunInfo and Run Selector tables, and ENA's file reports."""

from pathlib import Path

import pandas as pd

from isofunc.formats.tables import Header, column_key, find_header, read_columns

# The archives' names for each column, the best first. `_s` ends the old Run Selector's names.
COLUMNS = {
    "run": ("Run", "run_accession", "Run_s"),
    "study": (
        "study",
        "SRA Study",
        "SRA_Study_s",
        "secondary_study_accession",
        "study_accession",
        "BioProject",
    ),
    "experiment": ("Experiment", "Experiment_s", "experiment_accession", "BioSample", "sample_accession"),
    "strategy": ("LibraryStrategy", "Assay Type", "Assay_Type_s"),
    "source": ("LibrarySource", "LibrarySource_s"),
    "organism": ("ScientificName", "Organism", "Organism_s"),
}
LAYOUTS = [[name] for name in COLUMNS["run"]]
WHOLE_TRANSCRIPTS = ("", "rna-seq", "ssrna-seq", "fl-cdna")


def read_runs(path: str | Path, header: Header | None = None) -> pd.DataFrame:
    """The `COLUMNS` by line number, empty where the table lacks one, and `unfit`: why a run cannot serve."""
    header = header or find_header(path, *LAYOUTS)
    found = {
        ours: present[0]
        for ours, theirs in COLUMNS.items()
        if (present := [name for name in theirs if column_key(name) in header.names])
    }
    table = read_columns(path, header, [found.get("run", "run_accession")], list(found.values()))
    runs = pd.DataFrame({ours: table[found[ours]] if ours in found else "" for ours in COLUMNS}, dtype="str")
    runs["unfit"] = [_unfit(*kind) for kind in zip(runs["strategy"], runs["source"], strict=True)]
    return runs


def _unfit(strategy: str, source: str) -> str:
    if strategy.lower() in WHOLE_TRANSCRIPTS:
        return ""
    if strategy.lower() == "other" and source.lower().startswith("transcriptomic"):
        return ""
    return f"it is {strategy}, not RNA-Seq"
