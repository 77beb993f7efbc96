import pandas as pd

from isofunc.bags import Bags
from isofunc.expression.edges import write_edges
from isofunc.expression.networks import Network
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    bags = Bags.from_table(pd.read_parquet(snakemake.input.isoforms))
    write_edges(Network.load(snakemake.input.network), bags.isoforms, snakemake.output.edges)
