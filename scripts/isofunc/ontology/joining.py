"""Joining the gene products of an annotation file to the reference's genes, by one key for the whole file."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pandas as pd

# A later key must join this many times the genes of an earlier, more exact one to be preferred.
CLEARLY_MORE = 1.05
ENSEMBL_VERSION = re.compile(r"^(ENS[A-Z]*G\d+)\.\d+$")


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
    return {
        "id": _join(
            "id", products, ([id, id.partition(":")[2]] for id in products["id"]), by_name, shared=True
        ),
        "id_mapping": _join(
            "id_mapping", products, (id_mapping.get(id, ()) for id in products["id"]), by_id, True
        ),
        "symbol": _join("symbol", products, ([name] for name in products["symbol"]), by_symbol, shared=True),
        "synonyms": _join(
            "synonyms", products, (names.split("|") for names in products["synonyms"]), by_id, False
        ),
    }


def best_join(joins: Iterable[Join]) -> Join:
    best, *others = joins
    for join in others:
        if join.gene_count > CLEARLY_MORE * best.gene_count:
            best = join
    return best


def _genes_by_alias(aliases: pd.DataFrame) -> dict[str, set[str]]:
    genes: dict[str, set[str]] = {}
    for alias, gene in zip(aliases["alias"].tolist(), aliases["gene_id"].tolist(), strict=True):
        if alias:
            genes.setdefault(_unversioned(alias), set()).add(gene)
    return genes


def _unversioned(name: str) -> str:
    return ENSEMBL_VERSION.sub(r"\1", name) if name.startswith("ENS") else name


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
    key: str, products: pd.DataFrame, names: Iterable[Iterable[str]], genes: dict[str, set[str]], shared: bool
) -> Join:
    """With `shared`, a product may belong to several genes, as one protein does to copies of a gene."""
    pairs, ambiguous = [], set()
    for id, symbol, own in zip(products["id"].tolist(), products["symbol"].tolist(), names, strict=True):
        known = [name for name in map(_unversioned, own) if name in genes]
        found = set().union(*(genes[name] for name in known))
        if len(found) == 1 or (found and shared):
            pairs += [(id, symbol, gene) for gene in sorted(found)]
        else:
            ambiguous.update(known)
    return Join(key, pd.DataFrame(pairs, columns=["id", "symbol", "gene_id"], dtype="str"), sorted(ambiguous))
