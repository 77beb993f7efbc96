"""One quadratic logistic model, shared by all terms, from a gene's clues to its log-odds."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression

NEGATIVES = 100  # drawn for each term and fold
FULL_WEIGHT_GENES = 60  # a larger term's positives weigh less each, so that small terms are heard


def positive_weight(term_size: np.ndarray) -> np.ndarray:
    return FULL_WEIGHT_GENES / np.maximum(term_size, FULL_WEIGHT_GENES)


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
        parts = (
            part.astype(np.float32) for part in (centre[:, None], model.coef_[0, :count, None], quadratic)
        )
        return cls(*parts, offset=model.intercept_[0] + np.log(thinning))

    def log_odds(self, clues: np.ndarray, term_size: np.ndarray) -> np.ndarray:
        """(clues, genes) to (genes,), with the thinning and the weights undone."""
        centred = clues - self.centre
        stacked = np.einsum("cg,cg->g", self.quadratic @ centred + self.linear, centred)
        return stacked + np.float32(self.offset - np.log(positive_weight(term_size)))
