"""Logistic regression for clues whose direction is known."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit


def rising_logistic(
    x: np.ndarray, y: np.ndarray, weight: np.ndarray, expected: np.ndarray | float
) -> tuple[np.ndarray, float]:
    """Slopes of at least zero, under a unit normal prior around `expected`, and the intercept."""

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds, surprise = x @ parameters[1:] + parameters[0], parameters[1:] - expected
        error = weight * (expit(log_odds) - y)
        value = weight @ (np.logaddexp(0, log_odds) - y * log_odds) + surprise @ surprise / 2
        return value, np.r_[error.sum(), error @ x + surprise]

    bounds = [(-50, 50)] + [(0, None)] * x.shape[1]
    start = np.r_[0, np.zeros(x.shape[1]) + expected]
    best = minimize(loss, start, jac=True, bounds=bounds, method="L-BFGS-B", options={"ftol": 1e-13}).x
    return best[1:], best[0]


def ranking_slopes(gaps: np.ndarray, weight: np.ndarray, expected: np.ndarray | float) -> np.ndarray:
    """From (pairs, clues), each the winner's less the loser's: the slopes that best put the winner first."""
    won = np.repeat([1.0, 0.0], len(gaps))
    return rising_logistic(np.vstack([gaps, -gaps]), won, np.tile(weight / 2, 2), expected)[0]
