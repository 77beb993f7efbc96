from isofunc.bags import Bags
from isofunc.expression.edges import write_edges
from isofunc.expression.networks import Network
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    bags = Bags.load(snakemake.input.isoforms)
    write_edges(Network.load(snakemake.input.network), bags.isoforms, snakemake.output.edges)
