"""A method's calls in the formats that other tools read: GMT and GAF 2.2."""

import re
from collections.abc import Iterator
from datetime import date
from urllib.parse import quote

import numpy as np

from isofunc.analysis.calls import Calls

RELATIONS = {"BP": "involved_in", "MF": "enables", "CC": "located_in"}
GAF_ASPECTS = {"BP": "P", "MF": "F", "CC": "C"}
PROTEIN_COMPLEX = "GO:0032991"
DATABASES = {
    "ENSEMBL": re.compile(r"ENS[A-Z]*\d+(\.\d+)?"),
    "RefSeq": re.compile(r"[NXY][MRP]_\d+(\.\d+)?"),
    "CCDS": re.compile(r"CCDS\d+(\.\d+)?"),
    "AGI_LocusCode": re.compile(r"AT[1-5CM]G\d{5}(\.\d+)?"),
}


def gmt_lines(calls: Calls) -> Iterator[str]:
    """A set of isoforms for each term with a call, and for each of its ancestors."""
    terms = calls.ontology.with_ancestors(calls.terms)
    sets = (calls.made @ calls.ontology.ancestry(calls.terms, terms)).T.tocsr().sorted_indices()
    ids = calls.bags.isoforms.to_numpy()
    for term, members in zip(terms, np.split(sets.indices, sets.indptr[1:-1]), strict=False):
        if len(members):
            name = calls.ontology.names[term] + (
                "" if term in calls.terms else " (modelled descendants only)"
            )
            yield "\t".join([term, name, *ids[members]]) + "\n"


def background_lines(calls: Calls) -> Iterator[str]:
    return (f"{isoform}\n" for isoform in calls.bags.isoforms[~calls.never_scored])


def gaf_lines(calls: Calls, taxon: str, today: date) -> Iterator[str]:
    """Each isoform's most specific inherited terms and its most specific de novo ones."""
    yield f"!gaf-version: 2.2\n!generated-by: isofunc\n!date-generated: {today.isoformat()}\n"
    yield f"!go-version: {calls.ontology.release}\n"
    yield f"!Predictions of the {calls.method} method. Not curated. Column 17 names the isoform.\n"
    kinds = {
        "inherited": calls.most_specific(calls.inherited),
        "de_novo": calls.most_specific(calls.made) > calls.inherited,
    }
    claims = {kind: [_claim(calls, term, kind) for term in calls.terms] for kind in kinds}
    rows = calls.isoforms[["isoform_id", "gene_id", "symbol"]].itertuples(index=False)
    for row, (isoform, gene, symbol) in enumerate(rows):
        database, gene_id = ("NCBIGene", gene) if gene.isdigit() else _curie(gene)
        before = "\t".join([database, gene_id, re.sub(r"[|\s]", "_", symbol or gene), ""])
        after = f"\t\t\tprotein\ttaxon:{taxon}\t{today:%Y%m%d}\tisofunc\t\t{':'.join(_curie(isoform))}\n"
        for kind, sets in kinds.items():
            terms = sorted(sets.indices[sets.indptr[row] : sets.indptr[row + 1]].tolist())
            yield "".join(before + claims[kind][term] + after for term in terms)


def _claim(calls: Calls, term: str, kind: str) -> str:
    """Columns 4 to 9."""
    aspect = calls.ontology.aspects[term]
    relation = "part_of" if PROTEIN_COMPLEX in {term} | calls.ontology.ancestors(term) else RELATIONS[aspect]
    return f"{relation}\t{term}\tisofunc:{calls.method}\tIEA\tisofunc:{kind}\t{GAF_ASPECTS[aspect]}"


def _curie(name: str) -> tuple[str, str]:
    """The database that an id comes from, where its shape tells, and the id without spaces or pipes."""
    database = next((database for database, shape in DATABASES.items() if shape.fullmatch(name)), "isofunc")
    return database, quote(name, safe="")
