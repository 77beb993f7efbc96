"""What the page needs to work out supporting evidence for any isoform and term (see assets/evidence.js)."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from sklearn.utils.extmath import randomized_svd

from isofunc.report.run import Run

COMPONENTS = 32
PROFILE_LENGTH = 100  # profiles are stored as whole numbers


def mean_expression(studies: Mapping[str, pd.DataFrame]) -> np.ndarray:
    """(isoforms, studies), NaN where unmeasured."""
    return np.column_stack([study.mean(axis=1).to_numpy(float) for study in studies.values()])


def expression_shares(means: np.ndarray, run: Run) -> np.ndarray:
    """(isoforms,) the share of the gene's expression, averaged over the studies that can tell.

    A study weighs by the gene's log expression in it, since shares of next to nothing are noise. One that
    misses an isoform which another study measures is left out, as it would hand that share to the siblings.
    """
    measured = ~np.isnan(means).all(axis=1)
    known = np.where(measured[:, None], means, 0)
    totals = (run.bags.members @ known)[run.bags.gene_of]
    weights = pd.DataFrame(np.log1p(totals))
    shares = (weights * known / totals).sum(axis=1) / weights.sum(axis=1)
    return shares.where(measured).to_numpy()


def expression_profiles(studies: Mapping[str, pd.DataFrame]) -> np.ndarray:
    """(isoforms, components) vectors of one length, whose cosines approximate co-expression.

    Log expression is centred within each study, so that level plays no part, and studies weigh alike.
    An isoform that never varies has a zero vector.
    """
    blocks = []
    for study in studies.values():
        logs = np.log2(study.astype(np.float32) + 1)
        centred = logs.sub(logs.mean(axis=1), axis=0).mask(logs.max(axis=1) == logs.min(axis=1), axis=0)
        blocks.append((centred - centred.mean()).fillna(0).to_numpy(np.float32) / study.shape[1] ** 0.5)
    joined = np.hstack(blocks)
    _, _, axes = randomized_svd(joined, min(COMPONENTS, *joined.shape), random_state=0)
    reduced = joined @ axes.T
    lengths = np.linalg.norm(reduced, axis=1, keepdims=True)
    return np.rint(PROFILE_LENGTH * reduced / np.where(lengths > 0, lengths, 1)).astype(np.int8)


def main_isoforms(means: np.ndarray, run: Run) -> np.ndarray:
    """(genes,) the position of each gene's most expressed isoform."""
    return pd.Series(np.nansum(means, axis=1)).groupby(run.bags.gene_of).idxmax().to_numpy()


def domain_genes(run: Run) -> dict[str, list[int]]:
    """Per domain, the annotated genes that have it in any isoform."""
    domains = run["features/domains"]
    genes = run.bags.gene_of[run.bags.isoforms.get_indexer(domains["isoform_id"])]
    pairs = pd.DataFrame({"domain": domains["domain"], "gene": genes})[run.labels.labelled[genes]]
    return pairs.drop_duplicates().groupby("domain", observed=True)["gene"].agg(list).to_dict()
