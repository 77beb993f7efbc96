"""A method's calls as small integers, arranged for the gene pages and the term pages."""

from typing import Any

import numpy as np
import pandas as pd

from isofunc.report.run import Run

COLUMNS = ["isoform_id", "term", "kind", "score", "probability", "implied"]
LISTED_GENES = 30  # in each list of a term's page
DE_NOVO, IMPLIED = 1, 2  # the bits of a call's flags


def number_calls(calls: pd.DataFrame, run: Run) -> pd.DataFrame:
    """Ids become positions, sorted by gene, term and isoform. `carriers` counts the gene's called isoforms."""
    isoform = _positions(calls["isoform_id"], run.bags.isoforms)
    numbered = pd.DataFrame(
        {
            "gene": run.bags.gene_of[isoform].astype(np.int32),
            "term": _positions(calls["term"], run.terms.index),
            "isoform": isoform,
            "de_novo": (calls["kind"] == "de_novo").to_numpy(bool),
            "implied": calls["implied"].to_numpy(bool),
            "percent": (calls["probability"].astype(float) * 100).round().fillna(-1).to_numpy(np.int8),
            "score": calls["score"].to_numpy(np.float32),
        }
    )
    numbered = numbered[numbered["term"] >= 0].sort_values(["gene", "term", "isoform"], ignore_index=True)
    carriers = numbered.groupby(["gene", "term"])["isoform"].transform("size").astype(np.int32)
    return numbered.assign(carriers=carriers, differs=carriers < run.bags.sizes[numbered["gene"]])


def by_gene(calls: pd.DataFrame, run: Run) -> list[np.ndarray]:
    """Per gene, four rows: steps from term to term (which compress well), isoform, flags and percent."""
    columns = np.array(
        [
            calls["term"] - calls.groupby("gene")["term"].shift(fill_value=0),
            calls["isoform"] - run.bags.starts[calls["gene"]],
            calls["de_novo"] * DE_NOVO + calls["implied"] * IMPLIED,
            calls["percent"],
        ],
        np.int32,
    )
    return _split(columns, calls["gene"], len(run.bags.genes))


def by_term(calls: pd.DataFrame, run: Run) -> list[dict[str, Any]]:
    """Per term and kind of call: how many genes, and the best isoform of the leading ones."""
    ranked = calls.sort_values(["term", "percent", "score"], ascending=[True, False, False])
    best = ranked.drop_duplicates(["term", "gene"])
    pages: list[dict[str, Any]] = [{} for _ in run.terms.index]
    for kind, rows in {"inherited": best[~best["de_novo"]], "novel": best[best["de_novo"]]}.items():
        columns = rows[["isoform", "carriers", "percent"]].to_numpy().T
        for page, found in zip(pages, _split(columns, rows["term"], len(pages)), strict=True):
            page[kind] = {"genes": found.shape[1], "top": found[:, :LISTED_GENES].T}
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


def _positions(ids: pd.Series, known: pd.Index) -> np.ndarray:
    coded = ids.astype("category").cat
    return known.get_indexer(coded.categories).astype(np.int32)[coded.codes]


def _split(columns: np.ndarray, sorted_keys: pd.Series, count: int) -> list[np.ndarray]:
    return np.split(columns, np.searchsorted(sorted_keys, np.arange(1, count)), axis=1)
