from isofunc.bags import Bags
from isofunc.evaluation.blocks import gather, write_scores
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    write_scores(snakemake.input.blocks, Bags.load(snakemake.input.isoforms), snakemake.output.scores)
    gather(snakemake.input.blocks, "tuning").to_parquet(snakemake.output.tuning, index=False)
