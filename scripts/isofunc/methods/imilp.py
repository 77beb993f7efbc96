"""iMILP: multiple-instance label propagation on co-expression networks.

After Li et al. 2014 (Nucleic Acids Res. 42:e39). docs/methods/imilp.md lists the departures from it.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from isofunc.bags import Bags
from isofunc.errors import InputError
from isofunc.evaluation.folds import Folds
from isofunc.expression.networks import Network, Operator
from isofunc.methods.imilp_propagation import (
    Eigenvectors,
    Space,
    WholeNetworks,
    converge,
    demotion_thresholds,
)
from isofunc.methods.imilp_selection import Search, Selection, Subset
from isofunc.methods.interface import Tuning
from isofunc.ontology.labels import Labels
from isofunc.progress import progress

Choice = dict[str, Subset]  # by term, positions in `IMilp.names`
SCORED_TOGETHER = 1000  # terms; bounds memory
SELECTED_TOGETHER = 32  # terms, with the exact operator


class IMilp:
    absolute_scores = False  # they grow with the number of labelled bags

    def __init__(self, bags: Bags, networks: Mapping[str, Network], settings: Mapping[str, Any]) -> None:
        if not networks:
            raise InputError(
                "iMILP needs a co-expression network, and no study gave one: networks/summary.tsv says why. "
                "Add samples, loosen the filter under networks, or take imilp out of methods."
            )
        self.bags, self.settings = bags, settings
        self.names, self.networks = list(networks), list(networks.values())
        self.exact_selection = settings["selection_operator"] == "exact"
        self.thresholds = demotion_thresholds(bags, settings["epsilon"])
        self.is_node = np.zeros((len(bags.isoforms), len(networks)), np.float32)
        operators, cache_bytes = [], settings["cache_mb"] * 10**6
        for index, network in enumerate(self.networks):
            self.is_node[network.nodes, index] = 1
            operators.append(Operator(network, cache_bytes))
            cache_bytes -= operators[-1].cached_bytes
        self.whole = WholeNetworks(operators, np.flatnonzero(self.is_node.any(axis=1)))

    @cached_property
    def eigenvectors(self) -> Eigenvectors:
        return Eigenvectors(self.networks, len(self.bags.isoforms))

    def tune(self, labels: Labels, folds: Folds) -> Tuning[Choice]:
        selection = Selection(self.bags, folds, len(self.networks), self.validation_scores, self.settings)
        # A subspace is cheap only on one term's labelled rows, and its products are too small to share out.
        step, threads = (SELECTED_TOGETHER, None) if self.exact_selection else (1, 1)
        choices: list[Choice] = [{} for _ in range(folds.count + 1)]
        rows = []
        with threadpool_limits(threads):
            for start in progress(range(0, len(labels.terms), step), "iMILP: choosing networks"):
                batch = slice(start, start + step)
                by_term = selection.run(self.signs(labels, batch))
                for term, searches in zip(labels.terms[batch], by_term, strict=True):
                    for choice, search in zip(choices, searches, strict=True):
                        choice[term] = search.chosen
                    rows += self._table_rows(term, searches[-1])
        return Tuning(
            choices, pd.DataFrame(rows, columns=["term", "network", "auc", "chosen", "combined_auc"])
        )

    def score(self, labels: Labels, setting: Choice, genes: np.ndarray) -> np.ndarray:
        wanted, nodes = genes[self.bags.gene_of], self.whole.rows
        scores = np.zeros((len(labels.terms), np.count_nonzero(wanted)), np.float32)
        positions = (np.cumsum(wanted) - 1)[nodes[wanted[nodes]]]
        for start in range(0, len(labels.terms), SCORED_TOGETHER):
            batch = slice(start, start + SCORED_TOGETHER)
            uses = self._uses([setting[term] for term in labels.terms[batch]])
            state = self._converge(self.whole, self.signs(labels, batch).T[nodes], uses)
            scores[batch, positions] = state[wanted[nodes]].T
        return scores

    def inherits(self, scores: np.ndarray) -> np.ndarray:
        """The isoforms that clamping would not demote."""
        return scores > self.thresholds

    def paper_de_novo(self, labels: Labels, scores: np.ndarray) -> np.ndarray:
        """Which final scores (terms, all isoforms) reach `de_novo_cut` in the normalised unlabelled bag.

        If the cut is unset, this makes no call.
        """
        if self.settings["de_novo_cut"] is None:
            return np.zeros(scores.shape, bool)
        unlabelled = scores * (self.signs(labels, slice(None)) == 0)
        cut = self.settings["de_novo_cut"] * np.linalg.norm(unlabelled, axis=1, keepdims=True)
        return (unlabelled > 0) & (unlabelled >= cut)

    def signs(self, labels: Labels, terms: slice) -> np.ndarray:
        """(terms, isoforms) 1 in a positive bag, -1 in a negative one, and 0 in the unlabelled one."""
        signs = labels.positive[terms].toarray().astype(np.int8) - labels.negative[terms].toarray()
        return signs.take(self.bags.gene_of, axis=1)

    def validation_scores(self, rows: np.ndarray, signs: np.ndarray, subsets: Sequence[Subset]) -> np.ndarray:
        """Scores (rows, columns) by the selection's operator, from the signs of the same rows.

        Each column is divided by its length over all isoforms, so that folds can be pooled.
        """
        uses = self._uses(subsets)
        used = np.flatnonzero(uses.any(axis=1))
        inside = self.is_node[rows][:, used].any(axis=1)
        space: Space = self.whole if self.exact_selection else self.eigenvectors.subspace(used, rows[inside])
        positions = np.searchsorted(space.rows, rows[inside])
        placed = np.zeros((len(space.rows), len(subsets)), np.int8)
        placed[positions] = signs[inside]
        state = self._converge(space, placed, uses)
        length = space.length(state)
        scores = np.zeros(signs.shape, np.float32)
        scores[inside] = space.view(state)[0][positions] / np.where(length > 0, length, 1)
        return scores

    def _converge(self, space: Space, signs: np.ndarray, uses: np.ndarray) -> np.ndarray:
        rows = space.rows
        # A bag holds only the nodes of its column's networks.
        signs = signs * (self.is_node[rows] @ uses.astype(np.float32) > 0)
        return converge(space, signs, uses, self.bags.gene_of[rows], self.thresholds[rows], self.settings)

    def _uses(self, subsets: Sequence[Subset]) -> np.ndarray:
        uses = np.zeros((len(self.networks), len(subsets)), bool)
        for column, subset in enumerate(subsets):
            uses[list(subset), column] = True
        return uses

    def _table_rows(self, term: str, search: Search) -> list[tuple[str, str, float, bool, float]]:
        return [
            (term, name, search.alone[index], index in search.chosen, search.auc)
            for index, name in enumerate(self.names)
        ]
