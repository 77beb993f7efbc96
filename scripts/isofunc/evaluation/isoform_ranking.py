"""How often a curated isoform outranks the other isoforms of its gene."""

import logging
from collections.abc import Mapping

import numpy as np
import pandas as pd

from isofunc.bags import Bags

RESAMPLES = 2000
COLUMNS = [
    "method",
    "pairs",
    "n_pairs",
    "n_genes",
    "wins",
    "wins_low",
    "wins_high",
    "gain",
    "gain_low",
    "gain_high",
]


def untrained(curated: pd.DataFrame, trained: pd.DataFrame, bags: Bags) -> pd.DataFrame:
    """The curated rows of genes that have no isoform label in training, which would flatter a method."""
    genes = [bags.gene_of[bags.isoforms.get_indexer(table["isoform_id"])] for table in (curated, trained)]
    seen = np.isin(*genes)
    logging.getLogger(__name__).info("%d curated rows are left out for fusion.isoform_labels.", seen.sum())
    return curated[~seen]


def domain_counts(domains: pd.DataFrame, bags: Bags) -> np.ndarray:
    """(isoforms,) the number of distinct domains."""
    return domains.groupby("isoform_id")["domain"].nunique().reindex(bags.isoforms, fill_value=0).to_numpy()


def contests(curated: pd.DataFrame, bags: Bags, expression: np.ndarray) -> pd.DataFrame:
    """One row per gene, term and kind of `pairs`, with the isoforms that should win and their rivals."""
    curated = curated.assign(isoform=bags.isoforms.get_indexer(curated["isoform_id"]))
    rows = []
    for (gene, term), records in curated.groupby([bags.gene_of[curated["isoform"]], "term"]):
        isoforms = bags.isoforms_of(gene)
        carriers = np.unique(records["isoform"][records["has_function"]])
        others = np.setdiff1d(isoforms, carriers)
        if not (len(carriers) and len(others)):
            continue
        rows.append(("all", gene, term, carriers, others))
        if expression[carriers].max() < expression[others].max():
            rows.append(("minor", gene, term, carriers, others))
        if len(denied := np.intersect1d(others, records["isoform"])):
            rows.append(("not", gene, term, carriers, denied))
    return pd.DataFrame(rows, columns=["pairs", "gene", "term", "carriers", "rivals"])


def wins(table: pd.DataFrame, scores: Mapping[str, np.ndarray]) -> pd.Series:
    """The share of comparisons won in each contest whose term has scores. A tie counts half."""
    shares = {
        row: (np.sign(scores[term][carriers][:, None] - scores[term][rivals]).mean() + 1) / 2
        for row, term, carriers, rivals in table[["term", "carriers", "rivals"]].itertuples()
        if term in scores
    }
    return pd.Series(shares, dtype=float)


def rank_isoforms(
    curated: pd.DataFrame,
    bags: Bags,
    methods: Mapping[str, Mapping[str, np.ndarray]],
    expression: np.ndarray,
    domains: np.ndarray,
    seed: int,
) -> pd.DataFrame:
    """Each method's wins, and its gain over the most expressed isoform on the same pairs.

    The 95% intervals resample genes, because the pairs of one gene are far from independent.
    """
    table = contests(curated, bags, expression)
    baselines = {"most_expressed": expression, **({"most_domains": domains} if domains.any() else {})}
    rankers = {
        **methods,
        **{name: dict.fromkeys(table["term"], values) for name, values in baselines.items()},
    }
    expected = wins(table, rankers["most_expressed"])
    rows = []
    for method, scores in rankers.items():
        played = table.assign(wins=wins(table, scores), gain=lambda t: t["wins"] - expected).dropna()
        for pairs, group in played.groupby("pairs"):
            genes = group.groupby("gene").agg(n=("wins", "size"), wins=("wins", "sum"), gain=("gain", "sum"))
            drawn = genes.to_numpy()[
                np.random.default_rng(seed).integers(len(genes), size=(RESAMPLES, len(genes)))
            ]
            totals = drawn.sum(axis=1)
            won, gained = np.quantile(totals[:, 1:] / totals[:, :1], [0.025, 0.975], axis=0).T
            rows.append(
                (
                    method,
                    pairs,
                    len(group),
                    len(genes),
                    group["wins"].mean(),
                    *won,
                    group["gain"].mean(),
                    *gained,
                )
            )
    return pd.DataFrame(rows, columns=COLUMNS)
