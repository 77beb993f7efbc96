"""Inherited and de novo calls, consistent with the ontology."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from isofunc.bags import Bags
from isofunc.evaluation.blocks import Scored
from isofunc.evaluation.calibration import Calibrator, clues
from isofunc.evaluation.folds import Folds
from isofunc.ontology.labels import Labels


def gene_probabilities(
    scored: Scored, calibrators: Sequence[Calibrator], bags: Bags, labels: Labels, folds: Folds
) -> np.ndarray:
    """(terms, genes): that the gene has the term, by a model and a calibrator that never saw its labels."""
    scores, probability = (
        bags.best(scored.held_out),
        np.zeros((len(scored.terms), len(bags.genes)), np.float32),
    )
    for fold in range(folds.count):
        if (test := folds.genes(fold) & labels.labelled).any():
            probability[:, test] = calibrators[fold](
                clues(scores[:, test], scores[:, test], labels.hide(test))
            )
    reference = bags.best(scored.final)[:, labels.labelled]
    probability[:, ~labels.labelled] = calibrators[-1](clues(scores[:, ~labels.labelled], reference, labels))
    return probability


def direct_calls(
    scored: Scored, probability: np.ndarray, bags: Bags, labels: Labels, cut: float
) -> pd.DataFrame:
    """Rows of `term`, `isoform` (a position) and `probability`, which is NaN for an inherited call."""
    annotated = labels.positive.toarray()
    likely = (
        scored.carriers & (probability >= cut)[:, bags.gene_of] if scored.own_cut is None else scored.own_cut
    )
    terms, isoforms = np.nonzero(np.where(annotated[:, bags.gene_of], scored.carriers, likely))
    chance = np.where(annotated, np.nan, probability)[terms, bags.gene_of[isoforms]]
    return pd.DataFrame({"term": scored.terms[terms], "isoform": isoforms, "probability": chance})


def close_calls(
    direct: pd.DataFrame,
    bags: Bags,
    labels: Labels,
    ancestry: sparse.csr_array,
    trusted: np.ndarray,
    by_probability: bool = True,
) -> pd.DataFrame:
    """Drop the de novo calls that an ancestor speaks against, then give each isoform its terms' ancestors.

    `ancestry` marks each of `labels.terms` and its ancestors. In the result, `term` is a position in them.
    """
    annotated, shape = labels.positive.toarray(), (len(labels.terms), len(bags.isoforms))
    calls = direct.assign(term=labels.terms.get_indexer(direct["term"]), gene=bags.gene_of[direct["isoform"]])

    # A de novo call claims every ancestor that the gene lacks, and is no likelier than the least likely of
    # them. Raising ancestors to their descendants instead would pick the highest of many noisy estimates.
    new = calls[calls["probability"].notna()]
    rows, ancestors = ancestry[new["term"].to_numpy()].nonzero()
    claims = new.iloc[rows][["gene"]].assign(term=ancestors)
    claims = claims[~annotated[claims["term"], claims["gene"]]]
    claims = claims.join(new.groupby(["term", "gene"])["probability"].first(), on=["term", "gene"])
    unsupported = claims["probability"].isna().to_numpy() & by_probability
    forbidden = claims.index[~trusted[claims["term"]] | unsupported].unique()
    calls, claims = calls.drop(forbidden), claims.drop(forbidden)
    claims["probability"] = claims.groupby(level=0)["probability"].transform("min")

    made = sparse.csr_array((np.ones(len(calls), bool), (calls["term"], calls["isoform"])), shape)
    closed = (ancestry.T.astype(bool) @ made).tocsr().sorted_indices()
    terms, isoforms = closed.nonzero()
    genes = bags.gene_of[isoforms]
    table = pd.DataFrame(
        {"term": terms, "isoform": isoforms, "gene": genes, "inherited": annotated[terms, genes]}
    )
    table["implied"] = ~made.toarray()[terms, isoforms]
    table = table.join(claims.groupby(["term", "gene"])["probability"].max(), on=["term", "gene"])
    carriers = table.groupby(["term", "gene"])["isoform"].transform("size")
    resolution = np.select([bags.sizes[genes] == 1, carriers < bags.sizes[genes]], [0, 1], 2)
    return table.assign(
        resolution=pd.Categorical.from_codes(resolution, ["single", "resolved", "unresolved"])
    )
