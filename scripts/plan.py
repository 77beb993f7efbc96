from isofunc.evaluation.plan import plan_terms
from isofunc.formats.results import read_result
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    terms, params = read_result(snakemake.input.terms), snakemake.params
    plan_terms(terms, snakemake.wildcards.method, params.block_size, params.seed).to_json(
        snakemake.output[0], orient="records"
    )
