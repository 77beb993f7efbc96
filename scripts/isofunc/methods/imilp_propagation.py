"""iMILP's clamping and diffusion, for many training sets at once: one in each column.

The same loop runs on the whole networks, or in the span of their leading eigenvectors, where only the
labelled isoforms need touching.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from isofunc.bags import Bags
from isofunc.expression.networks import Network, Operator

# Below this share of the squared length, the unlabelled bag is rounding error and must not be scaled up.
NEGLIGIBLE = 1e-5


def demotion_thresholds(bags: Bags, epsilon: float) -> np.ndarray:
    """(isoforms,) the score that an isoform of a positive bag must exceed."""
    return (epsilon / np.sqrt(bags.sizes)).astype(np.float32)[bags.gene_of]


class Clamp:
    """Step ii of the paper, on the isoforms `rows`. `signs` (rows, columns) is 1, -1 or 0 by kind of bag."""

    def __init__(
        self, signs: np.ndarray, genes: np.ndarray, thresholds: np.ndarray, settings: Mapping[str, Any]
    ) -> None:
        self.balanced, self.unlabelled_norm = settings["balance"], settings["unlabelled_norm"]
        self.unlabelled = signs == 0
        self.positive, bag = self._bags(signs > 0, genes)
        self.bag, self.thresholds = bag, thresholds[self.positive[0]]
        negative, bag = self._bags(signs < 0, genes)
        self.negatives = np.zeros(signs.shape, np.float32)
        self.negatives[negative] = entries = -(np.bincount(bag) ** -0.5)[bag]
        self.negative_sums = -np.bincount(negative[1], entries, signs.shape[1])

    @staticmethod
    def _bags(mask: np.ndarray, genes: np.ndarray) -> tuple[tuple[np.ndarray, np.ndarray], np.ndarray]:
        """The (row, column) of each marked entry, and a number for each gene in each column."""
        columns, rows = np.nonzero(mask.T)
        starts = np.ones(len(rows), bool)
        starts[1:] = (np.diff(columns) != 0) | (np.diff(genes[rows]) != 0)
        return (rows, columns), np.cumsum(starts) - 1

    def __call__(self, scores: np.ndarray, elsewhere: np.ndarray | float) -> tuple[np.ndarray, np.ndarray]:
        """The clamped scores, and the factor by which each column's unlabelled bag was scaled.

        `elsewhere` is the sum of squares of the unlabelled isoforms that are not among the rows.
        """
        kept = scores[self.positive]
        kept[kept <= self.thresholds] = 0
        kept = _ratio(kept, np.sqrt(np.bincount(self.bag, kept.astype(float) ** 2))[self.bag])
        clamped = scores * self.unlabelled
        squares = _squares(clamped) + elsewhere
        squares[squares <= NEGLIGIBLE * _squares(scores)] = 0
        scale = _ratio(self.unlabelled_norm, np.sqrt(squares))
        clamped *= scale
        positive_sums = np.bincount(self.positive[1], kept, scores.shape[1])
        clamped += self.negatives * (_ratio(positive_sums, self.negative_sums) if self.balanced else 1)
        clamped[self.positive] = kept
        return clamped, scale


class Space(Protocol):
    """Where diffusion takes place. A state (dimensions, columns) stands for the scores of all isoforms."""

    @property
    def rows(self) -> np.ndarray:
        """Rising positions of the isoforms in view, which include all labelled nodes."""

    @property
    def dimensions(self) -> int: ...

    def view(self, state: np.ndarray) -> tuple[np.ndarray, np.ndarray | float]:
        """The scores of the rows, and the sum of squares of all others."""

    def length(self, state: np.ndarray) -> np.ndarray:
        """(columns,) the Euclidean length of all scores."""

    def diffuse(
        self, clamped: np.ndarray, scale: np.ndarray, state: np.ndarray, shares: np.ndarray
    ) -> np.ndarray:
        """The next state. The rows start as `clamped`, and the others as `scale` times `state`.

        `shares` (networks, columns) weighs the networks.
        """


@dataclass(frozen=True)
class WholeNetworks:
    """The exact operators. A state is the scores themselves."""

    operators: Sequence[Operator]
    rows: np.ndarray  # every node

    @property
    def dimensions(self) -> int:
        return len(self.rows)

    def view(self, state: np.ndarray) -> tuple[np.ndarray, float]:
        return state, 0.0

    def length(self, state: np.ndarray) -> np.ndarray:
        return np.sqrt(_squares(state))

    def diffuse(
        self, clamped: np.ndarray, scale: np.ndarray, state: np.ndarray, shares: np.ndarray
    ) -> np.ndarray:
        diffused = np.zeros_like(clamped)
        for operator, share in zip(self.operators, shares, strict=True):
            if len(columns := np.flatnonzero(share)):
                nodes = np.searchsorted(self.rows, operator.network.nodes)
                image = operator @ clamped[nodes].take(columns, axis=1)
                diffused[np.ix_(nodes, columns)] += image * share[columns]
        return diffused


@dataclass(frozen=True)
class Subspace:
    """Each operator cut to its leading eigenpairs. A state is the coefficients of the eigenvectors."""

    rows: np.ndarray
    networks: np.ndarray  # (used,) which of all networks
    vectors: np.ndarray  # (rows, used * rank)
    values: np.ndarray  # (used, rank)
    gram: np.ndarray  # (used * rank, used * rank) products of the eigenvectors over all isoforms

    @property
    def dimensions(self) -> int:
        return len(self.gram)

    def view(self, state: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        scores = self.vectors @ state
        return scores, np.maximum(self.length(state) ** 2 - _squares(scores), 0)

    def length(self, state: np.ndarray) -> np.ndarray:
        return np.sqrt(np.maximum(np.einsum("ij,ij->j", state, self.gram @ state), 0))

    def diffuse(
        self, clamped: np.ndarray, scale: np.ndarray, state: np.ndarray, shares: np.ndarray
    ) -> np.ndarray:
        # Scale all isoforms, through the Gram matrix, and then correct the rows.
        scaled = state * scale
        projected = self.gram @ scaled + self.vectors.T @ (clamped - self.vectors @ scaled)
        return projected * (self.values[:, :, None] * shares[self.networks, None]).reshape(state.shape)


class Eigenvectors:
    """The eigenpairs of all networks side by side, padded with zeros to one rank."""

    def __init__(self, networks: Sequence[Network], isoforms: int) -> None:
        rank = max(len(network.eigenvalues) for network in networks)
        self.values = np.zeros((len(networks), rank), np.float32)
        self.vectors = np.zeros((isoforms, len(networks), rank), np.float32)
        for index, network in enumerate(networks):
            self.values[index, : len(network.eigenvalues)] = network.eigenvalues
            self.vectors[network.nodes, index, : len(network.eigenvalues)] = network.eigenvectors
        flat = self.vectors.reshape(isoforms, -1)
        self.gram = flat.T @ flat

    def subspace(self, networks: np.ndarray, rows: np.ndarray) -> Subspace:
        """The span of some networks, seen from some isoforms."""
        rank = self.values.shape[1]
        dimensions = (networks[:, None] * rank + np.arange(rank)).ravel()
        vectors = self.vectors[np.ix_(rows, networks)].reshape(len(rows), len(dimensions))
        gram = self.gram[dimensions].take(dimensions, axis=1)
        return Subspace(rows, networks, vectors, self.values[networks], gram)


def converge(
    space: Space,
    signs: np.ndarray,
    uses: np.ndarray,
    genes: np.ndarray,
    thresholds: np.ndarray,
    settings: Mapping[str, Any],
) -> np.ndarray:
    """The state after each column's last diffusion. A column stops by itself, whatever the others do.

    `signs` is (rows, columns), and `uses` (networks, columns) marks the networks to average.
    """
    shares = (uses / uses.sum(axis=0)).astype(np.float32)
    state = np.zeros((space.dimensions, signs.shape[1]), np.float32)
    final, running = state.copy(), np.arange(signs.shape[1])
    clamp = Clamp(signs, genes, thresholds, settings)
    clamped, scale = clamp(signs.astype(np.float32), 0.0)
    for _ in range(settings["max_iterations"] - 1):
        previous, state = state, space.diffuse(clamped, scale, state, shares[:, running])
        settled = space.length(state - previous) <= settings["tolerance"] * space.length(state)
        if settled.any():
            final[:, running[settled]] = state[:, settled]
            running, state = running[~settled], state.compress(~settled, axis=1)
            if not len(running):
                return final
            clamp = Clamp(signs.take(running, axis=1), genes, thresholds, settings)
        clamped, scale = clamp(*space.view(state))
    final[:, running] = space.diffuse(clamped, scale, state, shares[:, running])
    return final


def _squares(columns: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", columns, columns)


def _ratio(numerator: np.ndarray | float, denominator: np.ndarray) -> np.ndarray:
    """0 where the denominator is 0: a bag with nothing in it stays empty."""
    return (numerator / np.where(denominator > 0, denominator, np.inf)).astype(np.float32)
