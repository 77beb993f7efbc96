"""A method's calls as small integers, arranged for the gene pages and the term pages."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from isofunc.analysis.calls import positions
from isofunc.report.run import Run

COLUMNS = ["isoform_id", "term", "kind", "score", "probability", "implied"]
LISTED_GENES = 30  # in each list of a term's page


def number_calls(calls: pd.DataFrame, run: Run) -> pd.DataFrame:
    """Ids become positions, sorted by gene, term and isoform.

    `percent` is the probability, or -1 for an inherited call. `carriers` counts the gene's called isoforms.
    """
    isoform = positions(calls["isoform_id"], run.bags.isoforms)
    numbered = pd.DataFrame(
        {
            "gene": run.bags.gene_of[isoform].astype(np.int32),
            "term": positions(calls["term"], run.terms.index),
            "isoform": isoform,
            "de_novo": (calls["kind"] == "de_novo").to_numpy(bool),
            "implied": calls["implied"].to_numpy(bool),
            "percent": (calls["probability"].astype(float) * 100).round().fillna(-1).to_numpy(np.int8),
            "score": calls["score"].to_numpy(np.float32),
        }
    )
    numbered = numbered.sort_values(["gene", "term", "isoform"], ignore_index=True)
    carriers = numbered.groupby(["gene", "term"])["isoform"].transform("size").astype(np.int32)
    return numbered.assign(carriers=carriers, differs=carriers < run.bags.sizes[numbered["gene"]])


def by_gene(calls: pd.DataFrame, run: Run) -> list[dict[str, Any]]:
    """Per gene, its called terms as steps from one to the next (which compress well), and their percents.

    `cells` has a letter for each of those terms and each isoform: `c`alled, `i`mplied, or `.` for no call.
    """
    bags, first = run.bags, ~calls.duplicated(["gene", "term"]).to_numpy()
    pairs = calls[first]
    bounds = np.r_[0, np.cumsum(bags.sizes[pairs["gene"]])]
    places = bounds[np.cumsum(first) - 1] + calls["isoform"].to_numpy() - bags.starts[calls["gene"]]
    letters = np.full(bounds[-1], b".")
    letters[places] = np.where(calls["implied"], b"i", b"c")
    cells, percents = letters.tobytes().decode(), pairs["percent"].to_numpy()
    steps = (pairs["term"] - pairs.groupby("gene")["term"].shift(fill_value=0)).to_numpy()
    return [
        {
            "steps": steps[start:end],
            "percents": percents[start:end],
            "cells": cells[bounds[start] : bounds[end]],
        }
        for start, end in _spans(pairs["gene"], len(bags.genes))
    ]


def by_term(calls: pd.DataFrame, run: Run) -> list[dict[str, Any]]:
    """Per term and kind of call: how many genes, and the best isoform of the leading ones."""
    ranked = calls.sort_values(["term", "percent", "score"], ascending=[True, False, False])
    best = ranked.drop_duplicates(["term", "gene"])
    pages: list[dict[str, Any]] = [{} for _ in run.terms.index]
    for kind, rows in {"inherited": best[~best["de_novo"]], "novel": best[best["de_novo"]]}.items():
        columns = rows[["isoform", "carriers", "percent"]].to_numpy()
        for page, (start, end) in zip(pages, _spans(rows["term"], len(pages)), strict=True):
            page[kind] = {"genes": end - start, "top": columns[start:end][:LISTED_GENES]}
    return pages


def tally(calls: pd.DataFrame, run: Run) -> dict[str, int]:
    """The counts that the report opens with."""
    novel = calls[calls["de_novo"]]
    return {
        "inherited": len(calls) - len(novel),
        "de_novo": len(novel),
        "candidate_genes": novel["gene"].nunique(),
        "multi_genes": calls.loc[run.bags.sizes[calls["gene"]] > 1, "gene"].nunique(),
        "differing_genes": calls.loc[calls["differs"], "gene"].nunique(),
    }


def _spans(sorted_keys: pd.Series, count: int) -> Iterable[tuple[int, int]]:
    """Where the rows of each key from 0 to `count` start and end."""
    return pairwise(np.searchsorted(sorted_keys, np.arange(count + 1)))
