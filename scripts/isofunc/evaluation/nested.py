"""Nested cross-validation of any method, and its final model."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from isofunc.bags import Bags
from isofunc.evaluation.calibration import CLUES, examples
from isofunc.evaluation.folds import Folds
from isofunc.methods.interface import Method
from isofunc.ontology.labels import Labels
from isofunc.progress import progress
from isofunc.sampling import uniform_draws


def held_out_scores(
    method: Method, settings: Sequence[Any], bags: Bags, labels: Labels, folds: Folds
) -> np.ndarray:
    """(terms, isoforms): each labelled gene as scored by the model that never saw its fold; else NaN."""
    scores = np.full((len(labels.terms), len(bags.isoforms)), np.nan, np.float32)
    for fold in progress(range(folds.count), "outer folds"):
        test = folds.genes(fold) & labels.labelled
        if test.any() and len(labels.terms):
            scores[:, test[bags.gene_of]] = method.score(labels.hide(test), settings[fold], test)
    return scores


def calibration_examples(
    method: Method,
    settings: Sequence[Any],
    held_out: np.ndarray,
    bags: Bags,
    labels: Labels,
    folds: Folds,
    seed: int,
) -> pd.DataFrame:
    """What each `model` is calibrated on: scores of genes that were held out inside its own training folds.

    For the final model those are the outer loop's, `held_out`.
    """
    if not len(labels.terms):
        return pd.DataFrame(columns=[*CLUES, "term", "annotated", "weight", "model"])
    draws, annotated = uniform_draws(labels.terms, len(bags.genes), seed), labels.positive.toarray()
    samples = []

    def add(model: int, scores: np.ndarray, training: Labels, test: np.ndarray) -> None:
        if test.any():
            sample = examples(bags.take(test).best(scores), training, annotated[:, test], draws[:, test])
            samples.append(sample.assign(model=model))

    for inner in progress(list(folds.neighbour_fits()), "calibration"):
        training = labels.hide(inner.hidden)
        for model, fold in inner.serves:
            test = folds.genes(fold) & labels.labelled
            add(model, method.score(training, settings[model], test), training, test)
    for fold in range(folds.count):
        test = folds.genes(fold) & labels.labelled
        add(folds.count, held_out[:, test[bags.gene_of]], labels.hide(test), test)
    table = pd.concat(samples, ignore_index=True)
    return table if method.absolute_scores else table.assign(score=0.0)  # a constant clue gets no slope
