import pandas as pd

from isofunc.job import job
from isofunc.ontology.curated import read_isoform_annotations
from isofunc.ontology.graph import Ontology

with job(snakemake.log[0], snakemake.threads):
    transcripts = pd.read_parquet(snakemake.input.transcripts)
    ontology = Ontology.load(snakemake.input.ontology)
    read_isoform_annotations(snakemake.input.labels, transcripts, ontology).to_parquet(snakemake.output[0])
