from isofunc.evaluation.blocks import Task, fit_block
from isofunc.expression.networks import load_networks
from isofunc.job import job
from isofunc.methods.imilp import IMilp

with job(snakemake.log[0], snakemake.threads):
    task, settings = Task.load(snakemake.input, **snakemake.params.task), snakemake.params.settings
    method = IMilp(task.bags, load_networks(snakemake.input.networks), settings)
    fit_block(method, task, snakemake.output[0], method.paper_de_novo if settings["de_novo_cut"] else None)
