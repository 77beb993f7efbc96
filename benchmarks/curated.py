"""The right-isoform test of a finished run, on the two halves of the curated genes.

Fusion's isoform weights were chosen on the `design` half alone.
"""

import argparse
import zlib
from pathlib import Path

import pandas as pd

from benchmarks.measuring import print_table
from isofunc.bags import Bags
from isofunc.evaluation.blocks import final_scores
from isofunc.evaluation.isoform_ranking import domain_counts, rank_isoforms
from isofunc.expression.features import mean_log_expression
from isofunc.expression.studies import load_studies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="of `human-slim --isoform-annotations`")
    results = parser.parse_args().results
    bags = Bags.load(results / "reference/isoforms.parquet")
    curated = pd.read_parquet(results / "labels/curated.parquet")
    methods = {
        fits.parent.name: final_scores(list(fits.iterdir())) for fits in results.glob("fits/*/genes.0")
    }
    expression = mean_log_expression(load_studies(results.glob("expression/studies/*.parquet")))
    counts = domain_counts(pd.read_parquet(results / "features/domains.parquet"), bags)
    genes = bags.genes[bags.gene_of[bags.isoforms.get_indexer(curated["isoform_id"])]]
    halves = pd.Series([("design", "unseen")[zlib.crc32(gene.encode()) % 2] for gene in genes], curated.index)
    for half, rows in curated.groupby(halves):
        print_table(rank_isoforms(rows, bags, methods, expression, counts, seed=1).assign(half=half))


if __name__ == "__main__":
    main()
