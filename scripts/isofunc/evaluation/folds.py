"""One partition of the genes, shared by all terms and methods."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from isofunc.formats.results import read_result


@dataclass(frozen=True)
class InnerFit:
    """A training set of the inner loop, and the choices that it informs."""

    hidden: np.ndarray  # (genes,) mask of the genes whose labels are withheld
    serves: tuple[tuple[int, int], ...]  # (outer model, the hidden fold on which that model validates)


@dataclass(frozen=True)
class Folds:
    """Outer model i is tested on fold i. Outer model `count` is the final one, and hides nothing."""

    fold_of: np.ndarray  # (genes,)
    count: int

    @classmethod
    def draw(cls, groups: np.ndarray, count: int, seed: int, repeat: int) -> "Folds":
        """Deal whole groups of genes to the emptiest fold, largest first. No label is looked at."""
        _, group_of, sizes = np.unique(groups, return_inverse=True, return_counts=True)
        shuffled = np.random.default_rng([seed, repeat]).permutation(len(sizes))
        fold_of_group, filled = np.empty(len(sizes), int), np.zeros(count, int)
        for group in shuffled[np.argsort(-sizes[shuffled], kind="stable")]:
            fold_of_group[group] = fold = filled.argmin()
            filled[fold] += sizes[group]
        return cls(fold_of_group[group_of], count)

    @classmethod
    def load(cls, path: str) -> "Folds":
        fold_of = read_result(path)["fold"].to_numpy()
        return cls(fold_of, fold_of.max() + 1)

    def genes(self, fold: int) -> np.ndarray:
        """(genes,) mask of one fold; empty for the final model."""
        return self.fold_of == fold

    def inner_fits(self) -> Iterator[InnerFit]:
        """Every training set that tuning needs. One that hides folds i and j serves both outer models."""
        for i, j in combinations(range(self.count), 2):
            yield InnerFit(self.genes(i) | self.genes(j), ((i, j), (j, i)))
        for fold in range(self.count):
            yield InnerFit(self.genes(fold), ((self.count, fold),))

    def neighbour_fits(self) -> Iterator[InnerFit]:
        """Only those that hide two neighbouring folds: enough for what is learned from many terms pooled."""
        for i in range(self.count):
            j = (i + 1) % self.count
            yield InnerFit(self.genes(i) | self.genes(j), ((i, j), (j, i)))
