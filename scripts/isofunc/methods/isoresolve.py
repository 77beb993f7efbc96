"""IsoResolve (Li et al. 2021): a linear model learnt on genes, and adapted to their isoforms."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from isofunc.bags import Bags
from isofunc.errors import InputError
from isofunc.evaluation.folds import Folds
from isofunc.methods.interface import Tuning
from isofunc.methods.isoresolve_paths import Grams, paths
from isofunc.methods.isoresolve_validation import Validation
from isofunc.ontology.labels import Labels
from isofunc.progress import progress

MOST_FEATURES = 5000
CACHE_BYTES = 1.2e9  # for training sets, each of three square matrices


@dataclass(frozen=True)
class Training:
    """What all terms share in one training set. X holds its genes, and again those with one isoform."""

    grams: Grams
    copies: np.ndarray  # (genes,) rows of X
    example_mean: np.ndarray  # (features,) of X
    isoform_mean: np.ndarray


class IsoResolve:
    """A setting is a table of `k` and `lambda`, indexed by term."""

    absolute_scores = True

    def __init__(self, bags: Bags, features: np.ndarray, settings: Mapping[str, Any]) -> None:
        """`features` is (isoforms, features). A gene's features are the sum of its isoforms'."""
        if features.shape[1] > MOST_FEATURES:
            raise InputError(
                f"IsoResolve takes at most {MOST_FEATURES:,} features, and the samples give "
                f"{features.shape[1]:,}. Set expression.features.pca_variance to 0.9 for a per-study PCA."
            )
        self.bags, self.settings = bags, settings
        self.features = np.asarray(features, np.float64)
        self.gene_features = bags.members @ self.features
        self.penalties = np.unique(np.asarray(settings["lambdas"], float))
        # Scoring meets the training sets of tuning again.
        self._training = lru_cache(int(CACHE_BYTES / (24 * features.shape[1] ** 2)))(self._prepare)

    def tune(self, labels: Labels, folds: Folds) -> Tuning[pd.DataFrame]:
        wins, pairs = self.search(labels, folds)
        grid = pd.MultiIndex.from_product(
            [range(1, self.settings["max_k"] + 1), self.penalties], names=["k", "lambda"]
        ).to_frame(index=False)
        chosen = wins.argmax(axis=-1)  # the first of equals has the fewest components and the least penalty
        table = grid.iloc[np.tile(grid.index, len(labels.terms))].reset_index(drop=True)
        table.insert(0, "term", labels.terms.repeat(len(grid)))
        table["auc"] = (wins[-1] / np.where(pairs[-1] > 0, pairs[-1], np.nan)[:, None]).ravel()
        table["chosen"] = (chosen[-1][:, None] == np.arange(len(grid))).ravel()
        return Tuning([grid.iloc[rows].set_axis(labels.terms) for rows in chosen], table)

    def search(self, labels: Labels, folds: Folds) -> tuple[np.ndarray, np.ndarray]:
        """Held-out pairs won (models, terms, candidates) and compared (models, terms); λ varies fastest."""
        k, width = self.settings["max_k"], len(self.penalties)
        wins = np.zeros((folds.count + 1, len(labels.terms), k * width))
        pairs = np.zeros(wins.shape[:2])
        penalties = np.tile(self.penalties, (len(labels.terms), 1))
        for fit in progress(list(folds.inner_fits()), "IsoResolve: tuning"):
            training = self.training(labels.labelled & ~fit.hidden)
            basis, size = training.grams.basis, self.settings["validation_genes"]
            validations = {
                model: Validation(self.bags, self.features, basis, labels, folds.genes(fold), size)
                for model, fold in fit.serves
            }
            for term, path in enumerate(self.fit(training, labels.positive, penalties, k)):
                candidates = path.swapaxes(0, 1).astype(np.float32, order="C").reshape(k * width, -1)
                for model, validation in validations.items():
                    won, compared = validation.compare(term, candidates)
                    wins[model, term] += won
                    pairs[model, term] += compared
        return wins, pairs

    def score(self, labels: Labels, setting: pd.DataFrame, genes: np.ndarray) -> np.ndarray:
        training, own = self.training(labels.labelled), setting.loc[labels.terms]
        ks = own["k"].to_numpy()
        fits = self.fit(training, labels.positive, own[["lambda"]].to_numpy(), ks.max(initial=1))
        coefficients = np.empty((len(ks), self.features.shape[1]))
        for term, path in enumerate(fits):
            coefficients[term] = path[0, ks[term] - 1]
        centred = self.features[genes[self.bags.gene_of]] - training.isoform_mean
        return (coefficients @ training.grams.basis.T @ centred.T).astype(np.float32)

    def inherits(self, scores: np.ndarray) -> np.ndarray:
        """Isoforms within `inherit_margin` standard deviations (over all isoforms) of their gene's best."""
        margin = self.settings["inherit_margin"] * scores.std(axis=1, keepdims=True)
        return self.bags.near_best(scores, margin)

    def training(self, genes: np.ndarray) -> Training:
        return self._training(genes.tobytes())

    def _prepare(self, mask: bytes) -> Training:
        genes = np.frombuffer(mask, bool)
        copies = genes * np.where(self.bags.sizes == 1, 2, 1)
        examples = self.gene_features.repeat(copies, axis=0)
        parts = examples, self.gene_features[genes], self.features[genes[self.bags.gene_of]]
        means = [part.sum(axis=0) / max(len(part), 1) for part in parts]
        for part, mean in zip(parts, means, strict=True):
            part -= mean
        return Training(Grams.of(*parts), copies, means[0], means[2])

    def fit(
        self, training: Training, positive: sparse.csr_array, penalties: np.ndarray, k: int
    ) -> Iterator[np.ndarray]:
        """For each term and its λs (terms, λs): coefficients (λs, k, features) in `training.grams.basis`."""
        y = (positive * training.copies).tocsr()
        count = y.sum(axis=1)
        yy = count * (1 - count / max(training.copies.sum(), 1))
        xy = (y @ self.gene_features - np.outer(count, training.example_mean)) @ training.grams.basis
        width = penalties.shape[1]
        step = math.ceil(training.grams.batch / width)
        for start in range(0, len(xy), step):
            batch = slice(start, start + step)
            repeated = xy[batch].repeat(width, axis=0), yy[batch].repeat(width)
            found = paths(training.grams, *repeated, penalties[batch].ravel(), k)
            yield from found.reshape(-1, width, *found.shape[1:])
