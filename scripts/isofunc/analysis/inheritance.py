"""How much of a gene's isoforms inherit each of its functions (Li et al. 2014)."""

import numpy as np
import pandas as pd

from isofunc.analysis.calls import Calls
from isofunc.ontology.labels import Labels

MIN_GENES = 10
EXTREMES = 10


def inheritance_rates(calls: Calls, labels: Labels) -> pd.DataFrame:
    bags = calls.bags
    annotated = labels.take(calls.terms).positive.multiply(bags.sizes > 1).tocsr()
    annotated.eliminate_zeros()
    terms, genes = annotated.nonzero()
    sizes = bags.sizes[genes]
    pairs = np.repeat(np.arange(len(genes)), sizes)
    isoforms = np.arange(sizes.sum()) + (bags.starts[genes] - np.cumsum(sizes) + sizes)[pairs]
    cells = isoforms, terms[pairs]
    inherits = calls.inherited.toarray()[cells]
    carriers = np.bincount(pairs, inherits, len(genes))
    known = np.bincount(pairs, inherits | ~calls.unscored[cells], len(genes)) > 0

    rates = pd.DataFrame({"rate": carriers / sizes, "resolved": (carriers > 0) & (carriers < sizes)})
    by_term = rates[known].groupby(terms[known])
    table = by_term.agg(n_genes=("rate", "size"), n_resolved=("resolved", "sum"), rate=("rate", "mean"))
    table = calls.term_table.join(table, how="inner")
    table = table.sort_values(["rate", "n_genes", "term"], ascending=[False, False, True], ignore_index=True)
    large = table.index[table["n_genes"] >= MIN_GENES]
    ends = min(EXTREMES, len(large) // 2)
    extremes = [table.index.isin(large[:ends]), table.index.isin(large[len(large) - ends :])]
    return table.assign(extreme=np.select(extremes, ["robust", "sensitive"], ""))
