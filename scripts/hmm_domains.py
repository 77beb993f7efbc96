import pandas as pd

from isofunc.features.hmm import search_domains
from isofunc.features.proteins import require_proteins
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    proteins = require_proteins(pd.read_parquet(snakemake.input.proteins), "features.hmm")
    found = search_domains(proteins, snakemake.input.hmm, snakemake.params.evalue, snakemake.threads)
    found.to_parquet(snakemake.output.domains, index=False)
