"""How well fusion's isoform clues find the isoform of each gene that was catalogued first.

Curated isoforms are too few to weigh the clues. The first to be catalogued is usually the one that was
studied, and thousands of genes have one. No curated gene is used, and fusion itself never reads an id.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measuring import print_table
from isofunc.expression.features import mean_log_expression
from isofunc.expression.studies import load_studies
from isofunc.logistic import ranking_slopes
from isofunc.methods.fusion.isoforms import WEIGHTS
from isofunc.methods.fusion.method import Fusion

SAME_RELEASE = 20  # CCDS numbers this close were given out together, in no meaningful order


def first_and_later(isoforms: pd.DataFrame, curated: pd.Series) -> pd.DataFrame:
    """Pairs of `row_first` and `row_later` in uncurated genes, with a `weight` of one for each gene."""
    table = isoforms.assign(
        row=range(len(isoforms)), number=isoforms["isoform_id"].str.removeprefix("CCDS").astype(int)
    )
    table = table[~table["gene_id"].isin(table["gene_id"][table["isoform_id"].isin(curated)])]
    first = table.sort_values("number").drop_duplicates("gene_id")
    pairs = first.merge(table, on="gene_id", suffixes=("_first", "_later"))
    pairs = pairs[pairs["number_later"] > pairs["number_first"] + SAME_RELEASE]
    return pairs.assign(weight=1 / pairs.groupby("gene_id")["gene_id"].transform("size"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="of `human-slim --isoform-annotations`")
    results = parser.parse_args().results
    isoforms = pd.read_parquet(results / "reference/isoforms.parquet")
    studies = load_studies(results.glob("expression/studies/*.parquet"))
    fusion = Fusion(isoforms, studies, pd.read_parquet(results / "features/domains.parquet"))
    clues, level = fusion.isoform_clues.general.T, mean_log_expression(studies)
    weights = WEIGHTS.iloc[: clues.shape[1]]
    pairs = first_and_later(isoforms, pd.read_parquet(results / "labels/curated.parquet")["isoform_id"])
    # An isoform that an older study does not list is plainly a later one, which flatters the clues.
    listed = np.all([table.notna().any(axis=1) for table in studies.values()], axis=0)
    subsets = {"all": pairs, "in every study": pairs[listed[pairs["row_first"]] & listed[pairs["row_later"]]]}
    rankers = {"fusion": clues @ weights.to_numpy(), "most expressed": level}
    rates, fitted = [], {"fusion": weights}
    for name, some in subsets.items():
        first, later, weight = (some[column].to_numpy() for column in ("row_first", "row_later", "weight"))
        won = {
            ranker: np.average(np.sign(values[first] - values[later]) + 1, weights=weight) / 2
            for ranker, values in rankers.items()
        }
        rates.append({"isoforms": name, "genes": some["gene_id"].nunique(), **won})
        fitted[name] = ranking_slopes(clues[first] - clues[later], weight, expected=0)
    print_table(pd.DataFrame(rates))
    print_table(pd.DataFrame(fitted).reset_index(names="weight of"), digits=2)


if __name__ == "__main__":
    main()
