"""Batched IsoResolve beside the plain implementation, on simulated features."""

from argparse import Namespace
from time import perf_counter

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from benchmarks.measuring import print_figure, stated
from benchmarks.simulated import Genome, Shape
from isofunc.config import defaults
from isofunc.methods.isoresolve import IsoResolve
from tests.plain import isoresolve as plain

# One block of terms, on one training set, with each λ: the unit of work in tuning.
SHAPE = Shape(genes=15_000, isoforms=19_000, single=12_500, studies=1, samples=365, nodes=9000, terms=1000)
K = 20


def ratio(options: Namespace) -> None:
    """IsoResolve's time per fit, against the plain implementation."""
    genome = Genome(SHAPE.scaled(options.scale))
    bags, features = genome.bags, np.log2(genome.expression() + 1)
    positive, everyone = genome.positive(), np.ones(len(bags.genes), bool)

    def batched(terms: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
        """Coefficients (terms, λs, features) from nothing but features and labels, and the centre."""
        method = IsoResolve(bags, features, defaults("isoresolve"))
        training, penalties = method.training(everyone), np.tile(method.penalties, (terms.shape[0], 1))
        found = np.array([path[:, -1].copy() for path in method.fit(training, terms, penalties, K)])
        return np.tensordot(found, training.grams.basis.T, 1), training.isoform_mean

    with threadpool_limits(options.cores):
        batched(positive[:1])  # compiles
        start = perf_counter()
        coefficients, centre = batched(positive)
        ours = (perf_counter() - start) / coefficients[..., 0].size
        theirs, differences = [], []
        for term, penalty in enumerate(sorted(defaults("isoresolve")["lambdas"])):
            start = perf_counter()
            expected = plain.scores(features, bags.gene_of, positive[term].toarray(), everyone, penalty, K)
            theirs.append(perf_counter() - start)
            differences.append(abs((features - centre) @ coefficients[term, term] - expected).max())
    print(f"{len(bags.genes):,} genes, {len(features):,} isoforms, {features.shape[1]} features, k = {K}")
    print_figure(f"plain, the fastest of {len(theirs)} fits", min(theirs) * 1e3, "ms")
    print_figure(f"batched, mean of {coefficients[..., 0].size:,} fits with their set-up", ours * 1e3, "ms")
    print_figure("speed-up", min(theirs) / ours, "times", stated(options, 3000), least=True)
    print_figure("largest difference in scores", max(differences), "", 1e-8)
