from pathlib import Path

from isofunc.job import job
from isofunc.reference.refseq import fetch_release

with job(snakemake.log[0], snakemake.threads):
    fetch_release(snakemake.wildcards.species, snakemake.params.url, Path(snakemake.output.folder))
