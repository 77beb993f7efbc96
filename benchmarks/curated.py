"""The right-isoform test of a finished run, on the two halves of the curated genes.

The `unseen` half had no part in choosing fusion's isoform clues or weights.
"""

import argparse
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import bootstrap

from benchmarks.measuring import print_table
from isofunc.bags import Bags
from isofunc.evaluation.blocks import final_scores
from isofunc.evaluation.isoform_ranking import contests, domain_counts, rank_isoforms, wins
from isofunc.expression.features import mean_log_expression
from isofunc.expression.studies import load_studies
from isofunc.methods.fusion.isoforms import MARGIN


def inheritance(table: pd.DataFrame, scores: Mapping[str, np.ndarray], bags: Bags) -> pd.DataFrame:
    """The share of carriers and of their rivals that fusion would let inherit, averaged over contests."""
    rows = []
    for pairs, _, term, *sides in table.itertuples(index=False):
        if term in scores:
            inherits = bags.near_best(scores[term], np.float32(MARGIN))
            rows.append((pairs, *(inherits[side].mean() for side in sides)))
    shares = pd.DataFrame(rows, columns=["pairs", "carriers inherit", "rivals inherit"])
    return shares.groupby("pairs", as_index=False).mean()


def by_gene(table: pd.DataFrame, scores: Mapping[str, np.ndarray], expression: np.ndarray) -> pd.DataFrame:
    """The test with each gene counted once, however many terms were curated for it."""
    table = table[table["pairs"] == "all"]
    rankers = {"fusion": scores, "most_expressed": dict.fromkeys(scores, expression)}
    won = pd.DataFrame({name: wins(table, ranker) for name, ranker in rankers.items()}).groupby(table["gene"])
    means, sizes = won.mean(), won.size()
    gain = means["fusion"] - means["most_expressed"]
    low, high = bootstrap([gain], np.mean, method="percentile", rng=1).confidence_interval
    spread = {"gain_low": low, "gain_high": high, "pairs in 10 genes": sizes.nlargest(10).sum() / sizes.sum()}
    return pd.DataFrame([{"genes": len(means), **means.mean(), "gain": gain.mean(), **spread}])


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
        table = contests(rows, bags, expression)
        print_table(by_gene(table, methods["fusion"], expression).assign(half=half))
        print_table(inheritance(table, methods["fusion"], bags).assign(half=half))


if __name__ == "__main__":
    main()
