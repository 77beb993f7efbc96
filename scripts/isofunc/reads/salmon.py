"""salmon, in its own mapping mode."""

import json
from pathlib import Path

import pandas as pd

from isofunc.reads.estimate import Estimate, Protocol, read_columns
from isofunc.reads.fastq import Library
from isofunc.reads.programs import link, run

UNIT = "TPM"
LIBRARY_TYPES = {"unstranded": "U", "forward": "SF", "reverse": "SR"}


def build_index(targets: Path, folder: Path, threads: int) -> None:
    link(targets, folder / "targets.fa")
    # By default salmon drops all but one of the transcripts that have the same sequence.
    options = ["--keepDuplicates", "--threads", threads, "--transcripts", "targets.fa", "--index", "."]
    done = run("salmon", ["--no-version-check", "index", *options], folder)
    (folder / "targets.fa").unlink()
    done.check_returncode()


def estimate(library: Library, index: Path, protocol: Protocol, threads: int) -> Estimate:
    link(index, library.folder / "index")
    kind = "A" if protocol.strand == "auto" else "I" * library.paired + LIBRARY_TYPES[protocol.strand]
    options = [
        *("--index", "index", "--output", "out", "--libType", kind, "--threads", threads),
        *("--fldMean", protocol.fragment_length, "--fldSD", protocol.fragment_length_sd),
        *("--minAssignedFrags", 1),
        *(["-1", library.files[0], "-2", library.files[1]] if library.paired else ["-r", *library.files]),
    ]
    done = run("salmon", ["--no-version-check", "quant", *options], library.folder)
    record = library.folder / "out/aux_info/meta_info.json"
    facts = json.loads(record.read_text()) if record.exists() else {}
    if facts.get("quant_errors") == ["insufficient_assigned_fragments"]:
        return Estimate(pd.Series(dtype=float), 0, "unstranded")
    done.check_returncode()
    used = facts["library_types"][0]
    strand = next(name for name, code in LIBRARY_TYPES.items() if used.endswith(code))
    return Estimate(
        read_columns(library.folder / "out/quant.sf", "Name", ["TPM"])["TPM"], facts["num_mapped"], strand
    )
