from pathlib import Path

from isofunc.job import job
from isofunc.reads.sra import dump

with job(snakemake.log[0], snakemake.threads):
    dump(Path(snakemake.input[0]), snakemake.params.run, Path(snakemake.output[0]), snakemake.threads)
