from pathlib import Path

import pandas as pd

from isofunc.job import job
from isofunc.reference.targets import targets

with job(snakemake.log[0], snakemake.threads):
    chosen = targets(pd.read_parquet(snakemake.input.sequences), snakemake.params.align_to)
    with Path(snakemake.output.fasta).open("w", encoding="utf-8") as stream:
        stream.writelines(f">{name}\n{sequence}\n" for name, sequence in chosen.items())
