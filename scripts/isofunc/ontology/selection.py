"""Propagating annotations, choosing the terms to model, and finding their sibling negatives."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from isofunc.errors import InputError
from isofunc.formats.termlist import read_terms, typed_id
from isofunc.ontology.graph import Ontology, marks
from isofunc.ontology.labels import Labels

logger = logging.getLogger(__name__)

MIN_LISTED_GENES = 5


@dataclass(frozen=True)
class Selection:
    labels: Labels
    terms: pd.DataFrame  # labels/terms.tsv
    dropped: pd.DataFrame  # labels/dropped_terms.tsv
    counts: dict[str, int]


def select(
    pairs: pd.DataFrame,
    genes: pd.Index,
    ontology: Ontology,
    settings: Mapping[str, Any],
    terms_file: str | Path | None = None,
    curated_terms: Iterable[str] = (),
) -> Selection:
    """Labels from `pairs` of gene_id and current term. `settings` is the `go` config."""
    annotated, positive = propagate(pairs, genes, ontology)
    sizes = dict(zip(annotated, np.diff(positive.indptr).tolist(), strict=True))
    asked, least, most = _asked_for(settings, terms_file, ontology, annotated)
    labelled = genes.isin(pairs["gene_id"])
    selected, dropped = set(), {}
    for given in asked:
        if (term := ontology.resolve(given)) is None:
            dropped[given] = ontology.why_unresolved(given)
        elif (size := sizes.get(term, 0)) < least:
            dropped[term] = f"{size} genes, fewer than {least}"
        elif size > most:
            dropped[term] = f"{size} genes, more than {most}"
        elif size == labelled.sum():
            dropped[term] = "every annotated gene has it"
        else:
            selected.add(term)
    if not selected:
        examples = "; ".join(f"{term}: {reason}" for term, reason in list(dropped.items())[:3])
        raise InputError(
            f"go.terms leaves no term to model ({examples}). Choose other terms, or lower go.min_genes."
        )
    logger.info("%d terms are selected, and %d are dropped.", len(selected), len(dropped))

    terms = pd.Index(sorted(selected.union(curated_terms)), dtype="str")
    own = marks(([term] for term in terms), annotated) @ positive
    of_siblings = siblings(terms, annotated, ontology) @ positive
    negative = of_siblings > own
    for matrix in (own, negative):
        matrix.sort_indices()
    labels = Labels(terms, own, negative, labelled, annotated, positive)
    table = _term_table(labels, of_siblings, ontology, settings, selected)
    counts = {
        "terms with a gene": len(annotated),
        "terms asked for": len(asked),
        "terms selected": len(selected),
        "selected terms that iMILP can model": int((table["selected"] & (table["imilp_skip"] == "")).sum()),
        "terms added for the isoform-level evaluation": len(terms) - len(selected),
    }
    return Selection(labels, table, pd.DataFrame(sorted(dropped.items()), columns=["term", "reason"]), counts)


def propagate(pairs: pd.DataFrame, genes: pd.Index, ontology: Ontology) -> tuple[pd.Index, sparse.csr_array]:
    """Every term that has a gene, and (those terms, genes) true for a gene of the term or a descendant."""
    rows, direct = pd.factorize(pairs["term"])
    cells = np.array([rows, genes.get_indexer(pairs["gene_id"])], np.int32)
    entries = np.ones(len(pairs), bool), tuple(cells)
    terms = ontology.with_ancestors(direct)
    positive = ontology.ancestry(direct, terms).T.tocsr() @ sparse.csr_array(
        entries, (len(direct), len(genes))
    )
    positive.sort_indices()
    return terms, positive


def siblings(terms: pd.Index, among: pd.Index, ontology: Ontology) -> sparse.csr_array:
    """(terms, among) true where two terms share a direct parent and neither descends from the other."""
    parents, their_parents = (marks(map(ontology.parents, side), ontology.names) for side in (terms, among))
    lineage = ontology.ancestry(terms, among) + ontology.ancestry(among, terms).T
    return (parents @ their_parents.T) > lineage


def _asked_for(
    settings: Mapping[str, Any], terms_file: str | Path | None, ontology: Ontology, annotated: pd.Index
) -> tuple[Sequence[str], int, float]:
    """The candidates, and the least and most genes that one may have."""
    choice, limits = settings["terms"], (settings["min_genes"], settings["max_genes"])
    if terms_file:
        return read_terms(terms_file, ontology), MIN_LISTED_GENES, np.inf
    if isinstance(choice, list):
        return list(dict.fromkeys(map(typed_id, choice))), MIN_LISTED_GENES, np.inf
    if typed_id(choice).startswith("GO:"):
        return [typed_id(choice)], MIN_LISTED_GENES, np.inf
    choices = {"all": annotated.tolist()} | {name.lower(): terms for name, terms in ontology.subsets.items()}
    if choice.lower() not in choices:
        raise InputError(f"go.terms: {choice!r} is neither a file nor one of {', '.join(sorted(choices))}.")
    return choices[choice.lower()], *limits


def _term_table(
    labels: Labels,
    of_siblings: sparse.csr_array,
    ontology: Ontology,
    settings: Mapping[str, Any],
    selected: set[str],
) -> pd.DataFrame:
    positives, negatives = labels.positive.sum(axis=1), labels.negative.sum(axis=1)
    share = (of_siblings.sum(axis=1) - negatives) / np.maximum(positives, 1)
    most, least = settings["max_sibling_share"], settings["min_negatives"]
    reasons = (
        f"shares over {100 * most:g}% of its genes with its siblings",
        f"fewer than {least} negative genes",
    )
    return pd.DataFrame(
        {
            "term": labels.terms,
            "name": labels.terms.map(ontology.names),
            "aspect": labels.terms.map(ontology.aspects),
            "n_genes": positives,
            "n_negative": negatives,
            "sibling_share": share,
            "selected": labels.terms.isin(selected),
            "imilp_skip": np.select([share > most, negatives < least], reasons, ""),
        }
    )
