"""bowtie2 piped into eXpress, with a check for each way in which the pair fails silently."""

import logging
import re
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd

from isofunc.reads.estimate import Estimate, Protocol, read_columns
from isofunc.reads.fastq import Library
from isofunc.reads.programs import command, link, run

log = logging.getLogger(__name__)

UNIT = "FPKM"
# As eXpress's manual advises: all alignments, since it is eXpress that chooses among them.
SCORING = ["--rdg", "6,5", "--rfg", "6,5", "--score-min", "L,-.6,-.4", "--no-unal", "-x", "index/targets"]
PAIRING = ["-X", "600", "--no-discordant", "--no-mixed"]
BOWTIE2_STRAND = {"unstranded": [], "forward": ["--norc"], "reverse": ["--nofw"]}
EXPRESS_STRAND = {
    ("forward", True): ["--fr-stranded"],
    ("reverse", True): ["--rf-stranded"],
    ("forward", False): ["--f-stranded"],
    ("reverse", False): ["--r-stranded"],
}
STRAND_SAMPLE = 2000
MIN_EFFECTIVE_LENGTH = 50


def build_index(targets: Path, folder: Path, threads: int) -> None:
    # eXpress reads the sequences too.
    (folder / "targets.fa").write_bytes(targets.read_bytes())
    run(
        "bowtie2-build", ["--quiet", "--threads", threads, "targets.fa", "targets"], folder
    ).check_returncode()


def detect_strand(library: Library) -> str:
    """Stranded only on clear evidence, because calling a library unstranded loses no read."""
    probe = [*SCORING, "--no-hd", "--upto", STRAND_SAMPLE, "-U", library.files[0]]
    done = run("bowtie2", probe, library.folder)
    done.check_returncode()
    alignments = [line.split("\t", 4) for line in done.stdout.splitlines()]
    # Each target votes once, so that one abundant antisense RNA cannot decide.
    reverse = (
        pd.Series([int(row[1]) & 16 > 0 for row in alignments]).groupby([row[2] for row in alignments]).mean()
    )
    if len(reverse) >= 50 and not 0.1 < reverse.mean() < 0.9:
        return "reverse" if reverse.mean() > 0.5 else "forward"
    return "unstranded"


def pipe(aligner: list[str], counter: list[str], folder: Path) -> int:
    """Run `aligner | counter`, and give the number of fragments that aligned."""
    with (folder / "bowtie2.log").open("w") as aligner_log, (folder / "express.log").open("w") as counter_log:
        first = subprocess.Popen(aligner, cwd=folder, stdout=subprocess.PIPE, stderr=aligner_log)
        with first:
            second = subprocess.Popen(counter, cwd=folder, stdin=first.stdout, stderr=counter_log)
        second.wait()
    summary, messages = (
        (folder / f"{name}.log").read_text(errors="replace") for name in ("bowtie2", "express")
    )
    log.info("%s\n%s", summary[-5000:].strip(), messages[-5000:].strip())
    counts = re.findall(r"(\d+) \(\S+\) aligned (?:concordantly )?(?:exactly 1 time|>1 times)", summary)
    aligned = sum(map(int, counts))
    # eXpress exits 0 on the half stream of a bowtie2 that died, and 1 on a whole one with no alignment.
    if first.returncode or len(counts) != 2 or (second.returncode and aligned):
        raise RuntimeError(
            f"bowtie2 ended with status {first.returncode} and eXpress with {second.returncode}. "
            "Their messages are in this job's log."
        )
    return aligned


def read_fpkm(path: Path, aligned: int) -> pd.Series:
    table = read_columns(path, "target_id", ["eff_length", "est_counts", "fpkm"])
    counted = table["est_counts"].sum()
    if not (0.9 * aligned <= counted <= 1.01 * aligned and np.isfinite(table["fpkm"]).all()):
        raise RuntimeError(f"bowtie2 aligned {aligned:,} fragments, but eXpress accounts for {counted:,.0f}.")
    # A target barely longer than a fragment has a tiny effective length, which would inflate its FPKM.
    return table["fpkm"] * np.minimum(table["eff_length"] / MIN_EFFECTIVE_LENGTH, 1)


def estimate(library: Library, index: Path, protocol: Protocol, threads: int) -> Estimate:
    link(index, library.folder / "index")
    strand = detect_strand(library) if protocol.strand == "auto" else protocol.strand
    reads = (
        [*PAIRING, "-1", library.files[0], "-2", library.files[1]]
        if library.paired
        else ["-U", *library.files]
    )
    aligner = [*SCORING, "-a", "--threads", threads, "--reorder", *BOWTIE2_STRAND[strand], *reads]
    # No -B: extra rounds need a file in place of the pipe, and go wrong under 100,000 fragments.
    counter = [
        "--no-update-check",
        *("--max-read-len", max(library.longest_read, 250)),
        *("--frag-len-mean", protocol.fragment_length, "--frag-len-stddev", protocol.fragment_length_sd),
        *EXPRESS_STRAND.get((strand, library.paired), []),
        "index/targets.fa",
    ]
    aligned = pipe(command("bowtie2", aligner), command("express", counter), library.folder)
    fpkm = read_fpkm(library.folder / "results.xprs", aligned) if aligned else pd.Series(dtype=float)
    return Estimate(fpkm, aligned, strand)
