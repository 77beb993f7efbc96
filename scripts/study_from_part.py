import pandas as pd

from isofunc.expression.from_matrix import part_record
from isofunc.expression.records import StudyRecord, save
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    whole = StudyRecord.load(snakemake.input.record)
    record = part_record(whole, snakemake.params.name, snakemake.params.samples)
    kept = [sample.sample for sample in record.samples if not sample.reason]
    table = pd.read_parquet(snakemake.input.table, columns=kept)
    save(table, record, snakemake.output.table, snakemake.output.record)
