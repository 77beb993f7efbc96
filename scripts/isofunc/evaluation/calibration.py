"""From a gene's held-out score to the probability that it has the term."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import expit

from isofunc.logistic import rising_logistic
from isofunc.ontology.labels import Labels
from isofunc.sampling import sample_pairs

CLUES = ["score", "z", "damped_z", "prior"]
KNOTS = np.array([-50, -6, -4, -2, -1, 0, 1, 2, 4, 50])  # log-odds at which the curve may bend
BINS = np.array([0, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 1])


def clues(scores: np.ndarray, reference: np.ndarray, training: Labels) -> np.ndarray:
    """(terms, genes) scores to (terms, genes, CLUES), on scales that terms share.

    `reference` holds the same model's scores of labelled genes; none of their labels is used.
    """
    spread = reference.std(axis=1, keepdims=True, dtype=float)
    centred = scores - reference.mean(axis=1, keepdims=True, dtype=float)
    z = centred / np.where(spread > 0, spread, np.inf)
    prior = np.log((training.positive.sum(axis=1) + 0.5) / (training.labelled.sum() + 1))
    return np.stack(np.broadcast_arrays(scores, z, np.arcsinh(z), prior[:, None]), axis=-1, dtype=np.float32)


def examples(scores: np.ndarray, training: Labels, annotated: np.ndarray, draws: np.ndarray) -> pd.DataFrame:
    """A weighted sample of held-out (term, gene) pairs that stands for all of them."""
    terms, genes, weights = sample_pairs(scores, annotated, draws)
    table = pd.DataFrame(clues(scores, scores, training)[terms, genes], columns=CLUES)
    return table.assign(term=training.terms[terms], annotated=annotated[terms, genes], weight=weights)


@dataclass(frozen=True)
class Calibrator:
    """Logistic regression on the clues, then a piecewise-linear correction. Both only ever rise."""

    slopes: np.ndarray
    offset: float
    curve: np.ndarray  # corrected log-odds at KNOTS

    @classmethod
    def fit(cls, sample: pd.DataFrame) -> "Calibrator":
        if sample.empty:
            return cls(np.zeros(len(CLUES)), 0, np.full(len(KNOTS), KNOTS[0]))
        values = sample[CLUES].to_numpy(float)
        annotated, weight = sample["annotated"].to_numpy(float), sample["weight"].to_numpy(float)
        centre, scale = values.mean(axis=0), values.std(axis=0)
        scale[scale < 1e-12] = np.inf
        slopes, offset = rising_logistic((values - centre) / scale, annotated, weight, expected=0)
        slopes, offset = slopes / scale, offset - centre @ (slopes / scale)
        bends, shift = rising_logistic(_segments(values @ slopes + offset), annotated, weight, expected=1)
        return cls(slopes, offset, _segments(KNOTS) @ bends + shift)

    def __call__(self, values: np.ndarray) -> np.ndarray:
        return expit(np.interp(values @ self.slopes + self.offset, KNOTS, self.curve))


def _segments(log_odds: np.ndarray) -> np.ndarray:
    """The part of each value that lies between two knots, counted from zero: a row sums to the value."""
    return np.clip(log_odds[:, None], KNOTS[:-1], KNOTS[1:]) - np.clip(0, KNOTS[:-1], KNOTS[1:])


def tally(probability: np.ndarray, annotated: np.ndarray) -> np.ndarray:
    """(bins, 3): pairs, their summed probability, and how many are annotated. Tallies add up."""
    bins = np.digitize(probability.ravel(), BINS[1:-1])
    sums = [None, probability.ravel(), annotated.ravel()]
    return np.column_stack([np.bincount(bins, values, len(BINS) - 1) for values in sums])


def reliability(tallies: np.ndarray) -> pd.DataFrame:
    """For each bin that has pairs, what was promised beside what came true."""
    pairs, promised, annotated = tallies.T
    table = pd.DataFrame({"low": BINS[:-1], "high": BINS[1:], "pairs": pairs.astype(int)})
    table["mean_probability"], table["share_annotated"] = (
        promised / table["pairs"],
        annotated / table["pairs"],
    )
    return table[table["pairs"] > 0]
