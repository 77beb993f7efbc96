"""Each isoform's calls for a few genes and terms, or why it has none (Table 1 of Li et al. 2014)."""

from collections.abc import Sequence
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
    absent = {"annotated": False, "called": False, "reason": "the gene is not in the reference"}
    cases = [_Case(calls, annotated, term, scores) for term in terms]
    rows = [
        case.row(isoform)
        for gene in found
        for isoform in calls.bags.isoforms_of(gene).tolist()
        for case in cases
    ]
    rows += [case.about | absent | {"symbol": name} for name in genes if not genes[name] for case in cases]
    blank = dict.fromkeys(["gene_id", "isoform_id", "kind", "resolution", "reason"], "")
    return pd.DataFrame([blank | row for row in rows], columns=COLUMNS)


class _Case:
    """One term of the case study."""

    def __init__(self, calls: Calls, annotated: Annotated, term: str, scores: pd.DataFrame) -> None:
        self.calls, self.term, self.scores = calls, term, scores.get(term)
        self.under, self.called = calls.under(term), calls.carriers(term)
        self.annotated = annotated.genes(term)[calls.bags.gene_of]
        self.not_modelled = annotated.why_not_modelled(term, calls)
        name = calls.ontology.names.get(term, "")
        self.about = {"term": term, "term_name": name, "modelled": not self.not_modelled}

    def row(self, isoform: int) -> dict[str, Any]:
        gene_of = self.calls.bags.gene_of
        in_gene = self.called[gene_of == gene_of[isoform]]
        row = self.calls.isoforms.iloc[isoform].to_dict() | self.about
        row |= {"annotated": self.annotated[isoform], "called": self.called[isoform]}
        if self.scores is not None:
            row["score"] = self.scores.iloc[isoform]
        if not self.called[isoform]:
            return row | {"reason": self._why_no_call(isoform, in_gene.any())}
        row["resolution"] = "single" if len(in_gene) == 1 else "unresolved" if in_gene.all() else "resolved"
        row["kind"] = "inherited" if self.annotated[isoform] else "de_novo"
        if not self.annotated[isoform]:
            row["probability"] = self.calls.probability[[isoform]][:, self.under].max()
        if self.not_modelled:
            row["reason"] = f"{self.not_modelled}; called through {self._nearest_call(isoform)}"
        elif self.calls.unscored[isoform, self.calls.terms.get_loc(self.term)]:
            row["reason"] = "the isoform is outside the term's networks, but has a more specific term"
        return row

    def _nearest_call(self, isoform: int) -> str:
        ontology = self.calls.ontology
        called = self.calls.terms[np.intersect1d(self.under, self.calls.made[[isoform]].indices)]
        return ontology.names[min(called, key=lambda term: len(ontology.ancestors(term)))]

    def _why_no_call(self, isoform: int, others_called: np.bool_) -> str:
        if self.not_modelled:
            return self.not_modelled + (", and no descendant is called" if len(self.under) else "")
        if self.calls.unscored[isoform, self.calls.terms.get_loc(self.term)]:
            return "the isoform is outside the term's networks"
        if others_called:
            return "other isoforms of the gene fit the term better"
        if self.annotated[isoform]:
            return "the gene has the term, but the method gave it to no isoform"
        if not self.calls.accuracy["beats_baselines"][self.term]:
            return "the gene lacks the term, which is predicted too poorly for de novo calls"
        return "the gene lacks the term, and the evidence is too weak for a de novo call"
