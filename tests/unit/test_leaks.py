"""No label of a test fold reaches its scores or its calibrator, and no term depends on its block."""

import numpy as np
import pandas as pd
import pytest

from isofunc.evaluation.folds import Folds
from isofunc.evaluation.nested import calibration_examples, held_out_scores
from isofunc.notebook import build
from tests.planted import labels_of, plant

WORLD, FOLDS = plant(genes=200, terms=4), Folds.draw(np.arange(200), 4, 1, 0)


@pytest.fixture(scope="module", params=["fusion", "isoresolve", "imilp"])
def method(request):
    return build(request.param, WORLD.isoforms, WORLD.studies, WORLD.domains)


def cross_validate(method, labels):
    settings = method.tune(labels, FOLDS).settings
    scores = held_out_scores(method, settings, WORLD.bags, labels, FOLDS)
    return scores, calibration_examples(method, settings, scores, WORLD.bags, labels, FOLDS, 1)


def test_changing_a_test_folds_labels_moves_neither_its_scores_nor_its_calibration(method):
    test, positive = FOLDS.genes(1), WORLD.labels.positive.toarray()
    positive[:, test] = np.roll(positive[:, test], 1, axis=0)
    before, examples_before = cross_validate(method, WORLD.labels)
    after, examples_after = cross_validate(method, labels_of(positive, WORLD.labels.labelled))

    tested = test[WORLD.bags.gene_of]
    np.testing.assert_array_equal(before[:, tested], after[:, tested])
    own = [table[table["model"] == 1].reset_index(drop=True) for table in (examples_before, examples_after)]
    pd.testing.assert_frame_equal(*own)
    assert len(own[0]) and np.nanmax(abs(before - after)) > 0.01  # the other folds did see the change


def test_a_terms_scores_do_not_depend_on_the_other_terms_asked_for(method):
    together, _ = cross_validate(method, WORLD.labels)
    alone, _ = cross_validate(method, WORLD.labels.take(WORLD.labels.terms[2:3]))
    np.testing.assert_allclose(alone[0], together[2], atol=1e-4)
