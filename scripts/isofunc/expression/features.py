"""Expression as features: the logarithm, with the IsoResolve paper's optional preparation."""

import logging
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from isofunc.errors import InputError
from isofunc.expression.imputation import imputed_logs, mean_log_expression, principal_axes

__all__ = ["detected", "imputed_logs", "log_features", "mean_log_expression"]

logger = logging.getLogger(__name__)


def log_features(
    studies: Mapping[str, pd.DataFrame],
    settings: Mapping[str, Any] | None = None,
    has_siblings: np.ndarray | None = None,
) -> np.ndarray:
    """The features (isoforms, samples or components) float64, by the settings under `expression.features`.

    The paper removes seldom detected isoforms. Here every isoform gets a score, so they count as silent.
    """
    settings = settings or {}
    if not studies:
        raise InputError(
            "No sample is left to learn from. expression/samples.tsv tells why each was left out."
        )
    kept = detected(studies, settings)
    logger.info("%d of %d isoforms count as detected.", kept.sum(), len(kept))
    if not kept.any():
        raise InputError(
            "No isoform counts as detected. Lower expression.features.detected_share or detected_above."
        )
    blocks = []
    for name, logs in imputed_logs(studies, has_siblings).items():
        logs[~kept] = 0
        if share := settings.get("pca_variance"):
            axes, variances = principal_axes(logs[kept])
            count = np.searchsorted(variances.cumsum(), share * variances.sum()) + 1
            logs = (logs - logs[kept].mean(axis=0, dtype=float)) @ axes[:, :count]
        logger.info("%s gives %d features.", name, logs.shape[1])
        blocks.append(logs)
    return np.hstack(blocks, dtype=float)


def detected(studies: Mapping[str, pd.DataFrame], settings: Mapping[str, Any]) -> np.ndarray:
    """Which isoforms are above the level in enough of the samples that measured them."""
    share, level = settings.get("detected_share") or 0, settings.get("detected_above") or 0
    above = np.array([(table.to_numpy() > level).sum(axis=1) for table in studies.values()])
    measured = np.array([table.notna().to_numpy().sum(axis=1) for table in studies.values()])
    if settings.get("detected_in") != "any_study":
        above, measured = above.sum(axis=0, keepdims=True), measured.sum(axis=0, keepdims=True)
    return (above >= share * np.maximum(measured, 1)).any(axis=0)
