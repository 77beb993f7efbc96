import pandas as pd

from isofunc.evaluation.blocks import Task, fit_block
from isofunc.expression.studies import load_studies
from isofunc.job import job
from isofunc.methods.fusion.method import Fusion

with job(snakemake.log[0], snakemake.threads):
    paths = snakemake.input
    task = Task.load(paths, **snakemake.params.task)
    names = "isoforms", "domains", "proteins", "embeddings", "isoform_labels"
    tables = {name: pd.read_parquet(paths[name]) for name in names if paths[name]}
    fit_block(
        Fusion(studies=load_studies(paths.studies), seed=task.seed, **tables), task, snakemake.output[0]
    )
