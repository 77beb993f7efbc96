"""iMILP on the human slim terms: its speed against a plain sparse loop, and what the low rank costs.

python -m benchmarks imilp [--workdir FOLDER] [--cores 2] [--settings]
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from threadpoolctl import threadpool_limits

from benchmarks.human import ENSEMBL_STUDIES, REFSEQ_STUDIES, data, human_config
from benchmarks.measuring import print_figure, print_table, run
from isofunc.bags import Bags
from isofunc.config import defaults
from isofunc.evaluation.folds import Folds
from isofunc.evaluation.metrics import measure
from isofunc.evaluation.nested import held_out_scores
from isofunc.expression.networks import Network, load_networks
from isofunc.formats.results import read_result
from isofunc.methods.imilp import IMilp
from isofunc.ontology.labels import Labels
from tests.plain import imilp as plain

CONVERGED = {"max_iterations": 50}
PAPER = CONVERGED | {"balance": False, "epsilon": 0.01, "unlabelled_norm": 1}
TIMED = {"defaults": {}, "run to convergence": CONVERGED, "the paper's clamping": PAPER}
COMPARED = {
    "all networks, no selection": {"min_validation": 10**9},
    "1 round": {"max_iterations": 1},
    "run to convergence": CONVERGED,
    "the same, unlabelled_norm 1": CONVERGED | {"unlabelled_norm": 1},
    "the paper's clamping and selection": PAPER | {"selection_subset": "all", "min_validation": 1},
}


class Job:
    def __init__(self, results: Path) -> None:
        self.bags = Bags.load(str(results / "reference/isoforms.parquet"))
        self.networks = load_networks((results / "networks").glob("*.npz"))
        terms = read_result(results / "labels/terms.tsv")
        kept = terms["term"][terms["imilp_skip"] == ""]
        self.labels = Labels.load(str(results / "labels/labels.npz")).take(kept)
        self.folds = Folds.draw(np.arange(len(self.bags.genes)), 5, seed=1, repeat=0)

    def accuracy(self, **changes: Any) -> dict[str, float]:
        """Mean AUC under nested cross-validation, by protocol and subset."""
        method, start = IMilp(self.bags, self.networks, defaults("imilp", **changes)), perf_counter()
        choices = method.tune(self.labels, self.folds).settings
        scores = held_out_scores(method, choices, self.bags, self.labels, self.folds)
        seconds = perf_counter() - start
        aucs = (
            measure(scores, self.bags, self.labels, self.folds).groupby(["protocol", "subset"])["auc"].mean()
        )
        shown = ("siblings", "single"), ("siblings", "all"), ("genes", "all")
        return {" ".join(key): aucs[key] for key in shown} | {"seconds": seconds}

    def training_sets(self) -> Labels:
        """Every term with every outer fold hidden, as one block."""
        sets = [self.labels.hide(self.folds.genes(fold)) for fold in range(self.folds.count)]
        positive, negative = (
            sparse.vstack([s.positive for s in sets]),
            sparse.vstack([s.negative for s in sets]),
        )
        return replace(
            self.labels, terms=pd.RangeIndex(positive.shape[0]), positive=positive, negative=negative
        )


def plain_operator(network: Network, isoforms: int) -> sparse.csr_array:
    weights = np.zeros((len(network.nodes),) * 2, np.float32)
    for start, strip in network.strips():
        weights[start : start + len(strip), start:] = strip
        weights[start:, start : start + len(strip)] = strip.T
    return plain.laplacian(weights, network.nodes, isoforms).astype(np.float64)


def plain_seconds(job: Job, network: Network, block: Labels) -> float:
    """The fastest of three loops of 50 iterations. Also shows that the batched scores are the same."""
    operator, method = plain_operator(network, len(job.bags.isoforms)), alone(job, network)
    few = block.take(block.terms[:3])
    batched = method.score(few, dict.fromkeys(few.terms, (0,)), np.ones(len(job.bags.genes), bool))
    times, differences = [], []
    for scores, signs in zip(
        batched, few.positive.toarray().astype(int) - few.negative.toarray(), strict=True
    ):
        inputs = operator, network.nodes, job.bags.gene_of, signs
        differences.append(abs(plain.propagate(*inputs, method.settings) - scores).max())
        start = perf_counter()
        plain.propagate(*inputs, method.settings | CONVERGED | {"tolerance": 0})
        times.append(perf_counter() - start)
    print_figure("plain CSR loop of 50 iterations", min(times) * 1e3, "ms")
    print_figure("largest difference from the plain scores", max(differences), "")
    return min(times)


def alone(job: Job, network: Network, **changes: Any) -> IMilp:
    return IMilp(job.bags, {network.study: network}, defaults("imilp", min_validation=1, **changes))


def ratios(job: Job) -> None:
    """Times include building the weights, and inside selection also the AUCs."""
    network, block = job.networks["body_map"], job.training_sets()
    theirs = plain_seconds(job, network, block)
    for name, changes in TIMED.items():
        method, start = alone(job, network, **changes), perf_counter()
        method.score(block, dict.fromkeys(block.terms, (0,)), np.ones(len(job.bags.genes), bool))
        exact, start = (perf_counter() - start) / len(block.terms), perf_counter()
        validated = method.tune(job.labels, job.folds).table["auc"].count()
        inside = (perf_counter() - start) / (validated * len(list(job.folds.inner_fits())))
        print_figure(f"{name}: exact, {exact * 1e3:.3g} ms", theirs / exact, "times", 80, least=True)
        print_figure(
            f"{name}: in selection, {inside * 1e3:.3g} ms", theirs / inside, "times", 500, least=True
        )


def benchmark(options: Namespace) -> None:
    studies = ENSEMBL_STUDIES + REFSEQ_STUDIES
    config = human_config(options, "transcripts_ccds.tsv.gz", studies, data("slim_terms.txt"))
    job = Job(run(options, config, "networks", "labels", reuse=True).results)
    with threadpool_limits(options.cores):
        ratios(job)
        variants = {"defaults": {}, "exact selection": {"selection_operator": "exact"}}
        variants |= COMPARED if options.settings else {}
        table = pd.DataFrame({name: job.accuracy(**changes) for name, changes in variants.items()}).T
    print_table(table.reset_index(names=f"mean AUC of {len(job.labels.terms)} terms"), digits=4)
    aucs = table["siblings single"]
    print_figure("mean AUC (siblings, single)", aucs["defaults"], "", 0.61, least=True)
    print_figure("its shift by the low rank", abs(aucs["defaults"] - aucs["exact selection"]), "", 0.005)


if __name__ == "__main__":
    parser = ArgumentParser("python -m benchmarks imilp", description=__doc__)
    parser.add_argument("--workdir", type=Path, help="keep networks and labels here, and reuse them")
    parser.add_argument("--cores", type=int, default=2, help="default: 2")
    parser.add_argument(
        "--settings", action="store_true", help="also compare other settings, for some minutes"
    )
    options = parser.parse_args(namespace=Namespace(scale=1))
    with TemporaryDirectory(prefix="isofunc-benchmark-") as scratch:
        options.workdir = (options.workdir or Path(scratch)).resolve()
        benchmark(options)
