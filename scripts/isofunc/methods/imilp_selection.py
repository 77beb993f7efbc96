"""iMILP's greedy choice of networks, for every outer model of a few terms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from isofunc.bags import Bags
from isofunc.evaluation.folds import Folds

Subset = tuple[int, ...]  # rising positions among the networks
# From `rows`, `signs` (rows, columns) and a subset for each column, to scores (rows, columns) on one scale.
Propagate = Callable[[np.ndarray, np.ndarray, Sequence[Subset]], np.ndarray]


@dataclass
class Search:
    """One term's search for one outer model."""

    term: int
    positives: np.ndarray  # the rows on which it validates
    negatives: np.ndarray
    fit_of: np.ndarray  # (rows,) the inner fit that scores each row for this model
    fits: list[int]
    alone: np.ndarray  # (networks,) AUC of each by itself
    chosen: Subset = ()
    auc: float = np.nan


class Selection:
    """Cross-validation over the inner fits, on the isoforms that some of the terms label."""

    def __init__(
        self, bags: Bags, folds: Folds, networks: int, propagate: Propagate, settings: Mapping[str, Any]
    ) -> None:
        self.networks, self.propagate, self.least = networks, propagate, settings["min_validation"]
        inner = list(folds.inner_fits())
        self.visible = ~np.stack([fit.hidden for fit in inner], axis=1)[bags.gene_of]
        self.fold_of = folds.fold_of[bags.gene_of]
        self.fit_of = np.full((folds.count + 1, folds.count), -1)
        for index, fit in enumerate(inner):
            for model, fold in fit.serves:
                self.fit_of[model, fold] = index
        self.may_be_positive = ~bags.has_siblings
        self.may_be_negative = self.may_be_positive | (settings["selection_subset"] == "all")

    def run(self, signs: np.ndarray) -> list[list[Search]]:
        """From the labels (terms, isoforms), each term's finished search for each outer model."""
        rows = np.flatnonzero(signs.any(axis=0))
        signs = signs[:, rows]
        by_term = [
            [self._start(term, model, rows, signs[term]) for model in range(len(self.fit_of))]
            for term in range(len(signs))
        ]
        searches = [search for searches in by_term for search in searches]
        running = [one for one in searches if min(len(one.positives), len(one.negatives)) >= self.least]
        # The final model's AUCs are reported even where they rest on too little to choose by.
        finals = [
            last for *_, last in by_term if 0 < min(len(last.positives), len(last.negatives)) < self.least
        ]
        everything = tuple(range(self.networks))
        for search in searches:
            search.chosen = everything
        for search, auc in zip(
            finals, self._aucs(rows, signs, finals, [everything] * len(finals)), strict=True
        ):
            search.auc = auc
        ranked = running + finals
        for network in everything:
            aucs = self._aucs(rows, signs, ranked, [(network,)] * len(ranked))
            for search, auc in zip(ranked, aucs, strict=True):
                search.alone[network] = auc
        for search in running:
            search.chosen, search.auc = _best(search, 1), search.alone.max()
        for size in range(2, self.networks + 1):
            aucs = self._aucs(rows, signs, running, [_best(search, size) for search in running])
            improved = [(search, auc) for search, auc in zip(running, aucs, strict=True) if auc > search.auc]
            for search, auc in improved:
                search.chosen, search.auc = _best(search, size), auc
            running = [search for search, _ in improved]
        return by_term

    def _start(self, term: int, model: int, rows: np.ndarray, signs: np.ndarray) -> Search:
        fit_of = self.fit_of[model, self.fold_of[rows]]
        positives = np.flatnonzero((signs > 0) & (fit_of >= 0) & self.may_be_positive[rows])
        negatives = np.flatnonzero((signs < 0) & (fit_of >= 0) & self.may_be_negative[rows])
        fits = [fit for fit in self.fit_of[model].tolist() if fit >= 0]
        return Search(term, positives, negatives, fit_of, fits, np.full(self.networks, np.nan))

    def _aucs(
        self, rows: np.ndarray, signs: np.ndarray, searches: Sequence[Search], subsets: Sequence[Subset]
    ) -> list[float]:
        """The AUC of each search with its subset, over its pooled validation folds."""
        if not searches:
            return []
        columns: dict[tuple[int, int, Subset], int] = {}  # a fit that two models need is run once
        column_of = np.zeros((len(searches), self.visible.shape[1]), int)
        for index, (search, subset) in enumerate(zip(searches, subsets, strict=True)):
            for fit in search.fits:
                column_of[index, fit] = columns.setdefault((search.term, fit, subset), len(columns))
        terms, fits, used = zip(*columns, strict=True)
        scores = self.propagate(rows, signs[list(terms)].T * self.visible[rows].take(fits, axis=1), used)
        return [
            _auc(*(scores[held, column[one.fit_of[held]]] for held in (one.positives, one.negatives)))
            for one, column in zip(searches, column_of, strict=True)
        ]


def _best(search: Search, size: int) -> Subset:
    return tuple(sorted(np.argsort(-search.alone, kind="stable")[:size].tolist()))


def _auc(positives: np.ndarray, negatives: np.ndarray) -> float:
    """From counts of pairs, so that equal rankings give exactly equal values."""
    negatives = np.sort(negatives)
    halves = (
        negatives.searchsorted(positives, "left").sum() + negatives.searchsorted(positives, "right").sum()
    )
    return float(halves / (2 * len(positives) * len(negatives)))
