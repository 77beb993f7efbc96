"""Gene-level AUC of all of a term's candidate models on one held-out fold."""

import numba
import numpy as np

from isofunc.bags import Bags
from isofunc.ontology.labels import Labels


class Validation:
    """Compares every positive gene of the fold with the negatives among a sample of the fold's genes.

    The sample is drawn without looking at any term, so that all terms share it.
    """

    def __init__(
        self, bags: Bags, features: np.ndarray, basis: np.ndarray, labels: Labels, fold: np.ndarray, size: int
    ) -> None:
        genes = fold & labels.labelled
        held_out = bags.take(genes)
        self.gene_of = held_out.gene_of
        self.features = (features[genes[bags.gene_of]] @ basis).astype(np.float32)
        self.positive = (labels.positive[:, genes] @ held_out.members).sorted_indices()  # (terms, isoforms)
        sampled = np.random.default_rng(0).permutation(len(held_out.genes))[:size]
        self.sample = np.flatnonzero(np.isin(self.gene_of, sampled))
        self.sample_features = self.features[self.sample]

    def compare(self, term: int, candidates: np.ndarray) -> tuple[np.ndarray, int]:
        """From coefficients (candidates, features): the pairs that each wins, and the number of pairs."""
        positive = self.positive.indices[self.positive.indptr[term] : self.positive.indptr[term + 1]]
        if not len(positive):
            return np.zeros(len(candidates)), 0
        genes, nobody = self.gene_of[positive], self.gene_of[:0]
        positives = best(self.features[positive] @ candidates.T, genes, nobody)
        negatives = best(self.sample_features @ candidates.T, self.gene_of[self.sample], genes)
        return wins(positives, negatives), len(positives) * len(negatives)


@numba.njit(cache=True, fastmath=True)
def best(scores: np.ndarray, gene_of: np.ndarray, left_out: np.ndarray) -> np.ndarray:
    """(isoforms, candidates) to (genes, candidates): each gene's highest score. Both gene lists ascend."""
    result = np.empty_like(scores)
    count = passed = 0
    for row, gene in enumerate(gene_of):
        while passed < len(left_out) and left_out[passed] < gene:
            passed += 1
        if passed < len(left_out) and left_out[passed] == gene:
            continue
        if row == 0 or gene != gene_of[row - 1]:
            result[count] = -np.finfo(np.float32).max
            count += 1
        top, own = result[count - 1], scores[row]
        for candidate in range(len(own)):
            top[candidate] = max(top[candidate], own[candidate])
    return result[:count]


@numba.njit(cache=True, fastmath=True)
def wins(positives: np.ndarray, negatives: np.ndarray) -> np.ndarray:
    """(candidates,) the pairs in which the positive scores higher, a tie counting half.

    Comparing all pairs beats sorting here, because the loop over candidates is vectorised.
    """
    total = np.zeros(positives.shape[1])
    halves = np.empty(positives.shape[1], np.float32)  # as wide as the scores, or the loop is far slower
    for positive in range(len(positives)):
        halves[:] = 0
        for negative in range(len(negatives)):
            for candidate in range(len(halves)):
                high, low = positives[positive, candidate], negatives[negative, candidate]
                halves[candidate] += np.float32(high > low) + np.float32(high >= low)
        total += halves / 2
    return total
