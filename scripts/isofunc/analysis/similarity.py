"""G-SESAME semantic similarity (Wang et al. 2007)."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy import sparse

from isofunc.ontology.graph import Ontology

IS_A, PART_OF = 0.8, 0.6


def term_similarity(terms: Sequence[str], ontology: Ontology) -> np.ndarray:
    """(terms, terms): what common ancestors contribute to two terms, as a part of what all ancestors do."""

    @cache
    def contributions(term: str) -> dict[str, float]:
        values = {term: 1.0}
        for weight, parents in (IS_A, ontology.is_a), (PART_OF, ontology.part_of):
            for parent in parents.get(term, []):
                if ontology.aspects[parent] == ontology.aspects[term]:
                    for ancestor, value in contributions(parent).items():
                        values[ancestor] = max(values.get(ancestor, 0), weight * value)
        return values

    ancestors: dict[str, int] = {}
    rows = [contributions(term) for term in terms]
    columns = [ancestors.setdefault(ancestor, len(ancestors)) for row in rows for ancestor in row]
    entries = [value for row in rows for value in row.values()], columns, np.cumsum([0, *map(len, rows)])
    values = sparse.csr_array(entries, (len(rows), len(ancestors)), np.float32)
    shared = values @ (values.T.tocsr().toarray() > 0).astype(np.float32)
    shared += shared.T.copy()
    totals = values.sum(axis=1)
    shared /= totals[:, None] + totals
    np.fill_diagonal(shared, 1)
    return shared


def set_similarity(sets: Sequence[np.ndarray], similarity: np.ndarray) -> np.ndarray:
    """(sets, sets): the mean best match that the terms of two sets find in the other. None is empty."""
    sizes = np.array([len(terms) for terms in sets])
    starts = np.cumsum(sizes) - sizes
    distinct, members = np.unique(np.concatenate(sets), return_inverse=True)
    best = np.maximum.reduceat(similarity[np.ix_(distinct[members], distinct)], starts)
    matches = np.add.reduceat(best[:, members], starts, axis=1, dtype=np.float64)
    return (matches + matches.T) / (sizes[:, None] + sizes)
