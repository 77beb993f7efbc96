"""The few kinds of chart that the report's figures are made of."""

import base64
import io
import textwrap
from collections.abc import Callable, Iterable
from typing import Literal

import matplotlib
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from isofunc.report.run import Run, display

HALF, WHOLE = 6.3, 13.0  # inches, for one column of the page or both
ACCENT, QUIET, WARNING = "#0f6b75", "#8b96a1", "#c4571a"
COLOURS = {
    "fusion": ACCENT,
    "isoresolve": "#dd8a1e",
    "imilp": "#7a62b3",
    "mean_expression": QUIET,
    "most_expressed": QUIET,
    "isoform_count": "#c5ccd2",
    "most_domains": "#c5ccd2",
}
STYLE = {
    "font.size": 10.5,
    "font.sans-serif": ["Liberation Sans", "Arial", "Helvetica", "DejaVu Sans"],
    "text.parse_math": False,  # a $ in a name is a dollar sign
    "svg.fonttype": "none",
    "svg.hashsalt": "isofunc",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": QUIET,
    "axes.titlesize": "medium",
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "legend.frameon": False,
    "figure.constrained_layout.wspace": 0.06,
    "figure.constrained_layout.hspace": 0.08,
}

Orientation = Literal["horizontal", "vertical"]
Plot = Callable[[Run], Figure | None]


def render(plot: Plot, run: Run) -> str | None:
    """The figure as an SVG data URL, or None if the run has nothing for it."""
    with matplotlib.rc_context(STYLE):  # type: ignore[arg-type]
        if (figure := plot(run)) is None:
            return None
        image = io.BytesIO()
        figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"


def panels(
    columns: int = 1, rows: int = 1, width: float = HALF, height: float = 3.2, sharey: bool = False
) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(width, height), layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False, sharey=sharey).flat)


def colour(method: object) -> str:
    return COLOURS.get(str(method), ACCENT)


def height_for(bars: int) -> float:
    return 0.7 + 0.28 * bars


def label(name: object, width: int = 46) -> str:
    """A name for an axis: on two lines at most, and without characters that XML forbids."""
    printable = "".join(letter if letter.isprintable() else " " for letter in str(name))
    return textwrap.fill(printable, width, max_lines=2, placeholder="…")


def name_rows(axes: Axes, names: Iterable[object]) -> None:
    """Label the rows 0, 1, ... from the top down."""
    labels = [label(name) for name in names]
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)


def bars(
    axes: Axes,
    values: pd.Series,
    form: str = "{:,.0f}",
    colours: str | list[str] = ACCENT,
    lengths: pd.Series | None = None,
    **limits: object,
) -> None:
    """Horizontal bars that carry their values; `limits` go to `Axes.set`."""
    drawn = axes.barh(
        range(len(values)), values.fillna(0) if lengths is None else lengths, height=0.7, color=colours
    )
    axes.bar_label(drawn, ["–" if pd.isna(value) else form.format(value) for value in values], padding=3)
    name_rows(axes, values.index)
    axes.margins(x=0.2)
    axes.set_xticks([])
    axes.spines["bottom"].set_visible(False)
    axes.set(**limits)


def method_bars(axes: Axes, values: pd.Series, chance: float, **limits: object) -> None:
    """A bar for each method, on a scale of 0 to 1, with chance marked."""
    colours = list(map(colour, values.index))
    bars(axes, values.rename(index=display), "{:.2f}", colours, xlim=(0, 1.15), **limits)
    mark_chance(axes, chance)


def chance_line(axes: Axes, chance: float) -> None:
    axes.axvline(chance, color=QUIET, linestyle=":", linewidth=1, zorder=0)


def mark_chance(axes: Axes, chance: float) -> None:
    """For bars, which have no other tick."""
    chance_line(axes, chance)
    axes.set_xticks([chance], ["chance"])
    axes.tick_params(axis="x", length=0, labelcolor="#59646f")
    for text in axes.texts:
        text.set_bbox({"facecolor": "white", "linewidth": 0, "pad": 0.5})


def method_lines(axes: Axes, values: pd.DataFrame, chance: float) -> None:
    """A line for each method (a column) across ordered groups (the rows)."""
    for method, column in values.items():
        axes.plot(
            range(len(values)), column, "o-", color=colour(method), label=display(str(method)), markersize=5
        )
    axes.set_xticks(range(len(values)), values.index)
    axes.set_xlim(-0.4, len(values) - 0.6)
    axes.axhline(chance, color=QUIET, linestyle=":", linewidth=1, zorder=0)


def histogram(axes: Axes, values: pd.Series, fill: str, **limits: object) -> None:
    """Of values from 0 to 1, in tenths."""
    axes.hist(values.dropna(), bins=[tenth / 10 for tenth in range(11)], color=fill, edgecolor="white")
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5], integer=True))
    axes.set(**limits)


def boxes(axes: Axes, groups: list[pd.Series], fills: list[str], orientation: Orientation) -> None:
    """Medians and quartiles at 0, 1, ..., with whiskers from the 5th to the 95th percentile."""
    drawn = axes.boxplot(
        groups,
        positions=range(len(groups)),
        orientation=orientation,
        whis=(5, 95),
        widths=0.6,
        showfliers=False,
        patch_artist=True,
        medianprops={"color": "black"},
    )
    for box, fill in zip(drawn["boxes"], fills, strict=True):
        box.set(facecolor=fill, linewidth=0)


def shared_legend(figure: Figure) -> None:
    entries: dict[str, Artist] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    if entries:
        figure.legend(entries.values(), entries.keys(), loc="outside lower center", ncols=len(entries))
