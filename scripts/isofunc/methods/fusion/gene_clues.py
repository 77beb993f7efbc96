"""The clues from which a gene's score for a term is stacked."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from isofunc.bags import Bags
from isofunc.methods.fusion.associations import Associations
from isofunc.methods.fusion.domains import Domains
from isofunc.methods.fusion.kernel import Kernel, Ridge
from isofunc.progress import progress

BROADEST_RELATIVE = 2000  # genes; a broader term says little and costs much
TERMS_AT_ONCE = 400


class GeneClues:
    """One fit: everything here comes from the labels of `training` alone."""

    def __init__(
        self,
        bags: Bags,
        kernel: Kernel,
        domains: Domains,
        associations: Associations,
        related: sparse.csr_array,
        training: np.ndarray,
        scored: np.ndarray,
    ) -> None:
        """`related` is (all terms, training genes); `training` and `scored` are masks of genes."""
        self.kernel, self.associations, self.training, self.scored = kernel, associations, training, scored
        self.bags, self.isoforms = bags.take(scored), scored[bags.gene_of]
        self.domains, self.family_sizes = domains.present[scored], domains.present.sum(axis=0)
        sizes = related.sum(axis=1)
        self.relatives = related[(sizes >= 2) & (sizes <= BROADEST_RELATIVE)]
        self.richness = np.maximum(
            related.sum(axis=0), 1
        )  # how many terms a gene has: how well it is studied

    def of(self, positive: sparse.csr_array) -> Iterator[np.ndarray]:
        """For each row of (terms, training genes), the clues as (clues, scored genes)."""
        ridge = Ridge(
            self.kernel, np.flatnonzero(self.training), np.flatnonzero(self.scored), 3 * positive.shape[0]
        )
        log_richness = np.log(self.richness)
        of_gene = [
            ridge.predict((log_richness - log_richness.mean())[None])[0],
            np.log1p(self.domains @ self.family_sizes) / 2,
            np.log1p(self.domains.sum(axis=1)),
        ]
        for start in progress(range(0, positive.shape[0], TERMS_AT_ONCE), "fusion, terms"):
            some = positive[start : start + TERMS_AT_ONCE]
            direction = self.associations.direction(some)
            precision = self.associations.domain_precision(some)
            of_pair = [
                *np.split(np.arcsinh(8 * ridge.predict(self._targets(some))), 3),
                np.log(0.003 - self.domains @ np.log1p(-precision).T).T / 2,
                # A gene is a bag: one isoform in the right place is enough, however small its share.
                np.arcsinh(self.bags.best(self.associations.expression_fit(direction, self.isoforms))),
            ]
            count = some.sum(axis=1) + 1
            of_term = [
                np.log(count / len(self.richness)) / 2,
                np.log((some @ self.richness + self.richness.mean()) / count / self.richness.mean()),
                np.log((direction**2).sum(axis=1) + 0.03) / 2,
            ]
            for row in range(some.shape[0]):
                clues = np.broadcast_arrays(*(clue[row] for clue in of_pair + of_term), *of_gene)
                yield np.stack(clues, dtype=np.float32)

    def _targets(self, positive: sparse.csr_array) -> np.ndarray:
        """(3 terms, training genes), standardised: the labels, then smoothed narrowly and widely.

        Smoothing credits a gene for each of its terms by that term's cosine with this one.
        """
        sizes = np.maximum(positive.sum(axis=1), 1) * self.relatives.sum(axis=1)[:, None]
        cosine = (self.relatives @ positive.T).toarray() / np.sqrt(sizes)
        narrow, wide = np.split((self.relatives.T @ np.hstack([cosine**2, cosine])).T, 2)
        # Without the division, well-studied genes would look related to everything.
        targets = np.vstack([positive.toarray(), narrow / self.richness**0.5, wide / self.richness**0.7])
        targets -= targets.mean(axis=1, keepdims=True)
        return targets / (targets.std(axis=1, keepdims=True) + 1e-9)
