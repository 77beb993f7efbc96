"""One method's calls as sparse matrices of isoforms by terms."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
from scipy import sparse

from isofunc.bags import Bags
from isofunc.ontology.graph import Ontology

# Methods that give exactly 0 to an isoform of which they know nothing.
SCORE_ZERO_WHEN_BLIND = {"imilp"}
COLUMNS_AT_ONCE = 500


@dataclass(frozen=True)
class Calls:
    method: str
    isoforms: pd.DataFrame  # isoform_id, gene_id, symbol, in the order of the rows
    ontology: Ontology
    accuracy: (
        pd.DataFrame
    )  # auc and beats_baselines, indexed by the modelled terms in the order of the columns
    inherited: sparse.csr_array  # (isoforms, terms) bool
    de_novo: sparse.csr_array  # (isoforms, terms) bool
    probability: sparse.csr_array  # (isoforms, terms) of the de novo calls
    unscored: np.ndarray  # (isoforms, terms) true where the method has nothing to go by

    @classmethod
    def from_table(
        cls,
        method: str,
        table: pd.DataFrame,
        isoforms: pd.DataFrame,
        ontology: Ontology,
        accuracy: pd.DataFrame,
        unscored: np.ndarray | None = None,
    ) -> "Calls":
        """From rows of isoform_id, term, kind and probability, and `accuracy` with a row for each term."""
        accuracy = accuracy.set_index("term")
        shape = len(isoforms), len(accuracy)
        rows = positions(table["isoform_id"], pd.Index(isoforms["isoform_id"]))
        columns = positions(table["term"], accuracy.index)
        old = (table["kind"] == "inherited").to_numpy()

        def matrix(values: np.ndarray, kept: np.ndarray) -> sparse.csr_array:
            return sparse.csr_array((values[kept], (rows[kept], columns[kept])), shape)

        matrices = matrix(old, old), matrix(~old, ~old), matrix(table["probability"].to_numpy(float), ~old)
        unscored = np.broadcast_to(False, shape) if unscored is None else unscored
        return cls(method, isoforms, ontology, accuracy, *matrices, unscored)

    @property
    def terms(self) -> pd.Index:
        return self.accuracy.index

    @cached_property
    def bags(self) -> Bags:
        return Bags.from_table(self.isoforms)

    @cached_property
    def genes(self) -> pd.DataFrame:
        """gene_id and symbol, in the order of `bags.genes`."""
        return self.isoforms[["gene_id", "symbol"]].take(self.bags.starts).reset_index(drop=True)

    @cached_property
    def term_table(self) -> pd.DataFrame:
        names, aspects = self.terms.map(self.ontology.names), self.terms.map(self.ontology.aspects)
        return pd.DataFrame({"term": self.terms, "term_name": names, "aspect": aspects}, dtype="str")

    @cached_property
    def made(self) -> sparse.csr_array:
        """(isoforms, terms) calls of either kind."""
        return self.inherited + self.de_novo

    @property
    def never_scored(self) -> np.ndarray:
        """(isoforms,) true if unscored for every term."""
        return np.asarray(self.unscored.all(axis=1))

    def under(self, term: str) -> np.ndarray:
        """The positions of the modelled terms that are this term or its descendants."""
        return self.ontology.ancestry(self.terms, [term]).nonzero()[0]

    def carriers(self, term: str) -> np.ndarray:
        """(isoforms,) true with a call for the term, modelled or not, or for a descendant."""
        return self.made[:, self.under(term)].sum(axis=1) > 0

    def most_specific(self, sets: sparse.csr_array) -> sparse.csr_array:
        """(n, terms) each row's terms, without the ancestors of others in the same branch."""
        return (sets > sets @ self._above).sorted_indices()

    def lacking(self, sets: sparse.csr_array, having: np.ndarray, others: np.ndarray) -> sparse.csr_array:
        """(pairs, terms) what the first isoform has in `sets`, and the second was scored for and lacks."""
        only = sets[having] > sets[others]
        only.data &= ~self.unscored[np.repeat(others, np.diff(only.indptr)), only.indices]
        only.eliminate_zeros()
        return only

    @cached_property
    def _above(self) -> sparse.csr_array:
        lineage, aspects = self.ontology.ancestry(self.terms), self.term_table["aspect"].factorize()[0]
        terms, ancestors = lineage.nonzero()
        kept = (terms != ancestors) & (aspects[terms] == aspects[ancestors])
        return sparse.csr_array((kept[kept], (terms[kept], ancestors[kept])), lineage.shape)


def load_calls(
    method: str, path: str, scores: str, isoforms: pd.DataFrame, ontology: Ontology, accuracy: pd.DataFrame
) -> Calls:
    """From `calls/<method>.parquet`, `scores/<method>.parquet` and all of `evaluation/terms.tsv`."""
    table = pd.read_parquet(path, columns=["isoform_id", "term", "kind", "probability"])
    accuracy, unscored = accuracy[accuracy["method"] == method], None
    if method in SCORE_ZERO_WHEN_BLIND and len(accuracy):
        unscored = np.hstack([part == 0 for part in _score_columns(scores, accuracy["term"].tolist())])
    return Calls.from_table(method, table, isoforms, ontology, accuracy, unscored)


def _score_columns(path: str | Path, terms: list[str]) -> Iterator[np.ndarray]:
    with pq.ParquetFile(path) as file:
        for start in range(0, len(terms), COLUMNS_AT_ONCE):
            some = terms[start : start + COLUMNS_AT_ONCE]
            yield file.read(some, use_threads=False).to_pandas()[some].to_numpy()


def positions(column: pd.Series, index: pd.Index) -> np.ndarray:
    """Where each id is in the index. Each is looked up once, however many millions of rows repeat it."""
    categories = column.astype("category").cat
    return index.get_indexer(categories.categories).astype(np.int32)[categories.codes]
