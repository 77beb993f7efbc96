"""Figures of how well the methods do."""

import itertools

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from isofunc.report import charts
from isofunc.report.findings import FEWEST_PAIRS
from isofunc.report.run import ALL_GENES, ASPECTS, BASELINES, SIBLINGS, Run, display, own_test

CHANCE = {"auc": 0.5, "auprc": 0.1}
PAIRS = {
    "all": "All curated pairs",
    "minor": "A minor isoform has the function",
    "not": "A sibling is known to lack it",
}


def on_shared_terms(run: Run, test: tuple[str, str]) -> pd.DataFrame:
    """Mean accuracy, with a row for each method and baseline."""
    rows = run.tested("evaluation/summary", test).query("terms == 'shared'")
    return rows.set_index("method").reindex(run.methods + BASELINES)


def accuracy(run: Run) -> Figure:
    figure, axes = charts.panels(
        4, width=charts.WHOLE, height=charts.height_for(len(run.methods) + 2), sharey=True
    )
    tests = {"All genes": ALL_GENES, "Sibling terms": SIBLINGS}
    cases = [(name, test, metric) for name, test in tests.items() for metric in CHANCE]
    for panel, (name, test, metric) in zip(axes, cases, strict=True):
        values = on_shared_terms(run, test)[metric]
        charts.method_bars(panel, values, CHANCE[metric], title=f"{name}: {metric.upper()}")
    return figure


def confound(run: Run) -> Figure:
    figure, axes = charts.panels(2, height=charts.height_for(len(run.methods) + 2), sharey=True)
    tests = {"AUC, as in the paper": ("siblings", "all"), "AUC, one-isoform genes": SIBLINGS}
    for panel, (title, test) in zip(axes, tests.items(), strict=True):
        charts.method_bars(panel, on_shared_terms(run, test)["auc"], CHANCE["auc"], title=title)
    return figure


def spread(run: Run) -> Figure | None:
    aucs = run.tested("metrics", ALL_GENES).dropna(subset="auc").groupby("method")["auc"]
    methods = [method for method in run.methods + BASELINES if method in aucs.groups]
    if not methods:
        return None
    figure, (axes,) = charts.panels(height=charts.height_for(len(methods)))
    charts.boxes(axes, list(map(aucs.get_group, methods)), list(map(charts.colour, methods)), "horizontal")
    charts.name_rows(axes, map(display, methods))
    charts.chance_line(axes, CHANCE["auc"])
    axes.set(xlabel="AUC of a term, all genes", xlim=(0, 1.01))
    return figure


def calibration(run: Run) -> Figure | None:
    bins = run["evaluation/calibration"]
    if bins.empty:
        return None
    figure, (axes,) = charts.panels(height=3.8)
    axes.plot([0, 1], [0, 1], ":", color=charts.QUIET, linewidth=1)
    for method in run.methods:
        rows, colour = bins[bins["method"] == method], charts.colour(method)
        solid, columns = rows[rows["pairs"] >= FEWEST_PAIRS], ["mean_probability", "share_annotated"]
        axes.plot(*rows[columns].to_numpy().T, "o", color=colour, markerfacecolor="white")
        axes.plot(*solid[columns].to_numpy().T, "o-", color=colour, label=display(method))
    axes.set(xlabel="Probability given", ylabel="Share that is annotated")
    axes.legend(loc="upper left")
    return figure


def right_isoform(run: Run) -> Figure | None:
    ranking = run["evaluation/isoform_ranking"]
    if ranking.empty:
        return None
    methods = [
        name for name in [*run.methods, "most_expressed", "most_domains"] if name in set(ranking["method"])
    ]
    kinds = [kind for kind in PAIRS if kind in set(ranking["pairs"])]
    figure, axes = charts.panels(
        len(kinds), width=charts.WHOLE, height=charts.height_for(len(methods)) + 0.4, sharey=True
    )
    for panel, kind in zip(axes, kinds, strict=True):
        rows = ranking[ranking["pairs"] == kind].set_index("method").reindex(methods)
        for place, (method, row) in enumerate(rows.iterrows()):
            colour = charts.colour(method)
            panel.plot([row["wins_low"], row["wins_high"]], [place, place], color=colour, linewidth=2)
            panel.plot(row["wins"], place, "o", color=colour, markersize=7)
        charts.name_rows(panel, map(display, methods))
        charts.chance_line(panel, 0.5)
        title = f"{PAIRS[kind]} ({rows['n_pairs'].max():,.0f} pairs)"
        panel.set(title=title, xlim=(-0.03, 1.03), xlabel="Share of comparisons won")
    return figure


def skipped(run: Run) -> Figure | None:
    """What became of each method's terms."""
    verdicts = run["evaluation/terms"]
    left_out = run["evaluation/skipped_terms"]["method"].value_counts().reindex(run.methods, fill_value=0)
    beating = verdicts.groupby("method")["beats_baselines"].sum().reindex(run.methods, fill_value=0)
    counts = {
        "Beat the baselines": beating,
        "Do not": len(run.terms) - beating - left_out,
        "Skipped": left_out,
    }
    figure, axes = charts.panels(3, height=charts.height_for(len(run.methods)), sharey=True)
    colours = [charts.colour(method) for method in run.methods]
    for panel, (title, values) in zip(axes, counts.items(), strict=True):
        charts.bars(
            panel, values.rename(index=display), colours=colours, title=title, xlim=(0, 1.4 * len(run.terms))
        )
    return figure


def by_size(run: Run) -> Figure | None:
    """The iMILP paper's breakdown, under the test that the lead is judged by."""
    rows = run.tested("analysis/accuracy_by_size", own_test(run.lead))
    return _by_branch(run, {"AUC": rows.query("bins == 'imilp'")})


def by_isoform_count(run: Run) -> Figure | None:
    """The IsoResolve paper's breakdown."""
    subsets = {"AUC, one isoform": "single", "AUC, several isoforms": "multi"}
    rows = {
        name: run.tested("analysis/accuracy_by_size", ("genes", subset)) for name, subset in subsets.items()
    }
    return _by_branch(run, {name: table.query("bins == 'isoresolve'") for name, table in rows.items()})


def splits(run: Run) -> Figure | None:
    protocol, subset = own_test(run.lead)
    rows = run["analysis/splits"]
    rows = rows[(rows["protocol"] == protocol) & (rows["subset"] == subset)]
    if rows.empty:
        return None
    methods = run.methods + BASELINES
    figure, axes = charts.panels(2, height=charts.height_for(len(methods)) + 0.6, sharey=True)
    styles = {
        "genes": ("Random folds", charts.ACCENT, "o", -0.15),
        "paralogs": ("Paralogs together", charts.WARNING, "s", 0.15),
    }
    for panel, metric in zip(axes, CHANCE, strict=True):
        for split, table in rows.groupby("split"):
            name, colour, marker, shift = styles[str(split)]
            values, places = table.set_index("method").reindex(methods), np.arange(len(methods)) + shift
            panel.hlines(places, values[f"{metric}_min"], values[f"{metric}_max"], color=colour)
            panel.plot(values[metric], places, marker, color=colour, label=name, markersize=5)
        charts.name_rows(panel, map(display, methods))
        charts.chance_line(panel, CHANCE[metric])
        panel.set(title=metric.upper(), xlim=(0, 1.02))
    charts.shared_legend(figure)
    return figure


def _by_branch(run: Run, tables: dict[str, pd.DataFrame]) -> Figure | None:
    """A row of panels for each table: a panel per branch, a line per method, across term sizes."""
    shared = {name: table.query("terms == 'shared'").dropna(subset="auc") for name, table in tables.items()}
    if all(table.empty for table in shared.values()):
        return None
    height = 0.6 + 2.4 * len(shared)
    figure, axes = charts.panels(len(ASPECTS), len(shared), width=charts.WHOLE, height=height, sharey=True)
    for panel, (name, aspect) in zip(axes, itertools.product(shared, ASPECTS), strict=True):
        rows = shared[name][shared[name]["aspect"] == aspect]
        sizes = rows.groupby("size", sort=False)["n_terms"].max()
        aucs = rows.pivot(index="size", columns="method", values="auc")
        aucs = aucs.reindex(index=sizes.index, columns=run.methods + BASELINES)
        charts.method_lines(
            panel, aucs.set_axis([f"{size}\n({terms:,})" for size, terms in sizes.items()]), 0.5
        )
        panel.tick_params("x", labelsize="small")
        panel.set(title=ASPECTS[aspect], ylabel=name if aspect == "BP" else "")
    charts.shared_legend(figure)
    return figure
