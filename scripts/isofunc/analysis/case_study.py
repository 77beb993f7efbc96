"""Each isoform's calls for a few genes and terms, or why it has none (Table 1 of Li et al. 2014)."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from isofunc.analysis.annotated import Annotated
from isofunc.analysis.calls import Calls
from isofunc.analysis.genes import find_genes

PAPER_GENES = ("TP53", "BCL2L1", "CFLAR", "DNAJA3")
COLUMNS = ["gene_id", "symbol", "isoform_id", "term", "term_name", "modelled", "annotated", "called"]
COLUMNS += ["kind", "score", "probability", "resolution", "reason"]


def case_genes(names: Sequence[str | int] | None, aliases: pd.DataFrame) -> dict[str, list[str]]:
    """The gene ids of each name. Without names, those of the paper's genes that the reference has."""
    if names is None:
        official = aliases[aliases["kind"] != "synonym"]
        return {name: genes for name in PAPER_GENES if (genes := find_genes(name, official))}
    return {str(name): find_genes(str(name), aliases) for name in names}


def case_study(
    calls: Calls,
    annotated: Annotated,
    genes: dict[str, list[str]],
    terms: Sequence[str],
    scores: pd.DataFrame,
) -> pd.DataFrame:
    """`terms` are current ids, and `scores` has a row per isoform and a column for each that was modelled."""
    found = calls.bags.genes.get_indexer(list(dict.fromkeys(gene for ids in genes.values() for gene in ids)))
    rows = []
    for term in terms:
        about = {
            "term": term,
            "term_name": calls.ontology.names.get(term, ""),
            "modelled": term in calls.terms,
        }
        rows += [about | row for row in _isoform_rows(calls, annotated, found, term, scores)]
        absent = about | {"annotated": False, "called": False, "reason": "the gene is not in the reference"}
        rows += [absent | {"symbol": name, "order": np.inf} for name, ids in genes.items() if not ids]
    table = pd.DataFrame(rows, columns=[*COLUMNS, "order"]).sort_values(["order", "symbol"], kind="stable")
    text = ["gene_id", "isoform_id", "kind", "resolution"]
    return (
        table[COLUMNS]
        .astype(dict.fromkeys(text, "str"))
        .fillna(dict.fromkeys(text, ""))
        .reset_index(drop=True)
    )


def _isoform_rows(
    calls: Calls, annotated: Annotated, genes: np.ndarray, term: str, scores: pd.DataFrame
) -> Iterator[dict[str, Any]]:
    bags, under = calls.bags, calls.under(term)
    made, probability = calls.made[:, under], calls.probability[:, under]
    has_term, not_modelled = annotated.genes(term), annotated.why_not_modelled(term, calls)
    for place, gene in enumerate(genes):
        isoforms = np.flatnonzero(bags.gene_of == gene)
        called = made[isoforms].sum(axis=1) > 0
        resolution = "single" if len(called) == 1 else "unresolved" if called.all() else "resolved"
        for isoform, has_call in zip(isoforms.tolist(), called, strict=True):
            row = calls.isoforms.iloc[isoform][["gene_id", "symbol", "isoform_id"]].to_dict()
            row |= {
                "annotated": has_term[gene],
                "called": has_call,
                "order": place * len(bags.isoforms) + isoform,
            }
            row["score"] = scores[term].iloc[isoform] if term in scores else np.nan
            if not has_call:
                none_under = not_modelled and not_modelled + (
                    ", and no descendant is called" if len(under) else ""
                )
                yield row | {
                    "reason": none_under or _why_no_call(calls, term, isoform, has_term[gene], called)
                }
                continue
            row |= {
                "kind": "inherited" if has_term[gene] else "de_novo",
                "resolution": resolution,
                "reason": "",
            }
            if not has_term[gene]:
                row["probability"] = probability[[isoform]].max()
            if not_modelled:
                through = min(
                    calls.terms[under[made[[isoform]].indices]],
                    key=lambda t: len(calls.ontology.ancestors(t)),
                )
                row["reason"] = f"{not_modelled}; called through {calls.ontology.names[through]}"
            yield row


def _why_no_call(calls: Calls, term: str, isoform: int, annotated: bool, siblings_called: np.ndarray) -> str:
    if calls.unscored[isoform, calls.terms.get_loc(term)]:
        return "the isoform is outside the term's networks"
    if siblings_called.any():
        return "other isoforms of the gene fit the term better"
    if annotated:
        return "the gene has the term, but the method gave it to no isoform"
    if not calls.accuracy["beats_baselines"][term]:
        return "the gene lacks the term, which is predicted too poorly for de novo calls"
    return "the gene lacks the term, and the evidence is too weak for a de novo call"
