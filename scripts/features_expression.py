import numpy as np

from isofunc.bags import Bags
from isofunc.expression.features import log_features
from isofunc.expression.studies import load_studies
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    has_siblings = Bags.load(snakemake.input.isoforms).has_siblings
    features = log_features(load_studies(snakemake.input.studies), snakemake.params.settings, has_siblings)
    np.save(snakemake.output.features, features)
