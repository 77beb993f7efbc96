"""Held-out accuracy per term, under both papers' protocols."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np
import pandas as pd

from isofunc.bags import Bags
from isofunc.evaluation.folds import Folds
from isofunc.ontology.labels import Labels

NEGATIVES_PER_POSITIVE = 9  # puts the AUPRC of a random ranking near 0.1 for terms of every size
COLUMNS = ["protocol", "subset", "term", "n_positive", "n_negative", "auc", "auprc"]


def auc_and_auprc(positives: np.ndarray, negatives: np.ndarray) -> tuple[float, float]:
    """From the two classes' scores: AUC with ties counting half, and average precision at 1 in 10."""
    positives, negatives = np.sort(positives), np.sort(negatives)
    below, not_above = (np.searchsorted(negatives, positives, side) for side in ("left", "right"))
    recall = 1 - np.searchsorted(positives, positives) / len(positives)
    fallout = 1 - below / len(negatives)
    precision = recall / (recall + NEGATIVES_PER_POSITIVE * fallout)
    return float((below + not_above).mean() / (2 * len(negatives))), float(precision.mean())


def quantiles(scores: np.ndarray) -> np.ndarray:
    """Mid-rank quantiles in (0, 1). Several times faster than `rankdata`, which sorts stably."""
    _, level, counts = np.unique(scores, return_inverse=True, return_counts=True)
    return ((np.cumsum(counts) - counts / 2) / len(scores))[level]


def pooled(scores: np.ndarray, tests: list[np.ndarray]) -> np.ndarray:
    """Each score as its quantile in its own test fold, because every fold's model has its own offset."""
    ranks = np.full(len(scores), np.nan)
    for test in tests:
        ranks[test] = quantiles(scores[test])
    return ranks


def measure(held_out: np.ndarray, bags: Bags, labels: Labels, folds: Folds) -> pd.DataFrame:
    """One row per protocol, subset and term that has both classes.

    `held_out` is (terms, isoforms), or one row that serves every term.
    """
    tested = [folds.genes(fold) & labels.labelled for fold in range(folds.count)]
    gene_tests = [np.flatnonzero(genes) for genes in tested]
    isoform_tests = [np.flatnonzero(genes[bags.gene_of]) for genes in tested]
    ranked = ((pooled(bags.best(scores), gene_tests), pooled(scores, isoform_tests)) for scores in held_out)
    rows = []
    for term, ranks, positive, negative in zip(
        labels.terms,
        cycle(ranked) if len(held_out) == 1 else ranked,
        labels.positive.toarray(),
        labels.negative.toarray(),
        strict=False,
    ):
        for protocol, subset, ours, others in _classes(*ranks, bags, positive, negative, labels.labelled):
            if len(ours) and len(others):
                rows.append((protocol, subset, term, len(ours), len(others), *auc_and_auprc(ours, others)))
    numbers = {"n_positive": int, "n_negative": int, "auc": float, "auprc": float}
    return pd.DataFrame(rows, columns=COLUMNS).astype(numbers)


def _classes(
    genes: np.ndarray,
    isoforms: np.ndarray,
    bags: Bags,
    positive: np.ndarray,
    sibling: np.ndarray,
    labelled: np.ndarray,
) -> Iterator[tuple[str, str, np.ndarray, np.ndarray]]:
    """(protocol, subset, positives' scores, negatives' scores). `siblings` has no multi-isoform positive."""
    single = bags.sizes == 1
    for subset, among in (("all", labelled), ("single", labelled & single), ("multi", labelled & ~single)):
        yield "genes", subset, genes[positive & among], genes[~positive & among]
    certain = isoforms[bags.starts[positive & single]]
    yield "siblings", "all", certain, isoforms[sibling[bags.gene_of]]
    yield "siblings", "single", certain, isoforms[bags.starts[sibling & single]]
