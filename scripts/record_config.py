from isofunc.job import job
from isofunc.provenance import write_yaml

with job(snakemake.log[0], snakemake.threads):
    write_yaml(snakemake.params.config, snakemake.output[0])
