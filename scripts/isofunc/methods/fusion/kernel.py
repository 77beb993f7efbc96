"""How alike two genes are, and ridge regression on that."""

from dataclasses import dataclass, field

import numpy as np
from scipy import linalg, sparse

from isofunc.methods.fusion.domains import Domains
from isofunc.methods.fusion.expression import Expression
from isofunc.methods.fusion.scaling import standard, weighted
from isofunc.methods.fusion.sequences import Sequences

SHARPNESS, RIDGE = 1.5, 3
SLAB = 512  # rows at a time, which bounds the memory of the sparse products


@dataclass(frozen=True)
class Kernel:
    """E + D (0.6 + 1.2 E): E is Gaussian on dense features, D the product of sparse protein signatures."""

    features: np.ndarray  # (genes, features)
    signatures: sparse.csr_array  # (genes, columns)
    factors: dict[bytes, tuple[np.ndarray, bool]] = field(default_factory=dict)

    @classmethod
    def of(
        cls, expression: Expression, domains: Domains, sequences: Sequences, sizes: np.ndarray
    ) -> "Kernel":
        own = np.hstack([expression.profile, 0.25 * domains.layout])
        parts = [
            own,
            0.8 * domains.family_mean(own),
            0.15 * standard(np.log(sizes)[:, None]),
            0.1 * sequences.composition,
            weighted(sequences.embedding, sequences.embedding.any(axis=1).mean() ** 0.5),
        ]
        features = weighted(np.hstack(parts), (SHARPNESS / 2) ** 0.5)
        signatures = sparse.hstack(
            [domains.signature(), 0.7 * sequences.words], format="csr", dtype=np.float32
        )
        return cls(features[:, features.any(axis=0)].astype(np.float32), signatures)

    def between(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """(rows, columns) float32, for two lists of genes."""
        squares, ones = (self.features**2).sum(axis=1), np.ones(len(self.features), np.float32)
        left = np.column_stack([2 * self.features, -squares, -ones])[rows]
        kernel = (
            left @ np.column_stack([self.features, ones, squares])[columns].T
        )  # minus the squared distance
        right = self.signatures[columns].T.tocsr()
        for start in range(0, len(rows), SLAB):
            slab, shared = (
                kernel[start : start + SLAB],
                (self.signatures[rows[start : start + SLAB]] @ right).tocoo(),
            )
            np.exp(slab, out=slab)
            slab[shared.coords] += shared.data * (0.6 + 1.2 * slab[shared.coords])
        return kernel

    def factor(self, training: np.ndarray) -> tuple[np.ndarray, bool]:
        """The Cholesky factor of K + ridge. The last is kept, since two outer models share an inner fit."""
        if (key := training.tobytes()) not in self.factors:
            self.factors.clear()
            gram = self.between(training, training)
            gram.flat[:: len(training) + 1] += RIDGE
            self.factors[key] = linalg.cho_factor(gram.T, lower=True, overwrite_a=True, check_finite=False)
        return self.factors[key]


class Ridge:
    """Kernel ridge regression from training genes to scored genes, for any number of targets."""

    def __init__(self, kernel: Kernel, training: np.ndarray, scored: np.ndarray, targets: int) -> None:
        self.factor = kernel.factor(training)
        self.cross = kernel.between(scored, training).T
        # Solve once for each scored gene, or once for each target: whichever are fewer.
        self.solved = targets > len(scored)
        if self.solved:
            self.cross = self._solve(self.cross)

    def predict(self, targets: np.ndarray) -> np.ndarray:
        """(targets, training genes) to (targets, scored genes)."""
        targets = targets.astype(np.float32)
        return (targets if self.solved else self._solve(targets.T).T) @ self.cross

    def _solve(self, right: np.ndarray) -> np.ndarray:
        return linalg.cho_solve(self.factor, right, overwrite_b=True, check_finite=False)
