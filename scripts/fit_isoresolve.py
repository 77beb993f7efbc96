import numpy as np

from isofunc.evaluation.blocks import Task, fit_block
from isofunc.job import job
from isofunc.methods.isoresolve import IsoResolve

with job(snakemake.log[0], snakemake.threads):
    task = Task.load(snakemake.input, **snakemake.params.task)
    method = IsoResolve(task.bags, np.load(snakemake.input.features), snakemake.params.settings)
    fit_block(method, task, snakemake.output[0])
