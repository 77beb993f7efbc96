"""Gene labels for a set of terms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse

MATRICES = ("positive", "negative", "related")


@dataclass(frozen=True)
class Labels:
    """Boolean matrices with one column per gene, in the order of `Bags.genes`."""

    terms: pd.Index
    positive: sparse.csr_array  # (terms, genes) annotated, after propagation
    negative: sparse.csr_array  # (terms, genes) annotated to a sibling term, and not to this one
    labelled: np.ndarray  # (genes,) has any annotation; the others are never negatives
    related_terms: pd.Index  # every term that has a gene, modelled or not
    related: sparse.csr_array  # (related_terms, genes) their positives, for methods that borrow from them

    def take(self, terms: Sequence[str] | pd.Index) -> "Labels":
        """Only these terms, in this order."""
        rows = self.terms.get_indexer(terms)
        if (rows < 0).any():
            raise KeyError(f"No labels for {pd.Index(terms)[rows < 0].tolist()}")
        return replace(
            self, terms=self.terms[rows], positive=self.positive[rows], negative=self.negative[rows]
        )

    def hide(self, genes: np.ndarray) -> "Labels":
        """As if the genes in a mask had never been annotated."""
        hidden = {name: _without_columns(getattr(self, name), genes) for name in MATRICES}
        return replace(self, labelled=self.labelled & ~genes, **hidden)

    def save(self, path: str) -> None:
        arrays = {
            f"{name}_{part}": getattr(getattr(self, name), part)
            for name in MATRICES
            for part in ("indices", "indptr")
        }
        names = {name: getattr(self, name).to_numpy(str) for name in ("terms", "related_terms")}
        np.savez(path, labelled=self.labelled, **names, **arrays)

    @classmethod
    def load(cls, path: str) -> "Labels":
        with np.load(path) as stored:
            labelled = stored["labelled"]
            matrices = {
                name: _marks(stored[f"{name}_indices"], stored[f"{name}_indptr"], len(labelled))
                for name in MATRICES
            }
            terms, related_terms = pd.Index(stored["terms"]), pd.Index(stored["related_terms"])
        return cls(terms=terms, related_terms=related_terms, labelled=labelled, **matrices)


def _marks(indices: np.ndarray, indptr: np.ndarray, columns: int) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(indices), bool), indices, indptr), shape=(len(indptr) - 1, columns))


def _without_columns(matrix: sparse.csr_array, columns: np.ndarray) -> sparse.csr_array:
    kept = matrix.copy()
    kept.data &= ~columns[kept.indices]
    kept.eliminate_zeros()
    return kept
