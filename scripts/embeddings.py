import pandas as pd

from isofunc.features.proteins import require_proteins
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    from isofunc.features.esm import embed  # here, so that a missing extra ends in a plain message

    proteins = require_proteins(pd.read_parquet(snakemake.input.proteins), "features.esm.model")
    table = embed(proteins, snakemake.params.model, snakemake.params.cache, snakemake.threads)
    table.to_parquet(snakemake.output.embeddings, index=False)
