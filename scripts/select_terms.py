import pandas as pd

from isofunc.bags import Bags
from isofunc.formats.results import read_result, write_result
from isofunc.job import job
from isofunc.ontology.curated import read_isoform_annotations
from isofunc.ontology.graph import Ontology
from isofunc.ontology.selection import select

with job(snakemake.log[0], snakemake.threads):
    ontology = Ontology.load(snakemake.input.ontology)
    transcripts = pd.read_parquet(snakemake.input.transcripts)
    curated = read_isoform_annotations(snakemake.input.curated, transcripts, ontology)
    selection = select(
        pd.read_parquet(snakemake.input.pairs),
        Bags.load(snakemake.input.isoforms).genes,
        ontology,
        snakemake.params.settings,
        snakemake.input.terms,
        curated["term"],
    )
    counts = pd.DataFrame(selection.counts.items(), columns=["step", "count"])
    selection.labels.save(snakemake.output.labels)
    curated.to_parquet(snakemake.output.curated)
    write_result(selection.terms, snakemake.output.terms)
    write_result(selection.dropped, snakemake.output.dropped)
    write_result(pd.concat([read_result(snakemake.input.counts), counts]), snakemake.output.summary)
