"""The papers' breakdowns of held-out accuracy, and of what tuning chose."""

import numpy as np
import pandas as pd

SETTING = ["method", "protocol", "split", "subset"]
UPPER_BOUNDS = {"imilp": [10, 20, 50, 100, 200, 1000], "isoresolve": [20, 50, 100, 1000]}
MEANS = {"n_terms": ("auc", "size"), "auc": ("auc", "mean"), "auprc": ("auprc", "mean")}
NETWORK_TUNING = {"term": "str", "network": "str", "auc": "float", "chosen": "bool", "combined_auc": "float"}
GRID_TUNING = {"term": "str", "k": "int", "lambda": "float", "auc": "float", "chosen": "bool"}


def size_ranges(sizes: pd.Series, bounds: list[int]) -> pd.Series:
    names = [f"≤{bounds[0]}", *(f"{low + 1}-{high}" for low, high in zip(bounds, bounds[1:], strict=False))]
    return pd.cut(sizes, [-1, *bounds, np.inf], labels=[*names, f">{bounds[-1]}"])


def by_size(metrics: pd.DataFrame, terms: pd.DataFrame) -> pd.DataFrame:
    """Mean accuracy by branch and size. `terms` is `labels/terms.tsv`."""
    scored = metrics.dropna(subset="auc").merge(terms[["term", "aspect", "n_genes"]], on="term")
    scored = scored.astype(dict.fromkeys([*SETTING, "aspect"], "category"))
    methods = scored.groupby(["protocol", "split", "subset", "term"])["method"].transform("size")
    parts = []
    for name, rows in {"own": scored, "shared": scored[methods == metrics["method"].nunique()]}.items():
        ranges = {paper: size_ranges(rows["n_genes"], bounds) for paper, bounds in UPPER_BOUNDS.items()}
        for bins, size in ({"all": "all"} | ranges).items():
            for aspect in ("all", rows["aspect"]):
                groups = rows.assign(aspect=aspect, size=size).groupby([*SETTING, "aspect", "size"])
                parts.append(groups.agg(**MEANS).reset_index().assign(terms=name, bins=bins))
    order = [*SETTING, "terms", "aspect", "bins"]
    table = pd.concat(parts).astype(dict.fromkeys([*order, "size"], "str"))
    return table.sort_values(order, kind="stable", ignore_index=True)[[*order, "size", *MEANS]]


def by_split(repeats: pd.DataFrame) -> pd.DataFrame:
    """Mean and spread over the repeats of `evaluation/repeats.tsv`, and what paralog folds change."""
    setting = ["method", "protocol", "subset"]
    spread = {"": "mean", "_sd": "std", "_min": "min", "_max": "max"}
    figures = {
        metric + suffix: (metric, how) for metric in ("auc", "auprc") for suffix, how in spread.items()
    }
    table = repeats.groupby([*setting, "split"]).agg(repeats=("repeat", "size"), **figures).reset_index()
    random = table[setting].merge(table[table["split"] == "genes"], how="left")
    for metric in ("auc", "auprc"):
        table[f"{metric}_change"] = (table[metric] - random[metric]).where(table["split"] != "genes")
    return table


def network_accuracy(tuning: pd.DataFrame, nested: pd.Series) -> pd.DataFrame:
    """Each network beside the combination. `nested` is iMILP's held-out AUC, indexed by term."""
    tuning = _typed(tuning, NETWORK_TUNING)
    single = tuning.pivot(index="term", columns="network", values="auc")
    combined = pd.DataFrame({"selected": tuning.groupby("term")["combined_auc"].first()})
    combined["nested"] = nested.reindex(combined.index)
    common = single.notna().all(axis=1) & combined.notna().all(axis=1)
    chosen = tuning.groupby("network")["chosen"].sum()
    networks = pd.DataFrame({"kind": "single", "auc": single[common].mean(), "times_chosen": chosen})
    both = pd.DataFrame({"network": "", "kind": combined.columns, "auc": combined[common].mean()})
    table = pd.concat([networks.rename_axis("network").reset_index(), both if len(tuning) else None])
    table.insert(2, "n_terms", common.sum())
    return table.assign(share_chosen=table["times_chosen"] / len(single)).reset_index(drop=True)


def networks_per_term(tuning: pd.DataFrame) -> pd.DataFrame:
    counts = _typed(tuning, NETWORK_TUNING).groupby("term")["chosen"].sum().value_counts().sort_index()
    return pd.DataFrame({"n_networks": counts.index, "n_terms": counts.to_numpy()})


def tuning_surface(tuning: pd.DataFrame) -> pd.DataFrame:
    grid = _typed(tuning, GRID_TUNING).groupby(["k", "lambda"])
    return grid.agg(
        n_terms=("auc", "count"), auc=("auc", "mean"), times_chosen=("chosen", "sum")
    ).reset_index()


def _typed(table: pd.DataFrame, types: dict[str, str]) -> pd.DataFrame:
    """The table of a method that was not run has no columns."""
    return table.reindex(columns=list(types)).astype(types)
