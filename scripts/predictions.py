import pandas as pd

from isofunc.formats.results import write_result
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    for name, parts in snakemake.input.items():
        write_result(pd.concat(map(pd.read_parquet, parts)), snakemake.output[name])
