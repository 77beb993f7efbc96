"""Figures of what went in: samples, filters and networks."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

from isofunc.report import charts
from isofunc.report.run import Run


def samples(run: Run) -> Figure:
    studies = run["expression/summary"].set_index("study")
    figure, axes = charts.panels(3, width=charts.WHOLE, height=charts.height_for(len(studies)), sharey=True)
    charts.bars(axes[0], studies["samples"], title="Samples")
    charts.bars(axes[1], studies["samples_kept"], title="Samples kept", xlim=axes[0].get_xlim())
    charts.bars(axes[2], studies["isoforms_measured"], title="Isoforms measured")
    return figure


def alignment(run: Run) -> Figure | None:
    """A dot per sample and a row per study, so that thousands of samples fit."""
    aligned = run["expression/samples"].dropna(subset="alignment_rate")
    if aligned.empty:
        return None
    rows, studies = aligned["study"].factorize()
    spread = rows + np.random.default_rng(0).uniform(-0.25, 0.25, len(rows))
    figure, axes = charts.panels(
        2, width=charts.WHOLE, height=charts.height_for(len(studies)) + 0.8, sharey=True
    )
    kinds = {
        "Kept": (aligned["kept"], charts.ACCENT, "o"),
        "Left out": (~aligned["kept"], charts.WARNING, "x"),
    }
    for panel, column in zip(axes, ["alignment_rate", "fragments"], strict=True):
        for name, (chosen, colour, marker) in kinds.items():
            if chosen.any():
                panel.plot(
                    aligned[column][chosen], spread[chosen], marker, color=colour, alpha=0.6, label=name
                )
        charts.name_rows(panel, studies)
    axes[0].set(title="Share of fragments aligned", xlim=(-0.02, 1.02))
    axes[0].xaxis.set_major_formatter(PercentFormatter(1))
    axes[1].set(title="Fragments", xlim=(0, 1.05 * aligned["fragments"].max() + 1))
    axes[1].xaxis.set_major_formatter(EngFormatter())
    charts.shared_legend(figure)
    return figure


def reference_filters(run: Run) -> Figure:
    return _steps(run, "reference/summary")


def label_filters(run: Run) -> Figure:
    return _steps(run, "labels/summary")


def networks(run: Run) -> Figure | None:
    if "networks/summary" not in run.tables:
        return None
    studies = run["networks/summary"].set_index("study")
    titles = {
        "isoforms": "Isoforms measured",
        "passed_cv": "Vary enough",
        "passed_level": "High enough",
        "nodes": "Nodes",
    }
    figure, axes = charts.panels(6, width=charts.WHOLE, height=charts.height_for(len(studies)), sharey=True)
    for panel, (column, title) in zip(axes, titles.items(), strict=False):
        charts.bars(panel, studies[column], title=title, xlim=(0, 1.45 * studies["isoforms"].max()))
    charts.bars(axes[4], studies["edges"], title="Edges", xlim=(0, 1.8 * studies["edges"].max() + 1))
    charts.bars(axes[5], studies["density"], "{:.0%}", title="Pairs joined", xlim=(0, 1))
    return figure


def _steps(run: Run, name: str) -> Figure:
    """Rows, terms and the rest differ too much in number for one scale, so each kind has its own."""
    counts = run[name].query("count > 0").set_index("step")["count"]
    kinds = counts.index.str.extract("(row|term)", expand=False).fillna("")
    colours = [(charts.ACCENT, "#8fbfc4")[kind % 2] for kind in kinds.factorize()[0]]
    figure, (axes,) = charts.panels(height=0.3 + 0.36 * len(counts))
    charts.bars(axes, counts, colours=colours, lengths=counts / counts.groupby(kinds).transform("max"))
    return figure
