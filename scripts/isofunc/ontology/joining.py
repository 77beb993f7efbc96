"""Joining the gene products of an annotation file to the reference's genes, by one key for the whole file."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pandas as pd

from isofunc.reference.ids import unversioned

# Synonyms are the least exact key, so they must find clearly more genes than another to be preferred.
SYNONYM_MARGIN = 1.05
# A database's name before an id. Before a bare number it stays: MGI:101757 is not the Entrez gene 101757.
PREFIX = re.compile(r"^\w+:(?!\d+$)")


@dataclass(frozen=True)
class Join:
    key: str
    genes: pd.DataFrame  # id, symbol (the file's), gene_id
    ambiguous: list[str]  # names that could mean several genes, and were left out

    @property
    def gene_count(self) -> int:
        return self.genes["gene_id"].nunique()


def candidate_joins(
    products: pd.DataFrame, aliases: pd.DataFrame, id_mapping: Mapping[str, set[str]]
) -> dict[str, Join]:
    """The join by each key, the most exact first. `products` has id, symbol and synonyms."""
    official = aliases[aliases["kind"] != "synonym"]
    by_name = _genes_by_alias(official)
    symbols = _genes_by_alias(official[official["kind"] == "symbol"])
    by_id = _genes_by_alias(official[official["kind"] != "symbol"])
    by_symbol = by_name | symbols
    by_symbol |= _former_symbols(aliases, by_symbol, products["symbol"])
    ids = products["id"].tolist()
    keys: dict[str, tuple[Iterable[Iterable[str]], dict[str, set[str]]]] = {
        "id": (([id, PREFIX.sub("", id)] for id in ids), by_name),
        "id_mapping": ((id_mapping.get(id, ()) for id in ids), by_id),
        "symbol": (([symbol] for symbol in products["symbol"]), by_symbol),
        "synonyms": ((names.split("|") for names in products["synonyms"]), by_id),
    }
    return {key: _join(key, products, names, genes) for key, (names, genes) in keys.items()}


def best_join(joins: Iterable[Join]) -> Join:
    """The one that finds the most genes. A tie goes to the first."""
    return max(joins, key=lambda join: join.gene_count / (SYNONYM_MARGIN if join.key == "synonyms" else 1))


def _genes_by_alias(aliases: pd.DataFrame) -> dict[str, set[str]]:
    genes: dict[str, set[str]] = {}
    for alias, gene in zip(aliases["alias"].tolist(), aliases["gene_id"].tolist(), strict=True):
        if alias:
            genes.setdefault(unversioned(alias), set()).add(gene)
    return genes


def _former_symbols(
    aliases: pd.DataFrame, official: dict[str, set[str]], symbols: pd.Series
) -> dict[str, set[str]]:
    """The reference's synonyms that the file uses as symbols. One that is in doubt maps to no gene.

    A synonym is in doubt if several genes have it, if the file also has its gene under the official symbol
    (it then names another gene), or if the file uses several of the gene's synonyms.
    """
    used = set(symbols)
    taken = set().union(*(official.get(symbol, ()) for symbol in used))
    synonyms = aliases[(aliases["kind"] == "synonym") & aliases["alias"].isin(used - official.keys())]
    synonyms = synonyms.drop_duplicates(["alias", "gene_id"])
    doubtful = synonyms["alias"].duplicated(keep=False) | synonyms["gene_id"].duplicated(keep=False)
    doubtful |= synonyms["gene_id"].isin(taken)
    return _genes_by_alias(synonyms[~doubtful]) | {alias: set() for alias in synonyms["alias"][doubtful]}


def _join(
    key: str, products: pd.DataFrame, names: Iterable[Iterable[str]], genes: dict[str, set[str]]
) -> Join:
    """By an official name a product may belong to several genes, as one protein does to copies of a gene."""
    pairs, ambiguous = [], set()
    for id, symbol, own in zip(products["id"].tolist(), products["symbol"].tolist(), names, strict=True):
        known = [name for name in map(unversioned, own) if name in genes]
        found = set().union(*(genes[name] for name in known))
        if len(found) == 1 or (found and key != "synonyms"):
            pairs += [(id, symbol, gene) for gene in sorted(found)]
        else:
            ambiguous.update(known)
    return Join(key, pd.DataFrame(pairs, columns=["id", "symbol", "gene_id"], dtype="str"), sorted(ambiguous))
