"""Fit a method on data frames, outside the workflow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from isofunc.bags import Bags
from isofunc.config import defaults
from isofunc.errors import InputError
from isofunc.evaluation.folds import Folds
from isofunc.evaluation.metrics import measure
from isofunc.evaluation.nested import held_out_scores
from isofunc.expression.features import log_features
from isofunc.expression.networks import build_network
from isofunc.methods.fusion.method import Fusion
from isofunc.methods.imilp import IMilp
from isofunc.methods.interface import Method
from isofunc.methods.isoresolve import IsoResolve
from isofunc.ontology.labels import Labels


@dataclass(frozen=True)
class Fit:
    scores: pd.DataFrame  # the final model's: isoforms in rows, terms in columns
    metrics: pd.DataFrame  # held-out accuracy under nested cross-validation


def fit(
    method: str,
    isoforms: pd.DataFrame,
    studies: Mapping[str, pd.DataFrame],
    annotations: pd.DataFrame,
    domains: pd.DataFrame | None = None,
    terms: Sequence[str] | None = None,
    folds: int = 5,
    seed: int = 1,
) -> Fit:
    """Fit `imilp`, `isoresolve` or `fusion` with the default settings.

    `isoforms` has `isoform_id` and `gene_id`; each study is TPM or FPKM, indexed by isoform id; `domains`
    has `isoform_id` and `domain`. `annotations` has `gene_id` and `term`, and is taken as it is: nothing is
    propagated, and all terms count as siblings. `terms` defaults to all of them.
    """
    isoforms = isoforms.sort_values(["gene_id", "isoform_id"], ignore_index=True)
    bags = Bags.from_table(isoforms)
    if not bags.isoforms.is_unique or folds < 3:
        raise InputError("Each isoform_id must stand once in `isoforms`, and `folds` must be at least 3.")
    tables = {name: _aligned(name, table, bags) for name, table in studies.items()}
    if domains is not None:
        domains = domains[_known("domains", domains["isoform_id"], bags.isoforms)]
    model = build(method, isoforms, tables, domains, seed)
    labels, partition = (
        _labels(annotations, bags, terms),
        Folds.draw(np.arange(len(bags.genes)), folds, seed, 0),
    )
    settings = model.tune(labels, partition).settings
    final = model.score(labels, settings[-1], np.ones(len(bags.genes), bool))
    metrics = measure(held_out_scores(model, settings, bags, labels, partition), bags, labels, partition)
    return Fit(pd.DataFrame(final.T, bags.isoforms, labels.terms), metrics)


def build(
    method: str,
    isoforms: pd.DataFrame,
    studies: Mapping[str, pd.DataFrame],
    domains: pd.DataFrame | None = None,
    seed: int = 1,
) -> Method:
    """A method with its default settings. The rows of each study follow `isoforms`, grouped by gene."""
    bags = Bags.from_table(isoforms)
    match method:
        case "fusion":
            return Fusion(isoforms, studies, domains, seed=seed)
        case "isoresolve":
            features = log_features(studies, has_siblings=bags.has_siblings)
            return IsoResolve(bags, features, defaults(method))
        case "imilp":
            networks = (
                build_network(name, table, defaults("networks"))[0] for name, table in studies.items()
            )
            return IMilp(bags, {net.study: net for net in networks if len(net.nodes)}, defaults(method))
    raise InputError(f"There is no method {method!r}. Choose imilp, isoresolve or fusion.")


def _aligned(name: str, table: pd.DataFrame, bags: Bags) -> pd.DataFrame:
    table = table[_known(f"study {name!r}", table.index, bags.isoforms)].astype(np.float32)
    if (table < 0).any(axis=None) or not table.index.is_unique:
        raise InputError(f"Study {name!r} must hold TPM or FPKM, never below 0, with one row per isoform.")
    return table.reindex(bags.isoforms)


def _known(what: str, ids: pd.Index | pd.Series, known: pd.Index) -> np.ndarray:
    found = np.asarray(ids.isin(known))
    if not found.any():
        raise InputError(f"No id of {what} ({list(ids)[:3]}) is in `isoforms` ({list(known[:3])}).")
    return found


def _labels(annotations: pd.DataFrame, bags: Bags, terms: Sequence[str] | None) -> Labels:
    pairs = annotations[_known("annotations", annotations["gene_id"], bags.genes)].dropna(subset="term")
    rows, every = pd.factorize(pairs["term"], sort=True)
    cells = rows, bags.genes.get_indexer(pairs["gene_id"])
    related = sparse.csr_array((np.ones(len(pairs), bool), cells), (len(every), len(bags.genes)))
    wanted, labelled = pd.Index(every if terms is None else terms), related.sum(axis=0) > 0
    if len(unknown := wanted.difference(every)):
        raise InputError(f"No gene is annotated to {', '.join(unknown)}.")
    positive = related[every.get_indexer(wanted)]
    return Labels(
        wanted, positive, sparse.csr_array(labelled & ~positive.toarray()), labelled, every, related
    )
