"""Which of a gene's isoforms carries a term: a sum of clues, in log-odds relative to the best isoform."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd
from scipy import sparse

from isofunc.bags import Bags
from isofunc.logistic import ranking_slopes
from isofunc.methods.fusion.associations import Associations
from isofunc.methods.fusion.domains import Domains
from isofunc.methods.fusion.expression import Expression

# Gene labels cannot tell these weights, so they are fixed; users' own isoform labels adjust them.
WEIGHTS = pd.Series(
    {
        "peak share of expression": 0.75,
        "peak level of expression": 0.1,
        "transcripts": 0.6,
        "length kept": 0.75,
        "domains kept": 0.25,
        "the term's domains kept": 2.0,
        "expressed with the term's genes": 1.0,
    }
)
# An isoform inherits unless it is further behind the best. Less expression alone seldom puts it there.
MARGIN = np.log(4)


@dataclass(frozen=True)
class IsoformClues:
    bags: Bags
    general: np.ndarray  # (clues, isoforms) those that are the same for every term
    lost: sparse.csr_array

    @classmethod
    def of(
        cls,
        bags: Bags,
        expression: Expression,
        domains: Domains,
        missing: np.ndarray,
        transcripts: np.ndarray,
    ) -> "IsoformClues":
        # Where proteins do not tell a gene's isoforms apart by length, the ends of their domains stand in.
        missing = np.where(bags.best(missing)[bags.gene_of] > 0, missing, domains.missing)
        peaks = expression.peak_share, expression.peak_level
        general = np.stack(
            [*peaks, np.log(transcripts), -missing, -domains.lost.sum(axis=1)], dtype=np.float32
        )
        return cls(bags, general, domains.lost.astype(np.float32))

    def by_term(
        self, associations: Associations, positive: sparse.csr_array, isoforms: np.ndarray
    ) -> Iterator[np.ndarray]:
        """For each row of (terms, training genes), the clues as (WEIGHTS, isoforms)."""
        general, lost = self.general[:, isoforms], self.lost[isoforms]
        for start in range(0, positive.shape[0], 200):
            some = positive[start : start + 200]
            direction = associations.direction(some)
            # Isoforms are measured less well than genes: count the fit only where expression explains a term.
            count = some.sum(axis=1)
            explained = ((direction**2).sum(axis=1) * count / (some.shape[1] - count + 1))[:, None]
            fits = associations.expression_fit(direction, isoforms) * explained / (explained + 0.1)
            for precision, fit in zip(associations.domain_precision(some), fits, strict=True):
                yield np.vstack([general, -(lost @ precision), fit])

    def learn_weights(
        self, associations: Associations, known: pd.DataFrame, positive: sparse.csr_array
    ) -> np.ndarray:
        """Logistic regression on (carrier, sibling) pairs, starting from the fixed weights.

        `known` has `row` (of `positive`), `isoform` and `has_function`.
        """
        gaps = []
        every = self.by_term(associations, positive, np.arange(len(self.bags.isoforms)))
        for clues, (_, records) in zip(every, known.groupby("row"), strict=True):
            for gene, own in records.groupby(self.bags.gene_of[records["isoform"]]):
                isoforms = self.bags.isoforms_of(gene)
                carriers = own["isoform"][own["has_function"]].to_numpy()
                carriers = carriers if len(carriers) else np.setdiff1d(isoforms, own["isoform"])
                pairs = list(product(carriers, np.setdiff1d(isoforms, carriers)))
                gaps += [(gene, clues[:, ours] - clues[:, theirs]) for ours, theirs in pairs]
        if not gaps:
            return WEIGHTS.to_numpy()
        genes, differences = map(np.array, zip(*gaps, strict=True))
        weight = 1 / np.bincount(genes)[genes]  # each gene counts once
        return ranking_slopes(differences, weight, WEIGHTS.to_numpy())


def behind_the_best(support: np.ndarray, bags: Bags, verdicts: np.ndarray) -> np.ndarray:
    """(isoforms,) at most 0. Verdicts of +1 and -1 are users' own labels, and overrule the clues."""
    gap = support - bags.best(support)[bags.gene_of]
    if not verdicts.any():
        return gap
    support = np.where(verdicts < 0, -np.inf, support)
    best = bags.best(support)[bags.gene_of]
    open_gap = support - np.where(np.isfinite(best), best, 0)
    # Where every isoform is denied, the labels do not tell them apart.
    denied = np.where(np.isfinite(best), np.minimum(gap, 0) - 2 * MARGIN, gap)
    confirmed = bags.best(verdicts)[bags.gene_of] > 0
    return np.select([verdicts > 0, verdicts < 0], [0, denied], open_gap - confirmed * MARGIN / 2)
