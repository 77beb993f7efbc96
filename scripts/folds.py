import numpy as np
import pandas as pd

from isofunc.bags import Bags
from isofunc.evaluation.folds import Folds
from isofunc.evaluation.partitions import paralog_groups
from isofunc.formats.results import write_result
from isofunc.job import job

with job(snakemake.log[0], snakemake.threads):
    genes, count = Bags.load(snakemake.input.isoforms).genes, snakemake.params.folds
    paralogs = snakemake.input.paralogs
    groups = paralog_groups(paralogs, genes, count) if paralogs else np.arange(len(genes))
    folds = Folds.draw(groups, count, snakemake.params.seed, int(snakemake.wildcards.repeat))
    write_result(pd.DataFrame({"gene_id": genes, "fold": folds.fold_of}), snakemake.output[0])
