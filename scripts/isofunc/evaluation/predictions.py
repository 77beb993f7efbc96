"""A method's finished blocks, turned into its table of calls and its calibration check."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from isofunc.bags import Bags
from isofunc.evaluation.blocks import gather, read_scored
from isofunc.evaluation.calibration import Calibrator, reliability, tally
from isofunc.evaluation.calls import close_calls, direct_calls, gene_probabilities
from isofunc.evaluation.folds import Folds
from isofunc.ontology.graph import Ontology
from isofunc.ontology.labels import Labels
from isofunc.progress import progress


def predict(
    folders: Sequence[str],
    isoforms: pd.DataFrame,
    labels: Labels,
    folds: Folds,
    ontology: Ontology,
    accuracy: pd.DataFrame,
    cut: float,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """`accuracy` holds the method's rows of the per-term table, one for each reported term."""
    bags, accuracy = Bags.from_table(isoforms), accuracy.set_index("term")
    labels = labels.take(accuracy.index)
    examples = gather(folders, "examples").sort_values("term", kind="stable")
    calibrators = [Calibrator.fit(examples[examples["model"] == model]) for model in range(folds.count + 1)]

    direct, tallies, by_probability = [], [], True
    for scored in progress(read_scored(folders), "calling"):
        some, by_probability = labels.take(scored.terms), scored.own_cut is None
        probability = gene_probabilities(scored, calibrators, bags, some, folds)
        direct.append(direct_calls(scored, probability, bags, some, cut))
        tallies.append(tally(probability[:, some.labelled], some.positive.toarray()[:, some.labelled]))
    ancestry, trusted = ontology.ancestry(labels.terms), accuracy["beats_baselines"].to_numpy()
    calls = close_calls(pd.concat(direct, ignore_index=True), bags, labels, ancestry, trusted, by_probability)
    calls["score"] = _scores(calls, folders, labels.terms)
    return _named(calls, isoforms, accuracy, ontology), reliability(np.sum(tallies, axis=0))


def _scores(calls: pd.DataFrame, folders: Sequence[str], terms: pd.Index) -> np.ndarray:
    """The final model's score for an inherited call, and the held-out one for a de novo call."""
    scores = np.empty(len(calls), np.float32)
    for scored in read_scored(folders):
        rows = scored.terms.get_indexer(terms)[calls["term"]]
        here = rows >= 0
        cells = rows[here], calls["isoform"][here]
        scores[here] = np.where(calls["inherited"][here], scored.final[cells], scored.held_out[cells])
    return scores


def _named(
    calls: pd.DataFrame, isoforms: pd.DataFrame, accuracy: pd.DataFrame, ontology: Ontology
) -> pd.DataFrame:
    terms = pd.DataFrame(
        {
            "method": accuracy["method"].to_numpy(),
            "term": accuracy.index,
            "term_name": [ontology.names[term] for term in accuracy.index],
            "aspect": [ontology.aspects[term] for term in accuracy.index],
        }
    )
    calls = calls.sort_values(["isoform", "term"], ignore_index=True)
    of_term = terms.astype("category").take(calls["term"]).reset_index(drop=True)
    of_isoform = isoforms[["isoform_id", "gene_id", "symbol"]].astype("category").take(calls["isoform"])
    table = pd.concat([of_term.pop("method"), of_isoform.reset_index(drop=True), of_term], axis=1)
    return table.assign(
        kind=pd.Categorical.from_codes(calls["inherited"].astype(int), ["de_novo", "inherited"]),
        **calls[["score", "probability", "implied", "resolution"]],
        term_auc=accuracy["auc"].to_numpy(np.float32)[calls["term"]],
        term_auprc=accuracy["auprc"].to_numpy(np.float32)[calls["term"]],
    )
