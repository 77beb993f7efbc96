"""Genes whose isoforms split between two opposed terms (Li et al. 2021)."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from isofunc.analysis.annotated import Annotated
from isofunc.analysis.calls import Calls

GENES = ["first", "second", "gene_id", "symbol", "annotated", "first_only", "second_only", "both", "split"]
SUMMARY = ["first", "first_name", "second", "second_name"]
SUMMARY += ["n_annotated", "n_first", "n_second", "n_differ", "n_split", "note"]


def opposed_terms(
    calls: Calls, annotated: Annotated, pairs: Sequence[Sequence[str]]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The genes of each pair of current terms, and a row of counts for each pair."""
    bags, names = calls.bags, calls.ontology.names
    ids = bags.isoforms.to_numpy()
    rows, summary = [], []
    for first, second in pairs:
        one, other = calls.carriers(first), calls.carriers(second)
        groups = one & ~other, other & ~one, one & other
        has_one, has_other, one_alone, other_alone, has_both, has_neither = bags.best(
            np.array([one, other, *groups, ~one & ~other])
        )
        known = annotated.genes(first) & annotated.genes(second) & (bags.sizes > 1)
        split = one_alone & other_alone
        differ = np.sum([one_alone, other_alone, has_both, has_neither], axis=0) > 1
        genes = np.flatnonzero(known | (has_one & has_other & (bags.sizes > 1)))
        for gene in genes[np.argsort(~split[genes], kind="stable")]:
            own = bags.isoforms_of(gene)
            lists = [",".join(ids[own][group[own]]) for group in groups]
            rows.append([first, second, *calls.genes.iloc[gene], known[gene], *lists, split[gene]])
        counts = [(known & marked).sum() for marked in (known, has_one, has_other, differ, split)]
        note = "; ".join(filter(None, (annotated.why_not_modelled(term, calls) for term in (first, second))))
        summary.append([first, names.get(first, ""), second, names.get(second, ""), *counts, note])
    return pd.DataFrame(rows, columns=GENES), pd.DataFrame(summary, columns=SUMMARY)
