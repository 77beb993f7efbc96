import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.special import expit

from isofunc.bags import Bags
from isofunc.evaluation.blocks import Scored
from isofunc.evaluation.calibration import Calibrator, clues, examples, reliability, tally
from isofunc.evaluation.calls import close_calls, direct_calls
from isofunc.evaluation.isoform_ranking import rank_isoforms, untrained
from isofunc.sampling import uniform_draws
from tests.planted import labels_of

# Gene a has isoforms 0 and 1, b has 2, and c has 3, 4 and 5.
BAGS = Bags.from_table(pd.DataFrame({"isoform_id": list("012345"), "gene_id": list("aabccc")}))
CHAIN = sparse.csr_array(np.tri(3, dtype=bool))  # term 0 is the parent of 1, and 1 of 2
LABELS = labels_of(np.array([[1, 1, 0], [1, 0, 0], [1, 0, 0]], bool), np.ones(3, bool))


def closed(rows, trusted=(True, True, True), **options):
    direct = pd.DataFrame(rows, columns=["term", "isoform", "probability"])
    direct["term"] = LABELS.terms[direct["term"].astype(int)]
    table = close_calls(
        direct.astype({"isoform": int, "probability": float}),
        BAGS,
        LABELS,
        CHAIN,
        np.array(trusted),
        **options,
    )
    return table.set_index(["term", "isoform"])


def test_ancestors_are_implied_with_their_own_kind_and_bound_the_probability():
    calls = closed([(2, 3, 0.9), (1, 4, 0.6), (0, 4, 0.7), (1, 2, 0.8)])
    assert calls.loc[(0, 2), ["inherited", "implied"]].tolist() == [True, True]
    assert np.isnan(calls.loc[(0, 2), "probability"])
    assert calls.loc[(1, 3), ["inherited", "implied", "probability"]].tolist() == [False, True, 0.6]
    assert calls.loc[[(2, 3), (0, 3), (1, 2)], "probability"].tolist() == [0.6, 0.7, 0.8]


def test_a_de_novo_call_falls_with_an_ancestor_under_the_cut_unless_the_papers_rule_made_it():
    assert closed([(2, 2, 0.8)]).empty
    assert closed([(2, 2, 0.8)], by_probability=False).loc[(1, 2), "probability"] == 0.8


def test_an_untrusted_term_gets_no_de_novo_row_even_by_implication():
    calls = closed([(1, 2, 0.8), (1, 3, 0.9), (0, 3, 0.9), (0, 0, np.nan)], trusted=(False, True, True))
    assert set(calls.index) == {(0, 0), (0, 2), (1, 2)}  # b is annotated to term 0; c is not


def test_resolution_says_whether_isoforms_were_told_apart():
    calls = closed([(0, 0, np.nan), (1, 1, np.nan), (0, 2, np.nan)])
    assert calls["resolution"].to_dict() == {
        (0, 0): "unresolved",
        (0, 1): "unresolved",
        (0, 2): "single",
        (1, 1): "resolved",
    }


def test_no_calls_give_an_empty_table():
    assert closed([]).empty


@given(st.integers(0, 10**6))
def test_calls_are_closed_under_ancestors_and_true_to_the_labels(seed):
    rng = np.random.default_rng(seed)
    scores, probability, trusted = rng.random((3, 6)), rng.random((3, 3)), rng.random(3) < 0.7
    carriers = scores == BAGS.best(scores)[:, BAGS.gene_of]
    direct = direct_calls(
        Scored(LABELS.terms, scores, scores, carriers, None), probability, BAGS, LABELS, 0.5
    )
    calls = close_calls(direct, BAGS, LABELS, CHAIN, trusted)
    made = set(zip(calls["term"], calls["isoform"], strict=True))
    assert all((term - 1, isoform) in made for term, isoform in made if term)
    inherited, new = calls[calls["inherited"]], calls[~calls["inherited"]]
    annotated = set(zip(*LABELS.positive.nonzero(), strict=True))
    assert set(zip(inherited["term"], inherited["gene"], strict=True)) == annotated
    assert (new["probability"] >= 0.5).all() and trusted[new["term"]].all()


def test_a_calibrator_fitted_on_the_thinned_sample_holds_at_natural_prevalence():
    rng = np.random.default_rng(0)

    def world():
        scores = rng.normal(size=(100, 4000))
        annotated = rng.random(scores.shape) < expit(-7 + 1.5 * scores + 0.5 * np.maximum(scores, 0) ** 2)
        return scores, labels_of(annotated, np.ones(4000, bool)), annotated

    scores, labels, annotated = world()
    sample = examples(scores, labels, annotated, uniform_draws(labels.terms, 4000, 1))
    assert len(sample) < scores.size / 20
    scores, _, annotated = world()
    table = reliability(tally(Calibrator.fit(sample)(clues(scores, scores, labels)), annotated))
    assert len(table) == 7 and table["pairs"].sum() == scores.size
    assert table["share_annotated"].tolist() == pytest.approx(table["mean_probability"].tolist(), abs=0.05)


def test_isoform_ranking_on_a_case_worked_by_hand():
    rows = [("0", "x", True), ("2", "x", True), ("4", "x", True), ("5", "x", False), ("3", "y", False)]
    curated = pd.DataFrame(rows, columns=["isoform_id", "term", "has_function"])
    scores, expression = np.array([2, 1, 0, 5, 5, 1]), np.array([9, 1, 0, 3, 1, 2])
    table = rank_isoforms(curated, BAGS, {"m": {"x": scores}}, expression, np.zeros(6), 1)
    table = table.set_index(["method", "pairs"])
    # Gene a: a win. Gene c: a tie and a win, where expression loses twice. Gene b has no rival.
    assert table.loc[("m", "all"), ["n_pairs", "wins", "gain"]].tolist() == [2, 0.875, 0.375]
    assert table.loc[("m", "all"), ["gain_low", "gain_high"]].tolist() == [0, 0.75]
    assert table.loc[("m", "minor"), ["n_pairs", "wins"]].tolist() == [1, 0.75]
    assert table.loc[("m", "not"), ["n_pairs", "wins"]].tolist() == [1, 1]


def test_genes_with_isoform_labels_in_training_are_not_evaluated():
    curated, trained = pd.DataFrame({"isoform_id": list("024")}), pd.DataFrame({"isoform_id": ["1"]})
    assert untrained(curated, trained, BAGS)["isoform_id"].tolist() == ["2", "4"]
