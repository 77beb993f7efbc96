"""One co-expression network per study, as in Li et al. 2014 (Nucleic Acids Res. 42:e39).

Over a quarter of all pairs are edges, so no edge is stored. A network keeps the standardised profiles and
two scalars, from which the weights are rebuilt a strip at a time.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import linalg

from isofunc.errors import InputError
from isofunc.progress import progress

MAX_NODES = 100_000
MAX_CORRELATION = 0.9999  # keeps Fisher's z finite
STRIP_ROWS = 768
STRIP_CACHE_BYTES = 2 << 30
POWER_STEPS = 3
SUMMARY_COLUMNS = [
    "study",
    "samples",
    "isoforms",
    "passed_cv",
    "passed_level",
    "nodes",
    "edges",
    "density",
    "note",
]

# A start, and matrix[start : start + STRIP_ROWS, start:]. The strips cover half of a symmetric matrix.
Strip = tuple[int, np.ndarray]


@dataclass(frozen=True)
class Network:
    """A study that gives no network has no nodes."""

    study: str
    nodes: np.ndarray  # (nodes,) rising positions among all isoforms
    profiles: np.ndarray  # (nodes, samples) centred and of unit length, so that a product is Pearson's r
    z_mean: float
    z_sd: float
    min_weight: float
    degrees: np.ndarray  # (nodes,) sums of weights
    eigenvalues: np.ndarray  # (rank,) the operator's largest in magnitude
    eigenvectors: np.ndarray  # (nodes, rank)

    @classmethod
    def empty(cls, study: str) -> "Network":
        vector, matrix = np.empty(0, np.float32), np.empty((0, 0), np.float32)
        return cls(study, np.empty(0, int), matrix, 0.0, 1.0, 1.0, vector, vector, matrix)

    def strips(self) -> Iterator[Strip]:
        """The weights W, with an empty diagonal."""
        for start, strip in _fisher_strips(self.profiles):
            strip -= self.z_mean
            strip /= self.z_sd
            np.tanh(strip, out=strip)
            strip *= strip >= self.min_weight
            np.fill_diagonal(strip, 0)
            yield start, strip

    def save(self, path: str | Path) -> None:
        np.savez(path, **vars(self))

    @classmethod
    def load(cls, path: str | Path) -> "Network":
        with np.load(path) as stored:
            arrays = {field.name: stored[field.name] for field in fields(cls)}
        return cls(**{name: array if array.ndim else array.item() for name, array in arrays.items()})


class Operator:
    """A network's L = D^-1/2 W D^-1/2. Weights that do not fit in `cache_bytes` are rebuilt on each use."""

    def __init__(self, network: Network, cache_bytes: int = STRIP_CACHE_BYTES) -> None:
        self.network = network
        size = len(network.nodes)
        needed = 2 * size * (size + STRIP_ROWS)
        self.cached_bytes = needed if needed <= cache_bytes else 0
        self._strips: list[Strip] = []
        self._scale = np.where(network.degrees > 0, network.degrees, np.inf)[:, None] ** -0.5

    def __matmul__(self, vectors: np.ndarray) -> np.ndarray:
        """(nodes, columns) to the same."""
        if self.cached_bytes and not self._strips:
            self._strips = list(self.network.strips())
        return self._scale * _product(self._strips or self.network.strips(), self._scale * vectors)


def load_networks(paths: Iterable[str | Path]) -> dict[str, Network]:
    """By study name, sorted. Studies that gave no network are left out."""
    networks = sorted(map(Network.load, paths), key=lambda network: network.study)
    return {network.study: network for network in networks if len(network.nodes)}


def build_network(
    study: str, expression: pd.DataFrame, settings: Mapping[str, Any]
) -> tuple[Network, dict[str, Any]]:
    """From (all isoforms, samples), NaN where unmeasured: the network, and its row of the summary."""
    values = expression.to_numpy(np.float64)
    samples = values.shape[1]
    measured = np.flatnonzero(np.isfinite(values).all(axis=1) & (samples > 0))
    counts = dict.fromkeys(["passed_cv", "passed_level", "nodes", "edges", "density"], 0)
    summary: dict[str, Any] = {"study": study, "samples": samples, "isoforms": len(measured), **counts}

    def none(reason: str) -> tuple[Network, dict[str, Any]]:
        return Network.empty(study), summary | {"note": f"No network: {reason}."}

    if samples < settings["min_samples"]:
        return none(f"it needs {settings['min_samples']} samples, and the study has {samples}")
    varies, expressed = _filters(values[measured], settings)
    nodes = measured[varies & expressed]
    summary |= {"passed_cv": int(varies.sum()), "passed_level": int(expressed.sum())}
    if len(nodes) < 3:
        return none(f"it needs 3 isoforms that pass both filters, and the study has {len(nodes)}")
    if len(nodes) > MAX_NODES:
        raise InputError(
            f"Study {study!r}: {len(nodes):,} isoforms pass the network filter, and the limit is "
            f"{MAX_NODES:,}. Check that the values are TPM or FPKM, or raise networks.min_level."
        )
    profiles = _standardised(values[nodes])
    z_mean, z_sd = _fisher_moments(profiles)
    if z_sd < 1e-3:
        return none("all pairs of isoforms are equally correlated")
    network = replace(
        Network.empty(study),
        nodes=nodes,
        profiles=profiles,
        z_mean=z_mean,
        z_sd=z_sd,
        min_weight=settings["min_weight"],
    )
    edges = sum(np.count_nonzero(np.triu(strip > 0)) for _, strip in network.strips())
    if not edges:
        return none(f"no pair of isoforms reaches the weight {settings['min_weight']}")
    network = replace(network, degrees=_product(network.strips(), np.ones((len(nodes), 1), np.float32))[:, 0])
    density = 2 * edges / (len(nodes) * (len(nodes) - 1))
    summary |= {"nodes": len(nodes), "edges": int(edges), "density": float(density), "note": ""}
    return _factorised(network, settings["rank"]), summary


def _filters(values: np.ndarray, settings: Mapping[str, Any]) -> tuple[np.ndarray, np.ndarray]:
    """Which isoforms vary enough, and which are expressed enough."""
    spread = values.std(axis=1, ddof=1)
    varies = (np.ptp(values, axis=1) > 0) & (spread >= settings["min_cv"] * values.mean(axis=1))
    return varies, (values >= settings["min_level"]).sum(axis=1) >= settings["min_level_samples"]


def _standardised(values: np.ndarray) -> np.ndarray:
    centred = values - values.mean(axis=1, keepdims=True)
    return (centred / np.linalg.norm(centred, axis=1, keepdims=True)).astype(np.float32)


def _fisher_strips(profiles: np.ndarray) -> Iterator[Strip]:
    for start in range(0, len(profiles), STRIP_ROWS):
        strip = profiles[start : start + STRIP_ROWS] @ profiles[start:].T
        np.clip(strip, -MAX_CORRELATION, MAX_CORRELATION, out=strip)
        yield start, np.arctanh(strip, out=strip)


def _fisher_moments(profiles: np.ndarray) -> tuple[float, float]:
    """The mean and standard deviation of z over all pairs."""
    pairs = len(profiles) * (len(profiles) - 1) / 2
    total = squares = 0.0
    for _, strip in _fisher_strips(profiles):
        strip[np.tril_indices(len(strip))] = 0
        total += strip.sum(dtype=np.float64)
        squares += np.einsum("ij,ij", strip, strip, dtype=np.float64)
    mean = total / pairs
    return float(mean), float(np.sqrt(max(squares / pairs - mean**2, 0)))


def _product(strips: Iterable[Strip], vectors: np.ndarray) -> np.ndarray:
    """The symmetric matrix times (nodes, columns)."""
    product = np.zeros_like(vectors)
    for start, strip in strips:
        end = start + len(strip)
        product[start:end] += strip @ vectors[start:]
        product[end:] += strip[:, len(strip) :].T @ vectors[start:end]
    return product


def _factorised(network: Network, rank: int) -> Network:
    """Add the operator's leading eigenpairs, by subspace iteration from a fixed start."""
    operator, size = Operator(network), len(network.nodes)
    image = np.random.default_rng(0).standard_normal((size, min(size, rank + 32)), np.float32)
    for _ in progress(range(POWER_STEPS + 1), f"Network of {network.study}"):
        basis = linalg.qr(image, mode="economic")[0]
        image = operator @ basis
    values, vectors = linalg.eigh(basis.T @ image)
    leading = np.argsort(-np.abs(values), kind="stable")[:rank]
    return replace(network, eigenvalues=values[leading], eigenvectors=basis @ vectors[:, leading])
