"""Fusion: a gene's log-odds for a term, shared out among its isoforms."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from isofunc.bags import Bags
from isofunc.errors import InputError
from isofunc.evaluation.folds import Folds
from isofunc.methods.fusion.associations import Associations
from isofunc.methods.fusion.domains import Domains
from isofunc.methods.fusion.expression import Expression
from isofunc.methods.fusion.gene_clues import BROADEST_RELATIVE, GeneClues
from isofunc.methods.fusion.isoforms import MARGIN, WEIGHTS, IsoformClues, behind_the_best
from isofunc.methods.fusion.kernel import Kernel
from isofunc.methods.fusion.sequences import Sequences
from isofunc.methods.fusion.stacker import NEGATIVES, Stacker, positive_weight
from isofunc.methods.interface import Tuning
from isofunc.ontology.labels import Labels
from isofunc.progress import progress
from isofunc.sampling import term_order, uniform_draws

# Kernel regression is cubic in the genes. More than this are dealt to several models, which are averaged.
GENES_PER_MODEL = 20_000
TUNING_TERMS = {(3, 30): 180, (31, BROADEST_RELATIVE): 120}  # how many, by their number of training genes
TOO_FEW_GENES = "Too few genes are annotated for fusion to learn from. Check go.annotations."


@dataclass(frozen=True)
class Setting:
    stacker: Stacker
    weights: np.ndarray  # of the isoform clues
    known: pd.DataFrame  # users' isoform labels outside the test fold


class Fusion:
    absolute_scores = True

    def __init__(
        self,
        isoforms: pd.DataFrame,
        studies: Mapping[str, pd.DataFrame],
        domains: pd.DataFrame | None = None,
        proteins: pd.DataFrame | None = None,
        embeddings: pd.DataFrame | None = None,
        isoform_labels: pd.DataFrame | None = None,
        seed: int = 1,
    ) -> None:
        """Every table but `studies`, whose rows follow `isoforms`, is keyed by a column `isoform_id`."""
        if not studies:
            raise InputError(
                "No sample is left to learn from. expression/samples.tsv tells why each was left out."
            )
        self.bags, self.seed = Bags.from_table(isoforms), seed
        self.expression = Expression.of(studies, self.bags)
        self.domains = Domains.of(_or_empty(domains, "domain"), self.bags)
        sequences = Sequences.of(_or_empty(proteins, "sequence"), embeddings, self.bags)
        self.kernel = Kernel.of(self.expression, self.domains, sequences, self.bags.sizes)
        transcripts = isoforms.get("transcripts", isoforms["isoform_id"]).str.count(",").to_numpy() + 1
        self.isoform_clues = IsoformClues.of(
            self.bags, self.expression, self.domains, sequences.missing, transcripts
        )
        known = _or_empty(isoform_labels, "term", "has_function")
        self.known = known.assign(isoform=self.bags.isoforms.get_indexer(known["isoform_id"]))

    def tune(self, labels: Labels, folds: Folds) -> Tuning[Setting]:
        """Learn each model's stacker on a sample of the whole ontology, whichever terms are asked for."""
        examples: list[list[tuple[np.ndarray, ...]]] = [[] for _ in range(folds.count + 1)]
        for inner in progress(list(folds.neighbour_fits()), "fusion, inner folds"):
            clues, genes, *rest = self._examples(labels, inner.hidden, folds.count)
            for model, fold in inner.serves:
                here = folds.genes(fold)[genes]
                examples[model].append(tuple(part[here] for part in (clues, *rest)))
        examples[-1] = [part for model in examples for part in model]
        settings = []
        for model, parts in enumerate(examples):
            clues, annotated, weight = map(np.concatenate, zip(*parts, strict=True))
            if annotated.all() or not annotated.any():
                raise InputError(TOO_FEW_GENES)
            stacker = Stacker.fit(clues, annotated, weight, self._thinning(folds.count))
            known = self.known[~folds.genes(model)[self.bags.gene_of[self.known["isoform"]]]]
            settings.append(Setting(stacker, self._weights(labels.hide(folds.genes(model)), known), known))
        return Tuning(settings, pd.DataFrame({"term": labels.terms, "auc": np.nan, "chosen": True}))

    def score(self, labels: Labels, setting: Setting, genes: np.ndarray) -> np.ndarray:
        bags, isoforms, shards = (
            self.bags.take(genes),
            genes[self.bags.gene_of],
            self._shards(labels.labelled),
        )
        log_odds = np.zeros((len(labels.terms), len(bags.genes)), np.float32)
        for training in shards:
            positive = _among(labels.positive, training)
            every = self._gene_clues(labels, training, genes).of(positive)
            for row, clues, weight in zip(
                log_odds, every, positive_weight(positive, len(genes)), strict=True
            ):
                row += setting.stacker.log_odds(clues, weight) / len(shards)

        scores, known = np.take(log_odds, bags.gene_of, axis=1), setting.known.groupby("term").indices
        positive = _among(labels.positive, labels.labelled)
        every = self.isoform_clues.by_term(self._associations(labels.labelled), positive, isoforms)
        for term, row, clues in zip(labels.terms, scores, every, strict=True):
            verdicts = np.zeros(len(isoforms), np.int8)
            if term in known:
                records = setting.known.iloc[known[term]]
                verdicts[records["isoform"]] = np.where(records["has_function"], 1, -1)
            row += behind_the_best(setting.weights @ clues, bags, verdicts[isoforms])
        return scores

    def inherits(self, scores: np.ndarray) -> np.ndarray:
        return self.bags.near_best(scores, np.float32(MARGIN))

    def _examples(self, labels: Labels, hidden: np.ndarray, folds: int) -> tuple[np.ndarray, ...]:
        """Clues, gene, label and weight of the hidden genes' positives and a sample of their negatives."""
        training, scored = self._shards(labels.labelled & ~hidden)[0], labels.labelled & hidden
        related, order = _among(labels.related, training), term_order(labels.related_terms, self.seed)
        sizes = related.sum(axis=1)[order]
        rows = np.concatenate(
            [order[(sizes >= low) & (sizes <= high)][:n] for (low, high), n in TUNING_TERMS.items()]
        )
        if not (len(rows) and scored.any()):
            raise InputError(TOO_FEW_GENES)
        annotated = labels.related[rows].toarray()[:, scored]
        drawn = uniform_draws(labels.related_terms[rows], len(scored), self.seed)[:, scored] < self._thinning(
            folds
        )
        every = self._gene_clues(labels, training, scored).of(related[rows])
        clues = np.hstack([some[:, kept] for some, kept in zip(every, annotated | drawn, strict=True)]).T
        terms, genes = np.nonzero(annotated | drawn)
        weight = np.where(annotated[terms, genes], positive_weight(related[rows], len(hidden))[terms], 1)
        return clues, np.flatnonzero(scored)[genes], annotated[terms, genes], weight

    def _thinning(self, folds: int) -> float:
        return min(NEGATIVES * folds / len(self.bags.genes), 1)

    def _weights(self, labels: Labels, known: pd.DataFrame) -> np.ndarray:
        rows = labels.related_terms.get_indexer(known["term"])
        if not (rows >= 0).any():
            return WEIGHTS.to_numpy()
        positive = _among(labels.related[np.unique(rows[rows >= 0])], labels.labelled)
        known = known.assign(row=rows)[rows >= 0]
        return self.isoform_clues.learn_weights(self._associations(labels.labelled), known, positive)

    def _shards(self, training: np.ndarray) -> list[np.ndarray]:
        count = max(-(-training.sum() // GENES_PER_MODEL), 1)
        return [training & (np.cumsum(training) % count == shard) for shard in range(count)]

    def _associations(self, training: np.ndarray) -> Associations:
        return Associations(self.expression, self.domains, training)

    def _gene_clues(self, labels: Labels, training: np.ndarray, scored: np.ndarray) -> GeneClues:
        related = _among(labels.related, training)
        return GeneClues(
            self.bags, self.kernel, self.domains, self._associations(training), related, training, scored
        )


def _among(marks: sparse.csr_array, genes: np.ndarray) -> sparse.csr_array:
    return marks[:, genes].astype(np.float32)


def _or_empty(table: pd.DataFrame | None, *columns: str) -> pd.DataFrame:
    return pd.DataFrame(columns=["isoform_id", *columns]) if table is None else table
