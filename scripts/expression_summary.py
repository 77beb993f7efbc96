from isofunc.expression.records import StudyRecord, samples_table, summary_table
from isofunc.formats.results import write_result
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    records = [StudyRecord.load(path) for path in snakemake.input.records]
    write_result(samples_table(records, snakemake.params.left_out), snakemake.output.samples)
    write_result(summary_table(records), snakemake.output.summary)
