"""Tissue specificity of isoforms, and whether it goes with functional divergence (Li et al. 2014)."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import mannwhitneyu

from isofunc.errors import InputError
from isofunc.formats.tables import read_table
from isofunc.reference.ids import examples

MIN_EXPRESSION = 1
SPECIFICITY = ["isoform_id", "gene_id", "symbol", "tau", "top_tissue", "top_expression"]
TEST = ["aspect", "cut", "n_low", "n_high", "median_low", "median_high", "statistic", "p_value"]


def by_tissue(study: pd.DataFrame, path: str | Path) -> pd.DataFrame:
    """The mean of each tissue's samples, by a table of `sample` and `tissue`."""
    table = read_table(path, ["sample", "tissue"])
    spelling = table["tissue"].str.normalize("NFKC").str.casefold().str.rstrip(".")
    table = table.assign(tissue=table["tissue"].groupby(spelling).transform("first")).drop_duplicates()
    for line, sample in (
        table["sample"][table["sample"].duplicated() | (table["tissue"] == "")].head(1).items()
    ):
        raise InputError(f"{path}, line {line}: give the sample {sample!r} exactly one tissue.")
    kept = table[table["sample"].isin(study.columns)]
    if kept["tissue"].nunique() < 2:
        raise InputError(
            f"{path}: it must give the samples of analysis.tissue_study at least two tissues. "
            f"It has the samples {examples(table['sample'])}; the study has {examples(study.columns)}."
        )
    return pd.DataFrame(
        {tissue: study[samples].mean(axis=1) for tissue, samples in kept.groupby("tissue")["sample"]}
    )


def tissue_specificity(expression: pd.DataFrame, isoforms: pd.DataFrame) -> pd.DataFrame:
    """Yanai's tau from (isoforms, tissues) TPM or FPKM, which is NaN where not measured."""
    if expression.shape[1] < 2:
        return pd.DataFrame(columns=SPECIFICITY).astype({"gene_id": "str", "tau": "float"})
    tissues = expression.count(axis=1)
    kept = ((expression.max(axis=1) >= MIN_EXPRESSION) & (tissues > 1)).to_numpy()
    expression, tissues = expression[kept], tissues[kept]
    logs = np.log2(expression + 1)
    tau = (tissues - logs.sum(axis=1) / logs.max(axis=1)) / (tissues - 1)
    return isoforms[kept].assign(
        tau=tau.to_numpy(float).clip(0, 1),
        top_tissue=expression.idxmax(axis=1).to_numpy(),
        top_expression=expression.max(axis=1).to_numpy(),
    )[SPECIFICITY]


def tissue_diversity(divergence: pd.DataFrame, specificity: pd.DataFrame) -> pd.DataFrame:
    """Two-isoform genes, with the difference of their taus and their half of the branch's divergences."""
    taus = specificity.groupby("gene_id")["tau"].agg(["size", "min", "max"])
    diversity = (taus["max"] - taus["min"])[taus["size"] == 2].rename("tissue_diversity")
    table = divergence[divergence["n_isoforms"] == 2].join(diversity, on="gene_id", how="inner")
    high = table["divergence"] > table.groupby("aspect")["divergence"].transform("median")
    columns = ["aspect", "gene_id", "symbol", "divergence", "tissue_diversity"]
    return table[columns].assign(group=np.where(high, "high", "low"))


def tissue_test(diversity: pd.DataFrame) -> pd.DataFrame:
    """Per branch, the one-sided Wilcoxon rank-sum test that the high group has the more diverse tissues."""
    rows = []
    for aspect, genes in diversity.groupby("aspect"):
        low, high = (genes["tissue_diversity"][genes["group"] == group] for group in ("low", "high"))
        test = mannwhitneyu(high, low, alternative="greater") if len(high) else (np.nan, np.nan)
        rows.append(
            [aspect, genes["divergence"].median(), len(low), len(high), low.median(), high.median(), *test]
        )
    return pd.DataFrame(rows, columns=TEST)
