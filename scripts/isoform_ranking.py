import pandas as pd

from isofunc.bags import Bags
from isofunc.evaluation.blocks import final_scores
from isofunc.evaluation.isoform_ranking import domain_counts, rank_isoforms, untrained
from isofunc.expression.features import mean_log_expression
from isofunc.expression.studies import load_studies
from isofunc.formats.results import write_result
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    paths = snakemake.input
    bags = Bags.load(paths.isoforms)
    table = rank_isoforms(
        untrained(pd.read_parquet(paths.curated), pd.read_parquet(paths.trained), bags),
        bags,
        {method: final_scores(paths[method]) for method in snakemake.params.methods},
        mean_log_expression(load_studies(paths.studies)),
        domain_counts(pd.read_parquet(paths.domains), bags),
        snakemake.params.seed,
    )
    write_result(table, snakemake.output[0])
