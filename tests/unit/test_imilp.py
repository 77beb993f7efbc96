from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from threadpoolctl import threadpool_limits

from isofunc.bags import Bags
from isofunc.config import defaults
from isofunc.errors import InputError
from isofunc.evaluation.folds import Folds
from isofunc.evaluation.metrics import measure
from isofunc.expression.networks import build_network
from isofunc.methods import imilp
from isofunc.methods.imilp import IMilp
from tests.plain import imilp as plain
from tests.planted import labels_of, plant

PAPER = {"balance": False, "epsilon": 0.01, "unlabelled_norm": 1, "max_iterations": 50}
CLAMPINGS = {
    "default": {},
    "converged": {"max_iterations": 50},
    "balanced": PAPER | {"balance": True, "epsilon": 0},
    "paper": PAPER,
    "paper, all 50 rounds": PAPER | {"tolerance": 0},
}
WORLD = plant()
BAGS, LABELS = WORLD.bags, WORLD.labels
FOLDS = Folds.draw(np.arange(len(BAGS.genes)), 5, seed=1, repeat=0)
ALL_GENES = np.ones(len(BAGS.genes), bool)
SUBSETS = dict(zip(LABELS.terms, [(0,), (1,), (0, 2), (0, 1, 2), (1, 2), (2,)], strict=True))


@pytest.fixture(scope="module")
def studies():
    """Each misses a third of the isoforms, and is noisy enough that networks differ in worth."""
    rng = np.random.default_rng(0)
    noisy = {name: table * np.exp(rng.normal(0, 0.8, table.shape)) for name, table in WORLD.studies.items()}
    for table in noisy.values():
        table[rng.random(len(table)) < 1 / 3] = np.nan
    return noisy


def networks_of(studies, **changes):
    settings = defaults("networks", **changes)
    return {name: build_network(name, table, settings)[0] for name, table in studies.items()}


@pytest.fixture(scope="module")
def networks(studies):
    return networks_of(studies)


@pytest.fixture(scope="module")
def plain_networks(studies):
    found = []
    for table in studies.values():
        nodes = plain.passing(table, defaults("networks"))
        found.append((plain.laplacian(plain.weights(table.iloc[nodes], 0.5), nodes, len(table)), nodes))
    return found


def method(networks, **changes):
    return IMilp(BAGS, networks, defaults("imilp", **changes))


def gene_signs(labels):
    return labels.positive.toarray().astype(int) - labels.negative.toarray()


def nested_auc(model, labels):
    held_out = np.zeros(WORLD.carries.shape, np.float32)
    for fold, setting in enumerate(model.tune(labels, FOLDS).settings[:-1]):
        genes = FOLDS.genes(fold)
        held_out[:, genes[BAGS.gene_of]] = model.score(labels.hide(genes), setting, genes)
    metrics = measure(held_out, BAGS, labels, FOLDS)
    return metrics.query("protocol == 'siblings' and subset == 'single'")["auc"].mean()


@pytest.mark.parametrize("clamping", CLAMPINGS)
def test_a_batch_equals_the_papers_steps_one_term_at_a_time(networks, plain_networks, clamping):
    model, labels = method(networks, **CLAMPINGS[clamping]), LABELS.hide(FOLDS.genes(0))
    scores = model.score(labels, SUBSETS, ALL_GENES)
    assert scores.dtype == np.float32
    for found, signs, subset in zip(scores, gene_signs(labels), SUBSETS.values(), strict=True):
        expected = plain.predict([plain_networks[i] for i in subset], BAGS.gene_of, signs, model.settings)
        assert np.abs(expected).max() > 0.01
        assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize(
    "changes",
    [
        {"selection_operator": "exact"},
        {"selection_operator": "low_rank"},
        {"selection_operator": "low_rank", "selection_subset": "all", **PAPER},
    ],
)
def test_the_choice_of_networks_is_the_papers_greedy_search(studies, plain_networks, changes):
    model, labels = method(networks_of(studies, rank=512), **changes), LABELS.take(LABELS.terms[:3])
    tuning = model.tune(labels, FOLDS)
    for term, signs in zip(labels.terms, gene_signs(labels), strict=True):
        for outer in (1, 5):
            known, folds = signs * ~FOLDS.genes(outer), [fold for fold in range(5) if fold != outer]
            chosen, auc, alone = plain.select(
                plain_networks, BAGS.gene_of, known, FOLDS.fold_of, folds, model.settings
            )
            assert tuning.settings[outer][term] == chosen
        rows = tuning.table[tuning.table["term"] == term]
        assert rows["network"].tolist() == list(studies)
        assert tuple(np.flatnonzero(rows["chosen"])) == chosen
        assert_allclose(rows["auc"], alone, atol=1e-3)
        assert_allclose(rows["combined_auc"], auc, atol=1e-3)


def test_a_low_rank_ranks_networks_as_the_whole_ones_do(networks):
    low, exact = (
        method(networks, selection_operator=way).tune(LABELS, FOLDS) for way in ("low_rank", "exact")
    )
    assert 0 < (low.table["auc"] - exact.table["auc"]).abs().mean() < 0.01


def test_a_network_that_adds_nothing_is_left_out(networks):
    twins = {"a": networks["study0"], "b": networks["study0"]}
    for choice in method(twins, selection_operator="exact").tune(LABELS, FOLDS).settings:
        assert set(choice.values()) == {(0,)}


def test_planted_isoforms_are_found():
    model = method(networks_of(WORLD.studies))
    assert nested_auc(model, LABELS) > 0.95
    scores = model.score(LABELS, model.tune(LABELS, FOLDS).settings[-1], ALL_GENES)
    inherits = model.inherits(scores)
    in_question = (LABELS.positive.toarray() & (BAGS.sizes > 1))[:, BAGS.gene_of]
    is_best = scores == BAGS.best(scores)[:, BAGS.gene_of]
    assert is_best[in_question & WORLD.carries].mean() > 0.9
    assert inherits[in_question & WORLD.carries].mean() > 0.95
    assert inherits[in_question & ~WORLD.carries].mean() < 0.5


def test_shuffled_labels_fall_to_chance():
    model, rng = method(networks_of(WORLD.studies)), np.random.default_rng(0)
    shuffles = [rng.permutation(LABELS.positive.toarray(), axis=1) for _ in range(3)]
    aucs = [nested_auc(model, labels_of(positive, ALL_GENES)) for positive in shuffles]
    assert np.mean(aucs) == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize("fold", [0, 3])
def test_a_folds_labels_do_not_reach_its_own_setting(networks, fold):
    positive, genes = LABELS.positive.toarray(), FOLDS.genes(fold)
    positive[:, genes] = np.roll(positive[:, genes], 1, axis=0)
    model = method(networks)
    before, after = (
        model.tune(one, FOLDS).settings for one in (LABELS, labels_of(positive, LABELS.labelled))
    )
    assert before[fold] == after[fold]
    assert before != after


@pytest.mark.parametrize("operator", ["low_rank", "exact"])
def test_results_do_not_depend_on_the_block_the_cores_or_the_cache(networks, monkeypatch, operator):
    settings = {"max_iterations": 50, "selection_operator": operator}
    with threadpool_limits(2):
        model = method(networks, **settings)
        tuning = model.tune(LABELS, FOLDS)
        scores = model.score(LABELS, tuning.settings[-1], ALL_GENES)
    monkeypatch.setattr(imilp, "SCORED_TOGETHER", 2)
    model = method(networks, cache_mb=0, **settings)
    for rows in ([4], [5, 0, 2]):
        block = LABELS.take(LABELS.terms[rows])
        with threadpool_limits(1):
            choices = model.tune(block, FOLDS).settings
            assert_allclose(model.score(block, choices[-1], ALL_GENES), scores[rows], atol=1e-6)
        assert choices == [{term: choice[term] for term in block.terms} for choice in tuning.settings]


def test_isoforms_outside_the_chosen_networks_score_zero_and_inherit_nothing(networks):
    model = method(networks)
    scores = model.score(LABELS, SUBSETS, ALL_GENES)
    assert_array_equal(np.flatnonzero(scores[0]), networks["study0"].nodes)
    assert not model.inherits(scores)[scores == 0].any()
    genes = FOLDS.genes(2)
    assert_array_equal(model.score(LABELS, SUBSETS, genes), scores[:, genes[BAGS.gene_of]])


def test_terms_with_too_little_to_validate_on_use_all_networks(networks):
    positive = LABELS.positive.toarray()
    positive[0] = False
    positive[1] &= BAGS.sizes > 1
    positive[2, np.flatnonzero(positive[2] & (BAGS.sizes == 1))[3:]] = False
    labels = labels_of(positive, LABELS.labelled)
    negative = labels.negative.toarray()
    negative[3] = False
    labels = replace(labels, negative=sparse.csr_array(negative))
    model = method(networks)
    tuning = model.tune(labels, FOLDS)
    assert {choice[term] for choice in tuning.settings for term in labels.terms[:4]} == {(0, 1, 2)}
    measured = tuning.table.groupby("term")[["auc", "combined_auc"]].count()
    assert measured.to_numpy().T.tolist() == [[0, 0, 3, 0, 3, 3]] * 2
    scores = model.score(labels, tuning.settings[-1], ALL_GENES)
    assert np.isfinite(scores).all()
    assert scores.any(axis=1).tolist() == [False] + [True] * 5


@pytest.mark.parametrize("operator", ["low_rank", "exact"])
def test_no_terms_and_no_labels_give_empty_results(networks, operator):
    model, none = method(networks, selection_operator=operator), LABELS.take([])
    assert model.tune(none, FOLDS).table.empty
    assert model.score(none, {}, ALL_GENES).shape == (0, len(BAGS.isoforms))
    hidden = LABELS.hide(ALL_GENES)
    assert not model.score(hidden, model.tune(hidden, FOLDS).settings[0], ALL_GENES).any()


def test_without_a_network_the_user_is_told_what_to_do():
    with pytest.raises(InputError, match="take imilp out of methods"):
        method({})


def test_the_papers_two_cuts_by_hand(networks):
    genes = ["a"] * 4 + ["b", "c", "d", "e"]
    bags = Bags.from_table(pd.DataFrame({"isoform_id": list("12345678"), "gene_id": genes}))
    labels = labels_of(np.eye(2, 5, dtype=bool), np.ones(5, bool)).take(["GO:0000001"])
    table = pd.DataFrame(np.random.default_rng(0).lognormal(4, 1, (8, 6)))
    networks = networks_of({"s": table})
    model = IMilp(bags, networks, defaults("imilp", epsilon=0.01, de_novo_cut=0.25))
    # The first bag demotes up to 0.01 / 2. The unlabelled bag, c to e, has length 0.07.
    scores = np.array([[0.0051, 0.0049, 0, 9, 9, 0.02, 0.03, -0.06]], np.float32)
    assert model.inherits(scores)[0, :4].tolist() == [True, False, False, True]
    assert np.flatnonzero(model.paper_de_novo(labels, scores)).tolist() == [5, 6]
    stricter = IMilp(bags, networks, defaults("imilp", de_novo_cut=0.3))
    assert np.flatnonzero(stricter.paper_de_novo(labels, scores)).tolist() == [6]
    assert not model.paper_de_novo(labels, scores * 0).any()
