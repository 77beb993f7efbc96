from isofunc.example.simulation import simulate
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    simulate(snakemake.params.folder)
