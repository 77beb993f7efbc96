"""Figures of what iMILP and IsoResolve chose: networks, k and λ."""

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from isofunc.report import charts
from isofunc.report.run import Run

COMBINATIONS = {"selected": "Combined (optimistic)", "nested": "Combined, held out"}


def single_networks(run: Run) -> Figure | None:
    rows = run["analysis/network_accuracy"]
    if rows.empty:
        return None
    single = rows["kind"] == "single"
    names = rows["network"].where(single, rows["kind"].map(COMBINATIONS))
    colours = [charts.QUIET if alone else charts.colour("imilp") for alone in single]
    figure, axes = charts.panels(2, height=charts.height_for(len(rows)), sharey=True)
    charts.bars(axes[0], rows["auc"].set_axis(names), "{:.2f}", colours, title="Mean AUC", xlim=(0, 1.15))
    charts.mark_chance(axes[0], 0.5)
    chosen = rows["share_chosen"].set_axis(names)
    charts.bars(axes[1], chosen, "{:.0%}", colours, title="Terms that choose it", xlim=(0, 1.25))
    return figure


def networks_per_term(run: Run) -> Figure | None:
    counts = run["analysis/networks_per_term"]
    if counts.empty:
        return None
    figure, (axes,) = charts.panels()
    axes.bar(counts["n_networks"], counts["n_terms"], color=charts.colour("imilp"))
    axes.set(xlabel="Networks combined", ylabel="Terms")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    return figure


def surface(run: Run) -> Figure | None:
    grid = run["analysis/tuning_surface"].dropna(subset="auc")
    if grid.empty:
        return None
    figure, axes = charts.panels(2, width=charts.WHOLE, height=2.9, sharey=True)
    titles = {"auc": "Mean AUC", "times_chosen": "Terms that choose it"}
    for panel, (column, title) in zip(axes, titles.items(), strict=True):
        values = grid.pivot(index="lambda", columns="k", values=column)
        mesh = panel.pcolormesh(values.columns, range(len(values)), values, cmap="YlOrBr", shading="nearest")
        figure.colorbar(mesh, pad=0.02)
        panel.set_yticks(range(len(values)), [f"{penalty:g}" for penalty in values.index])
        panel.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        panel.set(title=title, xlabel="Components, k")
    axes[0].set_ylabel("Penalty, λ")
    return figure
