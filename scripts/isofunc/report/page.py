"""The report: one HTML file, filled in from the templates, style and scripts in assets/."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import jinja2
import pandas as pd
import yaml
from markupsafe import Markup

from isofunc.report import accuracy_plots, analysis_plots, data_plots, findings, tuning_plots
from isofunc.report.calls import tally
from isofunc.report.charts import render
from isofunc.report.run import ASPECTS, BASELINES, Run, display, own_test
from isofunc.report.shards import make_shards

ASSETS = Path(__file__).parent / "assets"


def make_page(run: Run, calls: Mapping[str, pd.DataFrame]) -> str:
    """`calls` holds each method's table from `number_calls`."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        display=display,
        whole=partial(_number, ",.0f"),
        decimal=partial(_number, ".2f"),
        percent=partial(_number, ".0%"),
        counted=_counted,
        cell=_cell,
        yaml=partial(yaml.safe_dump, sort_keys=False, allow_unicode=True),
    )
    templates.globals.update(
        run=run,
        config=run.config,
        findings=findings,
        plots={
            "data": data_plots,
            "accuracy": accuracy_plots,
            "analysis": analysis_plots,
            "tuning": tuning_plots,
        },
        render=partial(render, run=run),
        own_test=own_test,
        address=lambda **parts: f"#{urlencode(parts)}",
        asset=lambda name: Markup((ASSETS / name).read_text(encoding="utf-8")),
        ASPECTS=ASPECTS,
        BASELINES=BASELINES,
    )
    return templates.get_template("page.html").render(
        found=tally(calls[run.lead], run),
        shards=make_shards(run, calls),
    )


def _number(form: str, value: float) -> str:
    return "–" if pd.isna(value) else format(value, form)


def _counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,.0f} {noun if number == 1 else plural or noun + 's'}"


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value
    return _number(",.0f" if abs(value) >= 100 else ".3g", value)
