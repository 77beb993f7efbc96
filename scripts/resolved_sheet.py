import pandas as pd

from isofunc.formats.results import write_result
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    write_result(
        pd.DataFrame(snakemake.params.rows, columns=snakemake.params.columns), snakemake.output.sheet
    )
