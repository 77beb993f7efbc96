from pathlib import Path

from isofunc.job import job
from isofunc.reads.quantify import build_index

with job(snakemake.log[0], snakemake.threads):
    targets, folder = Path(snakemake.input.targets), Path(snakemake.output[0])
    build_index(snakemake.params.quantifier, targets, folder, snakemake.threads)
