import pandas as pd

from isofunc.features.domains import merge_domains, read_domains
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    given = snakemake.input
    found = [pd.read_parquet(given.searched)] if given.searched else []
    if given.domains:
        found.append(
            read_domains(given.domains, pd.read_parquet(given.transcripts), pd.read_parquet(given.proteins))
        )
    merge_domains(found).to_parquet(snakemake.output.domains, index=False)
