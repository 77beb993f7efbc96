"""Figures of what the calls say: inheritance, divergence, tissues and opposed terms."""

from matplotlib.figure import Figure

from isofunc.report import charts
from isofunc.report.run import ASPECTS, Run, display


def inheritance(run: Run) -> Figure | None:
    rates = run["analysis/inheritance"]
    if rates.empty:
        return None
    figure, axes = charts.panels(len(run.methods), width=charts.WHOLE, height=2.4, sharey=True)
    for panel, method in zip(axes, run.methods, strict=True):
        values = rates.loc[rates["method"] == method, "rate"]
        charts.histogram(
            panel, values, charts.colour(method), title=display(method), xlabel="Inheritance rate"
        )
    axes[0].set_ylabel("Terms")
    return figure


def divergence(run: Run) -> Figure | None:
    genes = run.of_lead("analysis/divergence")
    if genes.empty:
        return None
    figure, axes = charts.panels(len(ASPECTS), width=charts.WHOLE, height=2.6)
    for panel, (aspect, name) in zip(axes, ASPECTS.items(), strict=True):
        values = genes.loc[genes["aspect"] == aspect, "divergence"]
        title = f"{name} ({len(values):,} genes)"
        charts.histogram(panel, values, charts.colour(run.lead), title=title, xlabel="Divergence")
    axes[0].set_ylabel("Genes")
    return figure


def tissue_specificity(run: Run) -> Figure | None:
    tau = run["analysis/tissue_specificity"]["tau"]
    if tau.empty:
        return None
    figure, (axes,) = charts.panels()
    charts.histogram(
        axes, tau, charts.QUIET, xlabel="Tau, from even (0) to one tissue (1)", ylabel="Isoforms"
    )
    return figure


def tissue_diversity(run: Run) -> Figure | None:
    genes, tests = run.of_lead("analysis/tissue_diversity"), run.of_lead("analysis/tissue_test")
    if genes.empty:
        return None
    figure, axes = charts.panels(len(ASPECTS), sharey=True)
    p_values = tests.set_index("aspect")["p_value"].dropna()
    for panel, (aspect, name) in zip(axes, ASPECTS.items(), strict=True):
        groups = {
            group: genes.loc[(genes["aspect"] == aspect) & (genes["group"] == group), "tissue_diversity"]
            for group in ("low", "high")
        }
        charts.boxes(panel, list(groups.values()), [charts.QUIET, charts.colour(run.lead)], "vertical")
        panel.set_xticks([0, 1], [f"{group}\nn = {len(values):,}" for group, values in groups.items()])
        result = f"p = {p_values[aspect]:.2g}" if aspect in p_values else "not tested"
        panel.set_title(f"{name}\n{result}", fontweight="normal")
    axes[0].set_ylabel("Difference in tau")
    axes[1].set_xlabel("Functional divergence")
    return figure


def opposed(run: Run) -> Figure | None:
    pairs = run["analysis/opposed_summary"].query("n_first > 0 and n_second > 0")
    pairs = pairs.sort_values("method", key=lambda methods: methods.map(run.methods.index), kind="stable")
    if pairs.empty:
        return None
    titles = {
        "n_annotated": "Genes with both terms",
        "n_differ": "Isoforms differ",
        "n_split": "Isoforms split",
    }
    rows = [f"{display(row.method)}: {row.first} and {row.second}" for row in pairs.itertuples()]
    figure, axes = charts.panels(
        len(titles), width=charts.WHOLE, height=charts.height_for(len(rows)), sharey=True
    )
    colours, limit = list(map(charts.colour, pairs["method"])), 1.2 * pairs["n_annotated"].max()
    for panel, (column, title) in zip(axes, titles.items(), strict=True):
        charts.bars(panel, pairs[column].set_axis(rows), colours=colours, title=title, xlim=(0, limit))
    return figure
