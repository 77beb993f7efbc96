import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.metrics import roc_auc_score

from isofunc.bags import Bags
from isofunc.errors import InputError
from isofunc.evaluation.folds import Folds
from isofunc.methods.isoresolve import MOST_FEATURES, IsoResolve
from isofunc.methods.isoresolve_validation import Validation, wins
from tests.plain import isoresolve as plain
from tests.planted import labels_of, plant

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SETTINGS = {"max_k": 8, "lambdas": [100, 0.01, 1], "validation_genes": 500, "inherit_margin": 1}
PLANTED = plant()
BAGS, LABELS = PLANTED.bags, PLANTED.labels
FEATURES = np.log2(np.hstack(list(PLANTED.studies.values()), dtype=float) + 1)
FOLDS = Folds.draw(np.arange(len(BAGS.genes)), 4, seed=1, repeat=0)
EVERY_GENE = np.ones(len(BAGS.genes), bool)
METHOD = IsoResolve(BAGS, FEATURES, SETTINGS)


def random_labels(seed, terms=20):
    """Labels with no signal, on which every choice hangs on the noise."""
    return labels_of(np.random.default_rng(seed).random((terms, len(BAGS.genes))) < 0.2, LABELS.labelled)


def fixed(labels, k, penalty):
    return pd.DataFrame({"k": k, "lambda": penalty}, labels.terms)


def held_out(labels):
    scores = np.empty((len(labels.terms), len(BAGS.isoforms)), np.float32)
    for fold, setting in enumerate(METHOD.tune(labels, FOLDS).settings[:-1]):
        test = FOLDS.genes(fold)
        scores[:, test[BAGS.gene_of]] = METHOD.score(labels.hide(test), setting, test)
    return scores


def mean_auc(labels, scores):
    known = labels.labelled
    return roc_auc_score(labels.positive.toarray().T[known], BAGS.best(scores).T[known])


def test_scores_equal_the_plain_implementation():
    labels = LABELS.hide(FOLDS.genes(0))
    setting = fixed(labels, [1, 2, 5, 8, 3, 20], [0.001, 100, 1, 0.01, 10, 0.1])
    ours = METHOD.score(labels, setting.iloc[::-1], FOLDS.genes(0))
    assert ours.dtype == np.float32
    for row, positive, (k, penalty) in zip(ours, labels.positive.toarray(), setting.to_numpy(), strict=True):
        expected = plain.scores(FEATURES, BAGS.gene_of, positive, labels.labelled, penalty, int(k))
        np.testing.assert_allclose(row, expected[FOLDS.genes(0)[BAGS.gene_of]], rtol=1e-6, atol=1e-8)


def test_the_search_reports_cross_validated_gene_auc():
    labels = random_labels(0, terms=1)
    table, positive = METHOD.tune(labels, FOLDS).table, labels.positive.toarray()[0]
    assert list(table) == ["term", "k", "lambda", "auc", "chosen"]
    for k, penalty, auc in table[["k", "lambda", "auc"]].to_numpy()[::5]:
        aucs, pairs = [], []
        for fold in range(FOLDS.count):
            test, training = (labels.labelled & (FOLDS.genes(fold) == side) for side in (True, False))
            best = BAGS.best(plain.scores(FEATURES, BAGS.gene_of, positive, training, penalty, int(k)))
            aucs.append(roc_auc_score(positive[test], best[test]))
            pairs.append(positive[test].sum() * (~positive[test]).sum())
        assert auc == pytest.approx(np.average(aucs, weights=pairs), abs=5e-4)
    assert table.index[table["chosen"]].tolist() == [table["auc"].idxmax()]


def test_a_sampled_fold_keeps_every_positive():
    validation = Validation(BAGS, FEATURES, np.eye(30), LABELS, FOLDS.genes(0), size=20)
    sample = np.flatnonzero(FOLDS.genes(0) & LABELS.labelled)[
        np.unique(validation.gene_of[validation.sample])
    ]
    positive = LABELS.positive.toarray()[0] & FOLDS.genes(0)
    _, pairs = validation.compare(0, np.ones((1, 30), np.float32))
    assert len(sample) == 20
    assert pairs == positive.sum() * (~positive[sample]).sum()


def test_a_tied_pair_counts_half():
    assert wins(np.float32([[1, 0], [2, 0]]), np.float32([[1, 0], [0, 0], [3, 1]])).tolist() == [3.5, 2]


def test_ties_go_to_the_fewest_components_and_the_least_penalty():
    settings = IsoResolve(BAGS, FEATURES[:, :1], SETTINGS).tune(LABELS, FOLDS).settings
    assert pd.concat(settings).drop_duplicates().to_numpy().tolist() == [[1, 0.01]]


def test_planted_isoforms_are_found():
    scores = held_out(LABELS)
    assert mean_auc(LABELS, scores) > 0.95
    carriers = PLANTED.carries & (BAGS.sizes > 1)[BAGS.gene_of]
    assert (scores == BAGS.best(scores)[:, BAGS.gene_of])[carriers].mean() > 0.95
    inherits, siblings = METHOD.inherits(scores), BAGS.best(carriers)[:, BAGS.gene_of] & ~carriers
    assert inherits[carriers].mean() > 0.95
    assert inherits[siblings].mean() < 0.3


def test_shuffled_labels_give_chance():
    rng = np.random.default_rng(0)
    shuffled = labels_of(rng.permuted(LABELS.positive.toarray().repeat(4, axis=0), axis=1), LABELS.labelled)
    assert mean_auc(shuffled, held_out(shuffled)) == pytest.approx(0.5, abs=0.04)


def test_a_setting_owes_nothing_to_its_test_fold():
    method = IsoResolve(BAGS, FEATURES, SETTINGS | {"validation_genes": 30})
    labels, test = random_labels(0), FOLDS.genes(1)
    positive = np.where(test, random_labels(1).positive.toarray(), labels.positive.toarray())
    changed = labels_of(positive, labels.labelled ^ (test & (np.arange(len(test)) % 3 == 0)))
    before, after = (method.tune(each, FOLDS).settings for each in (labels, changed))
    assert [one.equals(other) for one, other in zip(before, after, strict=True)] == [
        model == 1 for model in range(FOLDS.count + 1)
    ]


def test_a_term_does_not_depend_on_its_block():
    labels = random_labels(0)
    together = METHOD.tune(labels, FOLDS)
    scores = METHOD.score(labels, together.settings[-1], EVERY_GENE)
    for rows in ([7], [19, 2, 11]):
        block = labels.take(labels.terms[rows])
        apart = IsoResolve(BAGS, FEATURES, SETTINGS).tune(block, FOLDS)
        for ours, theirs in zip(apart.settings, together.settings, strict=True):
            pd.testing.assert_frame_equal(ours, theirs.iloc[rows])
        np.testing.assert_allclose(METHOD.score(block, apart.settings[-1], EVERY_GENE), scores[rows], 1e-6)


def test_a_term_with_one_class_scores_zero_and_has_no_auc():
    labels = labels_of(np.array([~EVERY_GENE, EVERY_GENE]), LABELS.labelled)
    tuning = METHOD.tune(labels, FOLDS)
    assert tuning.table["auc"].isna().all()
    assert not METHOD.score(labels, tuning.settings[-1], EVERY_GENE).any()


@pytest.mark.parametrize("genes", [0, 1, 3])
def test_hardly_any_labelled_genes_give_finite_scores(genes):
    assert np.isfinite(held_out(LABELS.hide(np.arange(len(BAGS.genes)) >= genes))).all()


def test_constant_features_score_all_isoforms_alike():
    scores = IsoResolve(BAGS, 0 * FEATURES + 0.1, SETTINGS).score(LABELS, fixed(LABELS, 5, 1), EVERY_GENE)
    assert (scores == scores[:, :1]).all()


def test_an_empty_block_is_no_error():
    nothing = LABELS.take([])
    assert METHOD.score(nothing, METHOD.tune(nothing, FOLDS).settings[0], EVERY_GENE).shape[0] == 0


def test_too_many_features_are_refused():
    with pytest.raises(InputError, match="PCA"):
        IsoResolve(BAGS, np.zeros((len(BAGS.isoforms), MOST_FEATURES + 1)), SETTINGS)


FIVE = IsoResolve(
    Bags(pd.Index([*"abcde"]), pd.Index([*"xy"]), np.array([0, 0, 0, 1, 1])), np.eye(5), SETTINGS
)


def test_isoforms_inherit_within_a_standard_deviation_of_the_best():
    scores = np.float32([[10, 9, 0, 1, 1], [2, 2, 2, 2, 2]])  # the first row's deviation is 4.35
    assert FIVE.inherits(scores).tolist() == [[True, True, False, True, True], [True] * 5]


@given(arrays(np.float32, (2, 5), elements=st.floats(-100, 100, width=32)))
def test_the_best_isoform_always_inherits(scores):
    assert FIVE.inherits(scores)[scores == FIVE.bags.best(scores)[:, FIVE.bags.gene_of]].all()
