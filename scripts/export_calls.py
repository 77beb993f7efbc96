from datetime import date

import pandas as pd
from xopen import xopen

from isofunc.analysis.calls import load_calls
from isofunc.analysis.exports import background_lines, gaf_lines, gmt_lines
from isofunc.formats.results import read_result
from isofunc.job import job
from isofunc.ontology.graph import Ontology

with job(snakemake.log[0], snakemake.threads):
    paths = snakemake.input
    isoforms, ontology = pd.read_parquet(paths.isoforms), Ontology.load(paths.ontology)
    accuracy = read_result(paths.accuracy)
    calls = load_calls(snakemake.wildcards.method, paths.calls, paths.scores, isoforms, ontology, accuracy)
    taxon = pd.read_parquet(paths.annotations, columns=["taxon"])["taxon"].iloc[0]
    files = {
        "gmt": gmt_lines(calls),
        "background": background_lines(calls),
        "gaf": gaf_lines(calls, taxon, date.today()),
    }
    for name, lines in files.items():
        with xopen(snakemake.output[name], "wt", encoding="utf-8", threads=0) as stream:
            stream.writelines(lines)
