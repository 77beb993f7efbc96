from pathlib import Path

from isofunc.job import job
from isofunc.reads.sra import prefetch

with job(snakemake.log[0], snakemake.threads):
    prefetch(snakemake.wildcards.accession, Path(snakemake.output[0]))
