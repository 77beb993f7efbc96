"""Per-term metrics of all methods and partitions, summarised."""

import pandas as pd

BASELINES = ("isoform_count", "mean_expression")
VIEW = ["method", "protocol", "split", "subset"]
SPREAD = {"auc_sd": ("auc", "std"), "auprc_sd": ("auprc", "std")}
MEANS = {"auc": ("auc", "mean"), "auprc": ("auprc", "mean")}


def over_repeats(metrics: pd.DataFrame) -> pd.DataFrame:
    """Each term's mean and standard deviation over the repeats."""
    return metrics.groupby([*VIEW, "term", "n_positive", "n_negative"], as_index=False).agg(**MEANS, **SPREAD)


def over_terms(metrics: pd.DataFrame) -> pd.DataFrame:
    """Each repeat's mean over the terms."""
    return metrics.groupby([*VIEW, "repeat"], as_index=False).agg(n_terms=("term", "size"), **MEANS)


def summary(metrics: pd.DataFrame) -> pd.DataFrame:
    """Means over each method's own terms, and over the terms that all methods share."""
    methods = metrics.groupby([*VIEW[1:], "term"])["method"].transform("nunique")
    scopes = {"own": metrics, "shared": metrics[methods == metrics["method"].nunique()]}
    repeats = pd.concat([over_terms(rows).assign(terms=scope) for scope, rows in scopes.items()])
    return repeats.groupby([*VIEW, "terms", "n_terms"], as_index=False).agg(**MEANS, **SPREAD)


def term_accuracy(metrics: pd.DataFrame, terms: pd.Series, method: str, split: str) -> pd.DataFrame:
    """A method's accuracy on genes beside the best baseline's, which is never taken below chance."""
    rows = metrics[
        (metrics["protocol"] == "genes") & (metrics["subset"] == "all") & (metrics["split"] == split)
    ]
    means = rows.groupby(["term", "method"], as_index=False).agg(**MEANS).set_index("term")
    own = means.loc[means["method"] == method, list(MEANS)]
    best = means[means["method"].isin(BASELINES)].groupby("term")[list(MEANS)].max()
    best = best.clip(lower=pd.Series({"auc": 0.5, "auprc": 0.1}), axis=1)
    table = pd.DataFrame({"method": method, "term": terms}).join(
        own.join(best.add_prefix("baseline_")), on="term"
    )
    beats = (table["auc"] > table["baseline_auc"]) & (table["auprc"] > table["baseline_auprc"])
    return table.assign(beats_baselines=beats)
