"""Domain-invariant partial least squares (Li et al. 2021) for many fits at once, on Gram matrices.

The Gram matrices are the same for all terms, and deflating one subtracts an outer product. So a fit keeps
only those vectors, and nothing here grows with the number of genes.
"""

from dataclasses import dataclass

import numba
import numpy as np

# A variance that has fallen to this share of where it began is rounding noise.
NOISE = 1e-12


@dataclass(frozen=True)
class Grams:
    """One training set, in the eigenbasis of Δ = cov(genes) − cov(isoforms)."""

    basis: np.ndarray  # (features, features) with eigenvectors as columns
    gap: np.ndarray  # (features,) the eigenvalues
    products: np.ndarray  # (features, 2 * features) XᵀX beside cov(genes), so one product gives both

    @classmethod
    def of(cls, examples: np.ndarray, genes: np.ndarray, isoforms: np.ndarray) -> "Grams":
        """From X and the two domains, each (rows, features) and taken as given, centred or not."""
        source, target = (rows.T @ rows / max(len(rows) - 1, 1) for rows in (genes, isoforms))
        gap, basis = np.linalg.eigh(source - target)
        return cls(
            basis, gap, np.hstack([basis.T @ gram @ basis for gram in (examples.T @ examples, source)])
        )

    @property
    def batch(self) -> int:
        """The fastest number of fits at a time: few fit the cache, and many spread the cost of `products`."""
        return 20 + len(self.gap) // 30


def paths(grams: Grams, xy: np.ndarray, yy: np.ndarray, penalty: np.ndarray, k: int) -> np.ndarray:
    """(fits, k, features) coefficients with 1 to k components, from Xᵀy (fits, features), yᵀy and λ (fits,).

    Xᵀy and the coefficients are in `grams.basis`. The penalty is signed, as in the authors' closed form.
    A fit with nothing left to explain, as when k passes the rank, keeps its last coefficients.
    """
    fits, features = xy.shape
    gram_floor, source_floor = (NOISE * part.trace() for part in np.hsplit(grams.products, 2))
    target_floor = abs(source_floor - NOISE * grams.gap.sum())
    xy_floor, yy_floor = NOISE**2 * np.vecdot(xy, xy), NOISE * yy
    loadings, directions = np.empty((2, fits, k, features))
    removed = np.empty((fits, 2 * k, features))  # from cov(genes) in even rows, from cov(isoforms) in odd
    steps, going = np.empty((fits, 1, k)), np.ones(fits, bool)
    for i in range(k):
        going &= (np.vecdot(xy, xy) > xy_floor) & (yy > yy_floor)
        w = weights(grams.gap, removed, 2 * i, penalty / (2 * np.where(going, yy, np.inf)), xy)

        gram_w, source_w = (w @ grams.products).reshape(fits, 2, features).swapaxes(0, 1)
        for row, product, floor in (0, source_w, source_floor), (1, source_w - grams.gap * w, target_floor):
            earlier = removed[:, row : 2 * i : 2]
            deflated = product - np.vecmat(np.matvec(earlier, w), earlier)
            removed[:, 2 * i + row] = deflated * inverse_root(np.vecdot(w, deflated), floor)[:, None]

        # Scores are scaled to unit length, so b = W(PᵀW)⁻¹q is a running sum of steps along directions.
        overlap = np.matvec(loadings[:, :i], w)
        deflated = gram_w - np.vecmat(overlap, loadings[:, :i])
        scale = inverse_root(np.vecdot(w, deflated), gram_floor) * going
        going &= scale > 0
        loadings[:, i] = deflated * scale[:, None]
        directions[:, i] = (w - np.vecmat(overlap, directions[:, :i])) * scale[:, None]
        steps[:, 0, i] = step = np.vecdot(xy, w) * scale
        xy, yy = xy - step[:, None] * loadings[:, i], yy - step**2
    return np.tri(k) * steps @ directions


def weights(gap: np.ndarray, removed: np.ndarray, rank: int, pull: np.ndarray, xy: np.ndarray) -> np.ndarray:
    """(fits, features) unit vectors along (I + pull · Δ)⁻¹ Xᵀy, where pull = λ / 2yᵀy.

    The deflated Δ is `gap` on the diagonal plus the first `rank` outer products of `removed`, so Woodbury's
    identity applies. A singular system is nudged, which turns w to its null direction, as in the limit.
    """
    diagonal = 1 + pull[:, None] * gap
    inverse = 1 / np.where(abs(diagonal) < NOISE, NOISE, diagonal)
    damping, low_rank, w = pull[:, None] * inverse, removed[:, :rank], xy * inverse
    mix = solve(capacitance(removed, rank, damping), np.matvec(low_rank, w))
    w -= damping * np.vecmat(mix, low_rank)
    return w * inverse_root(np.vecdot(w, w), 0)[:, None]


@numba.njit(cache=True, fastmath=True)
def capacitance(removed: np.ndarray, rank: int, damping: np.ndarray) -> np.ndarray:
    """(fits, rank, rank) diag(−1, 1, −1, …) + U·diag(damping)·Uᵀ. BLAS is slow on matrices this small."""
    result = np.empty((len(removed), rank, rank))
    for fit in range(len(removed)):
        u, d, out = removed[fit], damping[fit], result[fit]
        for a in range(0, rank, 2):
            source, target = u[a] * d, u[a + 1] * d
            for b in range(0, a + 1, 2):
                ss = st = ts = tt = 0.0
                for j in range(len(d)):
                    ss += source[j] * u[b, j]
                    st += source[j] * u[b + 1, j]
                    ts += target[j] * u[b, j]
                    tt += target[j] * u[b + 1, j]
                out[a, b] = out[b, a] = ss
                out[a, b + 1] = out[b + 1, a] = st
                out[a + 1, b] = out[b, a + 1] = ts
                out[a + 1, b + 1] = out[b + 1, a + 1] = tt
            out[a, a] -= 1
            out[a + 1, a + 1] += 1
    return result


def solve(matrices: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """One solution per fit. A singular matrix is nudged, and leaves the others as they are."""
    try:
        return np.linalg.solve(matrices, vectors[..., None])[..., 0]
    except np.linalg.LinAlgError:
        nudges = NOISE * (np.linalg.slogdet(matrices).sign == 0) * (1 + abs(matrices).max(axis=(1, 2)))
        nudged = matrices + nudges[:, None, None] * np.eye(matrices.shape[1])
        return np.linalg.solve(nudged, vectors[..., None])[..., 0]


def inverse_root(values: np.ndarray, floor: float) -> np.ndarray:
    """1/√value, or zero at and under the floor."""
    return 1 / np.sqrt(np.where(values > floor, values, np.inf))
