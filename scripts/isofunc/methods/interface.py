"""What a method is. Folds, metrics, calibration and calls are written once, in `isofunc.evaluation`."""

from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

import numpy as np
import pandas as pd

from isofunc.evaluation.folds import Folds
from isofunc.ontology.labels import Labels

Setting = TypeVar("Setting")


@dataclass(frozen=True)
class Tuning(Generic[Setting]):
    settings: list[Setting]  # one per outer fold, then the final model's
    table: pd.DataFrame  # the final model's search: `term`, the method's own columns, `auc`, `chosen`


class Method(Protocol[Setting]):
    """A term's result never depends on which other terms are in the block."""

    absolute_scores: bool  # whether a score means the same however many genes were trained on

    def tune(self, labels: Labels, folds: Folds) -> Tuning[Setting]:
        """Choose settings over `folds.inner_fits()`. Setting i owes nothing to the labels of fold i."""
        ...

    def score(self, labels: Labels, setting: Setting, genes: np.ndarray) -> np.ndarray:
        """Train on `labels`, which may hold any of the tuned terms, and score the genes in a mask.

        Returns finite float32 of shape (terms, isoforms of those genes). Higher means likelier.
        """
        ...

    def inherits(self, scores: np.ndarray) -> np.ndarray:
        """From final scores (terms, all isoforms): which isoforms would carry a term that their gene has."""
        ...
