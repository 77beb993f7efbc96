"""Genes as bags of isoforms."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse


@dataclass(frozen=True)
class Bags:
    """The order of isoforms and genes that every array follows. A gene's isoforms are adjacent."""

    isoforms: pd.Index
    genes: pd.Index
    gene_of: np.ndarray  # (isoforms,) position in `genes`, never decreasing

    @classmethod
    def from_table(cls, table: pd.DataFrame) -> "Bags":
        """From a table of `isoform_id` and `gene_id` that is grouped by gene."""
        gene_of, genes = pd.factorize(table["gene_id"])
        if (np.diff(gene_of) < 0).any():
            raise ValueError("The isoforms of each gene must be adjacent.")
        return cls(pd.Index(table["isoform_id"]), pd.Index(genes, name="gene_id"), gene_of)

    @classmethod
    def load(cls, path: str) -> "Bags":
        return cls.from_table(pd.read_parquet(path, columns=["isoform_id", "gene_id"]))

    @cached_property
    def sizes(self) -> np.ndarray:
        """(genes,) the number of isoforms."""
        return np.bincount(self.gene_of, minlength=len(self.genes))

    @cached_property
    def has_siblings(self) -> np.ndarray:
        """(isoforms,) whether the gene has other isoforms."""
        return self.sizes[self.gene_of] > 1

    @cached_property
    def starts(self) -> np.ndarray:
        """(genes,) the position of the first isoform."""
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def members(self) -> sparse.csr_array:
        """(genes, isoforms) ones that mark membership: `members @ x` sums over each gene."""
        count = len(self.isoforms)
        entries = np.ones(count, np.float32), (self.gene_of, np.arange(count))
        return sparse.csr_array(entries, shape=(len(self.genes), count))

    def isoforms_of(self, gene: int) -> np.ndarray:
        """The positions of one gene's isoforms."""
        return self.starts[gene] + np.arange(self.sizes[gene])

    def take(self, genes: np.ndarray) -> "Bags":
        """Only the genes in a mask, in the same order."""
        kept = genes[self.gene_of]
        return Bags(self.isoforms[kept], self.genes[genes], (np.cumsum(genes) - 1)[self.gene_of[kept]])

    def best(self, scores: np.ndarray) -> np.ndarray:
        """(..., isoforms) to (..., genes): each gene's highest score."""
        best = np.take(scores, self.starts, axis=-1)
        for genes, isoforms in self._later_isoforms:  # much faster than reduceat on short bags
            best[..., genes] = np.maximum(np.take(best, genes, axis=-1), np.take(scores, isoforms, axis=-1))
        return best

    def near_best(self, scores: np.ndarray, margin: np.ndarray | np.floating) -> np.ndarray:
        """(..., isoforms) true where a score is within the margin of its gene's highest."""
        return scores >= np.take(self.best(scores) - margin, self.gene_of, axis=-1)

    @cached_property
    def _later_isoforms(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """The genes that have a second isoform with its position, then those that have a third, and so on."""
        genes = [np.flatnonzero(self.sizes > offset) for offset in range(1, self.sizes.max(initial=0))]
        return [(some, self.starts[some] + offset) for offset, some in enumerate(genes, 1)]
