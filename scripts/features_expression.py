import numpy as np
import pandas as pd

from isofunc.expression.features import log_features
from isofunc.expression.studies import load_studies
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    has_siblings = pd.read_parquet(snakemake.input.isoforms)["gene_id"].duplicated(keep=False).to_numpy()
    features = log_features(load_studies(snakemake.input.studies), snakemake.params.settings, has_siblings)
    np.save(snakemake.output.features, features)
