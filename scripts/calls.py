import pandas as pd

from isofunc.evaluation.folds import Folds
from isofunc.evaluation.predictions import predict
from isofunc.formats.results import read_result
from isofunc.job import job
from isofunc.ontology.graph import Ontology
from isofunc.ontology.labels import Labels

with job(snakemake.log[0], snakemake.threads):
    paths, method = snakemake.input, snakemake.wildcards.method
    accuracy = read_result(paths.accuracy)
    calls, reliability = predict(
        paths.blocks,
        pd.read_parquet(paths.isoforms),
        Labels.load(paths.labels),
        Folds.load(paths.folds),
        Ontology.load(paths.ontology),
        accuracy[accuracy["method"] == method],
        snakemake.params.cut,
    )
    calls.to_parquet(snakemake.output.calls, index=False)
    reliability.insert(0, "method", method)
    reliability.to_parquet(snakemake.output.reliability)
