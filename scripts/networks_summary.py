import json
from pathlib import Path

import pandas as pd

from isofunc.expression.networks import SUMMARY_COLUMNS
from isofunc.formats.results import write_result
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    rows = [json.loads(Path(path).read_text(encoding="utf-8")) for path in snakemake.input.summaries]
    write_result(pd.DataFrame(rows, columns=SUMMARY_COLUMNS).sort_values("study"), snakemake.output.summary)
