import numpy as np

from isofunc.expression.features import log_features
from isofunc.expression.studies import load_studies
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    np.save(
        snakemake.output.features,
        log_features(load_studies(snakemake.input.studies), snakemake.params.settings),
    )
