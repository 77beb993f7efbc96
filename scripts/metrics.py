from isofunc.evaluation.tables import accuracy_tables
from isofunc.formats.results import read_result, write_result
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    paths, params = snakemake.input, snakemake.params
    blocks = [block for method in params.methods for block in paths[method]]
    tables = accuracy_tables(blocks, paths.baselines, read_result(paths.terms), params.methods, params.split)
    for name, table in tables.items():
        write_result(table, snakemake.output[name])
