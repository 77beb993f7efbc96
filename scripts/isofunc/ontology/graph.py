"""The Gene Ontology as a graph of `is_a` and `part_of` links."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from graphlib import TopologicalSorter
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

ASPECTS = {"biological_process": "BP", "molecular_function": "MF", "cellular_component": "CC"}


@dataclass(frozen=True)
class Ontology:
    """Only current terms are nodes. Old ids lead to them through `resolve`."""

    release: str
    names: dict[str, str]
    aspects: dict[str, str]  # BP, MF or CC
    is_a: dict[str, list[str]]  # direct parents; a term without any is absent
    part_of: dict[str, list[str]]
    # Alt ids and obsolete terms, to the current term or to None where no single term replaces them.
    successors: dict[str, str | None] = field(default_factory=dict)
    subsets: dict[str, list[str]] = field(default_factory=dict)

    def resolve(self, term: str) -> str | None:
        """The current id, or None for a term that is unknown, or obsolete and not replaced."""
        return term if term in self.names else self.successors.get(term)

    def why_unresolved(self, term: str) -> str:
        return "obsolete, with no replacement" if term in self.successors else "not in the ontology"

    def parents(self, term: str) -> list[str]:
        return self.is_a.get(term, []) + self.part_of.get(term, [])

    def parents_first(self) -> list[str]:
        """All terms, each after its parents. Raises `graphlib.CycleError`."""
        return list(TopologicalSorter({term: self.parents(term) for term in self.names}).static_order())

    def ancestors(self, term: str) -> frozenset[str]:
        """Without the term itself."""
        if term not in self._ancestors:
            parents = self.parents(term)
            self._ancestors[term] = frozenset(parents).union(*map(self.ancestors, parents))
        return self._ancestors[term]

    def with_ancestors(self, terms: Iterable[str]) -> pd.Index:
        """These terms and all their ancestors, sorted."""
        terms = set(terms)
        return pd.Index(sorted(terms.union(*map(self.ancestors, terms))), dtype="str")

    def ancestry(self, terms: Iterable[str], among: Iterable[str] | None = None) -> sparse.csr_array:
        """(terms, among) true at [i, j] if j is i or an ancestor of i. `among` defaults to `terms`."""
        terms = list(terms)
        return marks([{term} | self.ancestors(term) for term in terms], terms if among is None else among)

    def save(self, path: str | Path) -> None:
        content = {item.name: getattr(self, item.name) for item in fields(self)}
        Path(path).write_text(json.dumps(content), encoding="utf-8")

    @classmethod
    def load(cls, path: str | Path) -> "Ontology":
        return cls(**json.loads(Path(path).read_text(encoding="utf-8")))

    @cached_property
    def _ancestors(self) -> dict[str, frozenset[str]]:
        return {}


def marks(rows: Iterable[Iterable[str]], columns: Iterable[str]) -> sparse.csr_array:
    """A boolean matrix that is true where a row holds a column's term. Other terms are left out."""
    position: Mapping[str, int] = {term: index for index, term in enumerate(columns)}
    found = [sorted({position[term] for term in row if term in position}) for row in rows]
    indices = np.array([index for row in found for index in row], np.int32)
    starts = np.cumsum([0, *map(len, found)], dtype=np.int32)
    return sparse.csr_array((np.ones(len(indices), bool), indices, starts), shape=(len(found), len(position)))
