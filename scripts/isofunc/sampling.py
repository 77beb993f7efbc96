"""Samples of terms and of term-gene pairs that do not depend on the block they are drawn in."""

import zlib
from collections.abc import Iterable

import numpy as np

TOP_PAIRS, RANDOM_PAIRS = 30, 40  # per term and fold, beside the positives


def term_order(terms: Iterable[str], seed: int) -> np.ndarray:
    """Positions of the terms in a seeded shuffle. Any two keep their order, whatever the others are."""
    return np.argsort([np.random.default_rng([seed, _number(term)]).random() for term in terms])


def uniform_draws(terms: Iterable[str], genes: int, seed: int) -> np.ndarray:
    """(terms, genes) uniform numbers, each row from its own term's generator."""
    rows = [np.random.default_rng([seed, _number(term)]).random(genes, np.float32) for term in terms]
    return np.reshape(rows, (-1, genes))


def sample_pairs(
    scores: np.ndarray, positive: np.ndarray, draws: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Rows, columns and weights of a sample that keeps the natural prevalence once weighted.

    The rare and the high-scoring pairs are all kept; the many low-scoring negatives are thinned.
    """
    genes = scores.shape[1]
    place = max(genes - TOP_PAIRS - 1, 0)
    certain = positive | (scores > np.partition(scores, place, axis=1)[:, place, None])
    chance = min(RANDOM_PAIRS / genes, 1)
    rows, columns = np.nonzero(certain | (draws < chance))
    return rows, columns, np.where(certain[rows, columns], 1, 1 / chance).astype(np.float32)


def _number(term: str) -> int:
    return zlib.crc32(term.encode())
