"""One quadratic logistic model, shared by all terms, from a gene's clues to its log-odds."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

NEGATIVES = 100  # drawn for each term and fold
FULL_WEIGHT_GENES = 100  # a larger term's positives weigh less each, so that small terms are heard


def positive_weight(positive: sparse.csr_array, genes: int) -> np.ndarray:
    """(terms,) from (terms, training genes). It goes by prevalence, so that it is the same in every fold."""
    expected = positive.sum(axis=1) / positive.shape[1] * genes
    return FULL_WEIGHT_GENES / np.maximum(expected, FULL_WEIGHT_GENES)


@dataclass(frozen=True)
class Stacker:
    """Convex, so that rounding (another core count, say) cannot lead to another solution."""

    centre: np.ndarray
    linear: np.ndarray
    quadratic: np.ndarray
    offset: float

    @classmethod
    def fit(cls, clues: np.ndarray, annotated: np.ndarray, weight: np.ndarray, thinning: float) -> "Stacker":
        """`clues` is (pairs, clues), and `thinning` the share of the negatives that it holds."""
        centre, count = clues.mean(axis=0, dtype=float), clues.shape[1]
        centred, (first, second) = clues - centre, np.triu_indices(count)
        # Halving the products makes the penalty favour the linear part when examples are few.
        design = np.hstack([centred, centred[:, first] * centred[:, second] / 2])
        model = LogisticRegression(C=0.1, solver="newton-cholesky", tol=1e-8).fit(design, annotated, weight)
        quadratic = np.zeros((count, count))
        quadratic[first, second] = model.coef_[0, count:] / 2
        return cls(
            centre[:, None].astype(np.float32),
            model.coef_[0, :count, None].astype(np.float32),
            quadratic.astype(np.float32),
            model.intercept_[0] + np.log(thinning),
        )

    def log_odds(self, clues: np.ndarray, weight: float) -> np.ndarray:
        """(clues, genes) to (genes,), with the thinning and the positives' weight undone."""
        centred = clues - self.centre
        stacked = np.einsum("cg,cg->g", self.quadratic @ centred + self.linear, centred)
        return stacked + np.float32(self.offset - np.log(weight))
