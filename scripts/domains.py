import pandas as pd

from isofunc.features.domains import merge_domains, read_domains
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    found = []
    if snakemake.input.domains:
        found.append(read_domains(snakemake.input.domains, pd.read_parquet(snakemake.input.transcripts)))
    merge_domains(found).to_parquet(snakemake.output.domains, index=False)
