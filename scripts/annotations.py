import pandas as pd

from isofunc.formats.obo import read_obo
from isofunc.formats.results import write_result
from isofunc.job import job
from isofunc.ontology.annotations import annotate

with job(snakemake.log[0], snakemake.threads):
    ontology = read_obo(snakemake.input.ontology)
    annotations = annotate(
        snakemake.input.annotations,
        ontology,
        pd.read_parquet(snakemake.input.aliases),
        snakemake.params.settings,
        snakemake.input.id_mapping,
    )
    ontology.save(snakemake.output.ontology)
    annotations.pairs.assign(taxon=annotations.taxon).to_parquet(snakemake.output.pairs)
    write_result(pd.DataFrame(annotations.counts.items(), columns=["step", "count"]), snakemake.output.counts)
    write_result(pd.DataFrame({"note": annotations.notes}), snakemake.output.notes)
