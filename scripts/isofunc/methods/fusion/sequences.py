"""What protein sequences say about genes, and about the isoforms within each."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from isofunc.bags import Bags
from isofunc.methods.fusion.scaling import leading_axes, standard

RESIDUES = np.frombuffer(b"ACDEFGHIKLMNPQRSTVWY", np.uint8)
WORD = 8  # unrelated proteins almost never share so many residues in a row, and they fill one uint64
COMMONEST_WORD = 200  # genes; a word in more is a low-complexity repeat
TARGETING = 30  # signal and transit peptides lie in the first residues


@dataclass(frozen=True)
class Sequences:
    """A gene is described by its longest protein. One without a protein gets the average, or zeros."""

    composition: np.ndarray  # (genes, features)
    words: sparse.csr_array  # (genes, words) rows no longer than 1, whose products measure homology
    embedding: np.ndarray  # (genes, axes)
    missing: np.ndarray  # (isoforms,) the share of the longest protein's length that the isoform lacks

    @classmethod
    def of(cls, proteins: pd.DataFrame, embeddings: pd.DataFrame | None, bags: Bags) -> "Sequences":
        sequences = (
            proteins.set_index("isoform_id")["sequence"].astype("str").reindex(bags.isoforms).fillna("")
        )
        lengths = sequences.str.len().to_numpy(float)
        longest = np.lexsort((-lengths, bags.gene_of))[bags.starts]
        encoded = [np.frombuffer(sequence.encode(), np.uint8) for sequence in sequences.iloc[longest]]
        missing = 1 - lengths / np.maximum(lengths[longest], 1)[bags.gene_of]
        # An isoform whose protein is not given is taken to be like its siblings, not to be empty.
        missing = pd.Series(missing).where(lengths > 0)
        missing = missing.fillna(missing.groupby(bags.gene_of).transform("mean")).fillna(0).to_numpy()
        embedding = np.zeros((len(encoded), 0))
        if embeddings is not None and len(embeddings):
            table = embeddings.set_index("isoform_id").reindex(bags.isoforms[longest])
            embedding = standard(table.to_numpy(float))
            embedding = embedding @ leading_axes(embedding, 64)
        return cls(_composition(encoded), _shared_words(encoded), embedding, missing)


def _composition(proteins: list[np.ndarray]) -> np.ndarray:
    """Residue frequencies of the whole protein and of its start, and its length."""
    table = np.full((len(proteins), 2 * len(RESIDUES) + 1), np.nan)
    for row, protein in enumerate(proteins):
        if len(protein):
            parts = [
                np.bincount(part, minlength=256)[RESIDUES] / len(part)
                for part in (protein, protein[:TARGETING])
            ]
            table[row] = np.r_[*np.sqrt(parts), np.log(len(protein))]
    table = standard(table) * np.repeat([1, 0.5, 2], [len(RESIDUES), len(RESIDUES), 1])
    return table[:, table.any(axis=0)]


def _shared_words(proteins: list[np.ndarray]) -> sparse.csr_array:
    windows = [
        np.lib.stride_tricks.sliding_window_view(p, WORD) if len(p) >= WORD else p[:0] for p in proteins
    ]
    words = [np.unique(np.ascontiguousarray(window).view(np.uint64)) for window in windows]
    genes = np.repeat(np.arange(len(words)), [len(some) for some in words])
    _, word, count = np.unique(np.concatenate(words), return_inverse=True, return_counts=True)
    useful = (count > 1) & (count <= COMMONEST_WORD)
    genes, word = genes[useful[word]], (np.cumsum(useful) - 1)[word[useful[word]]]
    weight = (np.bincount(genes) + WORD)[genes] ** -0.5  # one chance match does not make a homologue
    return sparse.csr_array((weight, (genes, word)), (len(words), useful.sum()), dtype=np.float32)
