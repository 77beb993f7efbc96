import pandas as pd

from isofunc.expression.from_matrix import matrix_study
from isofunc.expression.records import save
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    table, record = matrix_study(
        {**snakemake.params.entry, "path": snakemake.input.matrix},
        pd.read_parquet(snakemake.input.transcripts),
        pd.Index(pd.read_parquet(snakemake.input.isoforms)["isoform_id"]),
    )
    save(table, record, snakemake.output.table, snakemake.output.record)
