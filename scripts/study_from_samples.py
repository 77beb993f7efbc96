import pandas as pd

from isofunc.expression.from_samples import Source, samples_study
from isofunc.expression.records import save
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    samples = zip(snakemake.params.samples, snakemake.input.abundances, strict=True)
    table, record = samples_study(
        snakemake.params.name,
        [Source(name, kind, path) for (name, kind), path in samples],
        pd.read_parquet(snakemake.input.transcripts),
        pd.Index(pd.read_parquet(snakemake.input.isoforms)["isoform_id"]),
        snakemake.params.limits,
    )
    save(table, record, snakemake.output.table, snakemake.output.record)
