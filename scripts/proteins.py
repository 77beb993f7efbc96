import pandas as pd

from isofunc.features.proteins import merge_proteins, read_proteins
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    tables = [pd.read_parquet(snakemake.input.proteins)]
    if snakemake.input.fasta:
        tables.append(read_proteins(snakemake.input.fasta, pd.read_parquet(snakemake.input.transcripts)))
    proteins = merge_proteins(pd.read_parquet(snakemake.input.isoforms), *tables)
    proteins.to_parquet(snakemake.output.proteins, index=False)
