"""Log expression with its gaps filled. No label is used, so the folds cannot leak through it."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

COMPONENTS = 8  # of each study, as predictors of the others
ROUNDS = 6
RIDGE = 1.0


def imputed_logs(
    studies: Mapping[str, pd.DataFrame], has_siblings: np.ndarray | None = None
) -> dict[str, np.ndarray]:
    """Each study's log2(x + 1), (isoforms, samples) float32, with no NaN.

    An isoform that a study lacks is predicted by ridge regression from the other studies' leading components,
    fitted on the isoforms that it has. Studies take turns, since the predictors have gaps of their own.
    `has_siblings` (isoforms,) helps, because studies differ in how they share a gene's reads among isoforms.
    An isoform that no study measured gets zero, so that it never looks better expressed than its siblings.
    """
    logs = {name: _fill_cells(np.log2(table.to_numpy(np.float32) + 1)) for name, table in studies.items()}
    measured = {name: ~np.isnan(values[:, 0]) for name, values in logs.items()}
    level = mean_log_expression(studies)
    anywhere = np.any(list(measured.values()), axis=0)
    for name, values in logs.items():
        values[~measured[name]] = level[~measured[name], None]
    gaps = {
        name: anywhere & ~rows for name, rows in measured.items() if (anywhere & ~rows).any() and rows.any()
    }
    if not gaps:
        return logs
    axes = {name: principal_axes(values[measured[name]])[0][:, :COMPONENTS] for name, values in logs.items()}
    scores = {name: values @ axes[name] for name, values in logs.items()}
    by_gene = [] if has_siblings is None else [has_siblings, has_siblings * level]
    for _ in range(ROUNDS if len(gaps) > 1 else 1):
        for name, missing in gaps.items():
            predictors = np.column_stack([*by_gene, *(scores[other] for other in scores if other != name)])
            logs[name][missing] = _predict(predictors, logs[name], measured[name], missing)
            scores[name] = logs[name] @ axes[name]
    return logs


def mean_log_expression(studies: Mapping[str, pd.DataFrame]) -> np.ndarray:
    """Each isoform's mean log2(x + 1) over the samples that measured it, and zero if none did."""
    total = count = np.zeros(1)
    for table in studies.values():
        logs = np.log2(table.to_numpy(float) + 1)
        total, count = total + np.nansum(logs, axis=1), count + (~np.isnan(logs)).sum(axis=1)
    return total / np.maximum(count, 1)


def principal_axes(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The axes (samples, components) of rows that are isoforms, and their variances, the largest first."""
    centred = values - values.mean(axis=0, dtype=float) if len(values) else values
    variances, axes = np.linalg.eigh(centred.T @ centred / max(len(values) - 1, 1))
    axes = axes[:, ::-1]
    signs = np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])  # the same on every machine
    return axes * signs, np.maximum(variances[::-1], 0)


def _fill_cells(logs: np.ndarray) -> np.ndarray:
    """Give an isoform that only some samples lack its mean over the others."""
    missing = np.isnan(logs)
    partly = missing.any(axis=1) & ~missing.all(axis=1)
    logs[partly] = np.where(missing[partly], np.nanmean(logs[partly], axis=1, keepdims=True), logs[partly])
    return logs


def _predict(predictors: np.ndarray, values: np.ndarray, known: np.ndarray, asked: np.ndarray) -> np.ndarray:
    centre = predictors[known].mean(axis=0)
    seen, targets = predictors[known] - centre, values[known]
    weights = np.linalg.solve(seen.T @ seen + RIDGE * np.eye(len(centre)), seen.T @ targets)
    return np.clip((predictors[asked] - centre) @ weights + targets.mean(axis=0), 0, targets.max())
