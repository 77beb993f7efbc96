from isofunc.bags import Bags
from isofunc.evaluation.baselines import measure_baselines
from isofunc.evaluation.folds import Folds
from isofunc.expression.features import mean_log_expression
from isofunc.expression.studies import load_studies
from isofunc.formats.results import read_result
from isofunc.job import job
from isofunc.ontology.labels import Labels

with job(snakemake.log[0], snakemake.threads):
    paths = snakemake.input
    labels = Labels.load(paths.labels).take(read_result(paths.terms).query("selected")["term"])
    expression = mean_log_expression(load_studies(paths.studies))
    table = measure_baselines(Bags.load(paths.isoforms), expression, labels, Folds.load(paths.folds))
    table.to_parquet(snakemake.output[0])
