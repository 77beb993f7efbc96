import re
from functools import cache
from pathlib import Path

from isofunc.names import path_key

RUN_ACCESSION = r"[SED]RR[0-9]+"
# No sample's key starts with an underscore.
SRA_FOLDER = f"{OUT}/reads/_sra"
FASTQ_FOLDER = f"{OUT}/reads/_fastq"


@cache
def sra_runs():
    """Each accession or archive of the sheet, by its wildcard."""
    return {path_key(run.sra): run.sra for sample in SAMPLES.values() for run in sample.runs if run.sra}


def sra_run(wildcards):
    return sra_runs()[wildcards.run]


def sra_source(wildcards):
    run = sra_run(wildcards)
    return f"{SRA_FOLDER}/{run}" if re.fullmatch(RUN_ACCESSION, run) else local(run)


def sample_reads(wildcards):
    runs = SAMPLES[wildcards.sample].runs
    return {
        "first": [local(run.fq1) for run in runs if run.fq2],
        "second": [local(run.fq2) for run in runs if run.fq2],
        "single": [local(run.fq1) for run in runs if run.fq1 and not run.fq2],
        "dumped": [f"{FASTQ_FOLDER}/{path_key(run.sra)}" for run in runs if run.sra],
    }


def megabytes(paths):
    """Snakemake's own `size_mb` does not look into folders."""
    files = (file for path in map(Path, paths) for file in (path.rglob("*") if path.is_dir() else [path]))
    return sum(file.stat().st_size for file in files if file.is_file()) / 2**20


def scaled_by(names, base, per_mb):
    """As `scaled`, but by the size of the named inputs alone, which may be folders."""

    def resource(wildcards, input, attempt):
        values = [input[name] for name in names]
        paths = [path for value in values for path in ([value] if isinstance(value, str) else value)]
        return int((base + per_mb * megabytes(paths)) * attempt)

    return resource
