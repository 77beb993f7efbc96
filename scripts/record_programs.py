import json
from pathlib import Path

from isofunc.job import job
from isofunc.provenance import program_version

with job(snakemake.log[0], snakemake.threads):
    programs = ["bowtie2", "express"] if snakemake.params.quantifier == "express" else ["salmon"]
    programs += ["fasterq-dump"] if snakemake.params.sra else []
    Path(snakemake.output[0]).write_text(json.dumps({name: program_version(name) for name in programs}))
