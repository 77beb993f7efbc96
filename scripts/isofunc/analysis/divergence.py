"""Functional divergence of each gene's isoforms, per GO branch (Li et al. 2014)."""

import numpy as np
import pandas as pd
from scipy import sparse

from isofunc.analysis.calls import Calls
from isofunc.analysis.similarity import set_similarity, term_similarity
from isofunc.ontology.graph import ASPECTS

DISTINCT = 0.5


def divergence(calls: Calls) -> pd.DataFrame:
    specific = calls.most_specific(calls.inherited)
    return pd.concat([_in_branch(calls, specific, aspect) for aspect in ASPECTS.values()], ignore_index=True)


def divergence_summary(table: pd.DataFrame) -> pd.DataFrame:
    marked = table.assign(identical=table["divergence"] == 0, distinct=table["divergence"] > DISTINCT)
    figures = marked.groupby("aspect").agg(
        n_genes=("divergence", "size"),
        mean=("divergence", "mean"),
        share_identical=("identical", "mean"),
        share_distinct=("distinct", "mean"),
    )
    return figures.reset_index()


def _in_branch(calls: Calls, specific: sparse.csr_array, aspect: str) -> pd.DataFrame:
    bags, terms = calls.bags, np.flatnonzero(calls.term_table["aspect"] == aspect)
    sets = specific[:, terms]
    similarity = term_similarity(calls.terms[terms].tolist(), calls.ontology)
    own_terms = np.split(sets.indices, sets.indptr[1:-1])
    compared = np.bincount(bags.gene_of[np.diff(sets.indptr) > 0], minlength=len(bags.genes))
    genes = np.flatnonzero(compared > 1)
    values = np.zeros(len(genes))
    for row, gene in enumerate(genes):
        isoforms = own_terms[bags.starts[gene] : bags.starts[gene] + bags.sizes[gene]]
        alike = set_similarity([own for own in isoforms if len(own)], similarity)
        values[row] = (1 - alike).sum() / (len(alike) * (len(alike) - 1))
    return calls.genes.take(genes).assign(
        aspect=aspect, n_isoforms=bags.sizes[genes], n_compared=compared[genes], divergence=values
    )
