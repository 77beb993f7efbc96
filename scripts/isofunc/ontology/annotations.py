"""From an annotation file to each reference gene's own terms."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from isofunc.errors import InputError
from isofunc.formats.gaf import line_numbers, read_annotations
from isofunc.formats.idmapping import read_id_mapping
from isofunc.ontology.graph import Ontology
from isofunc.ontology.joining import Join, best_join, candidate_joins
from isofunc.reference.table import DATE

logger = logging.getLogger(__name__)

MIN_JOINED = 0.1  # of the smaller side; human and mouse symbols agree by chance for far fewer
MAX_UNKNOWN_TERMS = 0.25  # of the annotations; releases that are years apart differ by far less
MAIN_SPECIES = 0.95
KEYS = {"id": "id", "id_mapping": "id, through go.id_mapping", "symbol": "symbol", "synonyms": "synonyms"}


@dataclass(frozen=True)
class Annotations:
    pairs: pd.DataFrame  # gene_id, term: current terms, not propagated
    counts: dict[str, int]  # what each step kept or dropped
    notes: list[str]  # how the file joined, in sentences
    taxon: str  # NCBI's id of the species


def annotate(
    path: str | Path,
    ontology: Ontology,
    aliases: pd.DataFrame,
    settings: Mapping[str, Any],
    id_mapping: str | Path | None = None,
) -> Annotations:
    """Read, join and filter. `settings` holds `exclude_evidence`, `join` and `taxon` of the `go` config."""
    file = read_annotations(path, set(aliases["alias"]))
    rows = _one_species(file.rows, settings["taxon"], path) if file.format == "GAF" else file.rows
    products = rows[["id", "symbol", "synonyms"]].drop_duplicates(["id", "symbol"])
    mapping = read_id_mapping(id_mapping, set(products["id"])) if id_mapping else {}
    joins = candidate_joins(products, aliases, mapping)
    join = best_join(joins.values()) if settings["join"] == "auto" else joins[settings["join"]]
    names = products["symbol" if join.key == "symbol" else "id"]
    joined = products.merge(join.genes)[names.name]
    genes = aliases["gene_id"].nunique()
    if join.key == "symbol" and len(dates := names[names.str.fullmatch(DATE)]):
        raise InputError(
            f"{path}: a spreadsheet seems to have turned symbols into dates: {_some(dates, 30)}. "
            "Use the file as it was downloaded, or restore them."
        )
    if join.gene_count < max(1, MIN_JOINED * min(genes, names.nunique())):
        raise InputError(_no_join(path, join, products, aliases))

    counts = {"annotation rows": len(file.rows), "malformed rows, skipped": len(file.malformed)}
    counts["rows of the reference's species"] = len(rows)
    kept = rows[rows["id"].isin(join.genes["id"])]
    counts["rows of the reference's genes"] = len(kept)
    kept = kept[~kept["negated"]]
    counts["rows without NOT"] = len(kept)
    excluded = [code.upper() for code in settings["exclude_evidence"]]
    kept = kept[~kept["evidence"].isin(excluded)]
    counts["rows with accepted evidence"] = len(kept)
    if kept.empty:
        raise InputError(
            f"{path}: every annotation of the reference's genes is negated or has the evidence "
            f"{' or '.join(excluded)}. "
            "If the species has only electronic ones, set go.exclude_evidence: [ND]."
        )
    kept, term_counts = _current_terms(kept, ontology, path)
    pairs = kept.merge(join.genes)[["gene_id", "term"]].drop_duplicates()
    counts |= term_counts | {
        "gene products in the annotation file": names.nunique(),
        "gene products joined": joined.nunique(),
        "genes in the reference": genes,
        "genes with an annotation": pairs["gene_id"].nunique(),
    }
    notes = [
        f"{path} ({file.format}) joins by {KEYS[join.key]}: {joined.nunique():,} of its {names.nunique():,} "
        f"gene products ({joined.nunique() / names.nunique():.0%}) match {join.gene_count:,} of the "
        f"reference's {genes:,} genes ({join.gene_count / genes:.0%}).",
        f"{pairs['gene_id'].nunique():,} genes keep an annotation in GO release {ontology.release}.",
        *_doubts(join, file.malformed),
    ]
    for note in notes:
        logger.info("%s", note)
    pairs = pairs.sort_values(["gene_id", "term"], ignore_index=True)
    return Annotations(pairs, counts, notes, kept["taxon"].mode()[0])


def _one_species(rows: pd.DataFrame, taxon: int | None, path: str | Path) -> pd.DataFrame:
    """Symbols recur across species, so the rows of others must not join."""
    sizes = rows["taxon"].value_counts()
    if taxon is None and sizes.iloc[0] >= MAIN_SPECIES * len(rows):
        taxon = sizes.index[0]
    if str(taxon) not in sizes:
        raise InputError(
            f"{path}: set go.taxon to the reference's species. The file has {_some(sizes.index)}."
        )
    return rows[rows["taxon"] == str(taxon)]


def _current_terms(
    rows: pd.DataFrame, ontology: Ontology, path: str | Path
) -> tuple[pd.DataFrame, dict[str, int]]:
    given = rows["term"]
    current = given.map({term: ontology.resolve(term) or "" for term in given.unique()})
    obsolete = (current == "") & given.isin(ontology.successors)
    unknown = (current == "") & ~obsolete
    if unknown.mean() > MAX_UNKNOWN_TERMS or (current == "").all():
        raise InputError(
            f"{path}: {(current == '').mean():.0%} of the annotations are to terms that go.ontology lacks, "
            f"such as {_some(given[current == ''])}. Give the whole ontology (go-basic.obo), no older than "
            "the annotations. A slim goes under go.terms."
        )
    counts = {
        "rows moved from an old id to the current term": ((current != given) & (current != "")).sum(),
        "rows of an obsolete term with no replacement, dropped": obsolete.sum(),
        "rows of a term that the ontology lacks, dropped": unknown.sum(),
    }
    return rows.assign(term=current)[current != ""], counts


def _doubts(join: Join, malformed: list[int]) -> list[str]:
    notes = []
    if malformed:
        notes.append(f"Malformed rows were skipped, at lines {line_numbers(malformed)}.")
    if join.ambiguous:
        notes.append(f"{len(join.ambiguous):,} ambiguous names were left out: {_some(join.ambiguous)}.")
    return notes


def _no_join(path: str | Path, join: Join, products: pd.DataFrame, aliases: pd.DataFrame) -> str:
    ours = "; ".join(f"{kind} {_some(names, 3)}" for kind, names in aliases.groupby("kind")["alias"])
    theirs = "; ".join(f"{key} {_some(products[key], 3)}" for key in ("id", "symbol") if products[key].any())
    return (
        f"{path}: only {join.gene_count:,} of the reference's genes were found in it. It names genes by "
        f"{theirs}, and the reference by {ours}. Check that the species is the same. "
        "Then add a symbol column to reference.transcripts, or give a UniProt id mapping as go.id_mapping."
    )


def _some(names: Iterable[str], count: int = 5) -> str:
    distinct = [name for name in dict.fromkeys(names) if name]
    return ", ".join(distinct[:count]) + (", ..." if len(distinct) > count else "")
