"""The genes whose isoforms differ most in function."""

import numpy as np
import pandas as pd
from scipy import sparse

from isofunc.analysis.calls import Calls

PAIRS_AT_ONCE = 10_000
NAMED_TERMS = 3


def differing_genes(calls: Calls) -> pd.DataFrame:
    """Each gene's most different pair of isoforms, by the skill of the terms that only one inherits."""
    skill = np.nan_to_num(2 * calls.accuracy["auc"].to_numpy(float) - 1).clip(0)
    bags = calls.bags
    first, second = sparse.triu(bags.members.T @ bags.members, k=1, format="csr").sorted_indices().nonzero()
    weights = np.zeros((2, len(first)))
    for start in range(0, len(first), PAIRS_AT_ONCE):
        some = slice(start, start + PAIRS_AT_ONCE)
        weights[:, some] = [
            calls.most_specific(only) @ skill for only in _alone(calls, first[some], second[some])
        ]
    leads = weights[0] >= weights[1]
    pairs = pd.DataFrame({"a": np.where(leads, first, second), "b": np.where(leads, second, first)})
    pairs = pairs.assign(gene=bags.gene_of[first], difference=weights.sum(axis=0).round(9))
    pairs = pairs[pairs["difference"] > 0].sort_values("difference", ascending=False, kind="stable")
    pairs = pairs.drop_duplicates("gene")

    a, b = pairs["a"].to_numpy(), pairs["b"].to_numpy()
    only_a, only_b = _alone(calls, a, b)
    specific_a, specific_b = calls.most_specific(only_a), calls.most_specific(only_b)
    table = calls.genes.take(pairs["gene"]).assign(
        n_isoforms=bags.sizes[pairs["gene"]],
        difference=pairs["difference"].to_numpy(),
        isoform_a=bags.isoforms[a],
        isoform_b=bags.isoforms[b],
        n_only_a=specific_a.sum(axis=1),
        n_only_b=specific_b.sum(axis=1),
        only_a=_best_names(specific_a, skill, calls),
        only_b=_best_names(specific_b, skill, calls),
        share_differing=(only_a + only_b).sum(axis=1) / (calls.inherited[a] + calls.inherited[b]).sum(axis=1),
    )
    table.insert(0, "rank", np.arange(1, len(table) + 1))
    return table.reset_index(drop=True)


def _alone(calls: Calls, a: np.ndarray, b: np.ndarray) -> tuple[sparse.csr_array, sparse.csr_array]:
    return calls.lacking(calls.inherited, a, b), calls.lacking(calls.inherited, b, a)


def _best_names(sets: sparse.csr_array, skill: np.ndarray, calls: Calls) -> list[str]:
    names = calls.term_table["term_name"].to_numpy()
    rows = (sets.indices[start:end] for start, end in zip(sets.indptr, sets.indptr[1:], strict=False))
    return [" | ".join(names[row[np.argsort(-skill[row], kind="stable")[:NAMED_TERMS]]]) for row in rows]
