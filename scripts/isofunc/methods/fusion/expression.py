"""What expression says about genes, and about the isoforms within each."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from isofunc.bags import Bags
from isofunc.expression.imputation import imputed_logs
from isofunc.methods.fusion.scaling import leading_axes, standard, weighted

MOST_AXES = 160  # keeps the cost of the kernel flat in the number of samples
QUIET = 0.5  # added to a profile's spread, so that noise in a flat profile is not blown up into a shape


@dataclass(frozen=True)
class Expression:
    profile: np.ndarray  # (genes, features) shape, level and spread in each study
    gene_shape: np.ndarray  # (genes, axes) where the gene is expressed
    isoform_shape: np.ndarray  # (isoforms, axes) on the same axes
    peak_share: np.ndarray  # (isoforms,) of the gene's expression, in the study where it is largest
    peak_level: np.ndarray  # (isoforms,) log(x + 1) in the sample where it is highest

    @classmethod
    def of(cls, studies: Mapping[str, pd.DataFrame], bags: Bags) -> "Expression":
        genes, isoforms, peaks = [], [], []
        for table, logs in zip(
            studies.values(), imputed_logs(studies, bags.has_siblings).values(), strict=True
        ):
            # A quantifier gives a gene's reads to the isoforms it knows: imputed ones would count twice.
            measured = bags.members @ table.notna().to_numpy(np.float32) > 0
            values = table.fillna(0).to_numpy()
            totals = np.where(measured, bags.members @ values, bags.members @ (2**logs - 1))
            genes.append(np.log2(totals + 1, dtype=float))
            isoforms.append(logs)
            peaks.append(values.max(axis=1))
        gene_shape, isoform_shape = _shapes(genes), _shapes(isoforms)
        axes = leading_axes(gene_shape, MOST_AXES)
        gene_shape, isoform_shape = gene_shape @ axes, isoform_shape @ axes
        level = standard(np.column_stack([logs.mean(axis=1) for logs in genes]))
        spread = standard(np.column_stack([logs.std(axis=1) for logs in genes]))
        profile = np.hstack([weighted(gene_shape, 1), weighted(level, 0.6), weighted(spread, 0.3)])
        return cls(
            profile, gene_shape, isoform_shape, _peak_share(studies, bags), np.log1p(np.max(peaks, axis=0))
        )


def _shapes(studies: list[np.ndarray]) -> np.ndarray:
    return np.hstack(
        [(x - x.mean(axis=1, keepdims=True)) / (x.std(axis=1, keepdims=True) + QUIET) for x in studies]
    )


def _peak_share(studies: Mapping[str, pd.DataFrame], bags: Bags) -> np.ndarray:
    """Where a gene is silent its isoforms share equally, as does an isoform that no study measured."""
    means = np.column_stack([table.mean(axis=1).to_numpy(float) for table in studies.values()])
    totals, siblings = (bags.members @ np.nan_to_num(means))[bags.gene_of], bags.sizes[bags.gene_of]
    peak = np.fmax.reduce((means + 0.1) / (totals + 0.1 * siblings[:, None]), axis=1)
    return np.where(np.isnan(peak), 1 / siblings, peak)
