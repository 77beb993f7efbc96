from pathlib import Path

import pandas as pd
import yaml

from isofunc.expression.studies import load_studies
from isofunc.job import job
from isofunc.ontology.labels import Labels
from isofunc.report.calls import COLUMNS, number_calls
from isofunc.report.page import make_page
from isofunc.report.run import Run, read_tables

with job(snakemake.log[0], snakemake.threads):
    paths, page = snakemake.input, Path(snakemake.output[0])
    run = Run(
        config=yaml.safe_load(Path(paths.config).read_text(encoding="utf-8")),
        lead=snakemake.params.lead,
        tables=read_tables(page.parent, paths.tables),
        studies=load_studies(paths.studies),
        labels=Labels.load(paths.labels),
    )
    calls = {
        Path(path).stem: number_calls(pd.read_parquet(path, columns=COLUMNS), run) for path in paths.calls
    }
    page.write_text(make_page(run, calls), encoding="utf-8")
