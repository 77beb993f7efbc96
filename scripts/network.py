import json
import logging
from pathlib import Path

import pandas as pd

from isofunc.expression.networks import build_network
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    expression = pd.read_parquet(snakemake.input.expression)
    network, summary = build_network(snakemake.params.study, expression, snakemake.params.settings)
    logging.getLogger("isofunc").info("%s", summary)
    network.save(snakemake.output.network)
    Path(snakemake.output.summary).write_text(json.dumps(summary), encoding="utf-8")
