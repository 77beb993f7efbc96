"""Putting unlike features on one scale, without labels."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize


def standard(values: np.ndarray) -> np.ndarray:
    """(rows, columns) z-scores. A missing value, and a constant column, become 0."""
    known = np.isfinite(values)
    count = np.maximum(known.sum(axis=0), 1)
    centred = np.where(known, values - np.sum(values, axis=0, where=known, dtype=float) / count, 0)
    spread = np.sqrt((centred**2).sum(axis=0) / count)
    return centred / np.where(spread > 1e-6, spread, np.inf)


def weighted(block: np.ndarray, weight: float) -> np.ndarray:
    """A block of columns, centred and scaled to a total variance of weight²."""
    spread = np.sqrt(block.var(axis=0).sum())
    return (block - block.mean(axis=0)) * (weight / spread if spread > 1e-6 else 0)


def leading_axes(block: np.ndarray, count: int) -> np.ndarray:
    """(columns, at most count) principal axes."""
    centred = block - block.mean(axis=0)
    return np.linalg.eigh(centred.T @ centred)[1][:, -count:]


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array(normalize(matrix) if matrix.nnz else matrix, dtype=np.float32)
