import pandas as pd

from isofunc.formats.results import write_result
from isofunc.job import job
from isofunc.provenance import checksums

with job(snakemake.log[0], snakemake.threads):
    rows = list(checksums(snakemake.params.files))
    write_result(pd.DataFrame(rows, columns=["path", "sha256"]), snakemake.output[0])
