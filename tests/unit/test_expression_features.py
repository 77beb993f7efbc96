import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from isofunc.errors import InputError
from isofunc.expression.features import detected, imputed_logs, log_features, mean_log_expression
from isofunc.expression.studies import load_studies, save_study


def study(logs):
    return pd.DataFrame(2.0 ** np.array(logs) - 1)


@pytest.fixture
def logs():
    """Three simulated studies that share two factors."""
    rng = np.random.default_rng(0)
    factors = rng.uniform(0, 3, (500, 2))
    return {name: factors @ rng.uniform(0, 2, (2, 6)) + rng.uniform(0, 0.3, (500, 6)) for name in "abc"}


def test_features_are_the_logs_side_by_side(logs):
    features = log_features({name: study(values) for name, values in logs.items()})
    np.testing.assert_allclose(features, np.hstack(list(logs.values())), atol=1e-5)


def test_masked_isoforms_are_recovered_down_to_the_noise(logs):
    studies = {name: study(values) for name, values in logs.items()}
    studies["a"][:100] = studies["b"][50:150] = np.nan
    imputed = imputed_logs(studies)
    assert np.sqrt(np.mean((imputed["a"][:100] - logs["a"][:100]) ** 2)) < 0.2
    assert np.sqrt(np.mean((imputed["b"][50:150] - logs["b"][50:150]) ** 2)) < 0.2
    np.testing.assert_allclose(imputed["a"][100:], logs["a"][100:], atol=1e-5)


def test_a_study_that_slights_isoforms_with_siblings_is_imputed_so(logs):
    has_siblings = np.arange(500) % 2 == 0
    logs["a"][has_siblings] = 0
    studies = {name: study(values) for name, values in logs.items()}
    studies["a"][:100] = np.nan
    aware, blind = (imputed_logs(studies, given)["a"][:100:2].mean() for given in (has_siblings, None))
    assert aware < 0.3 * blind


def test_lone_gaps_get_the_isoforms_mean_and_unseen_isoforms_zero():
    studies = {"a": study([[1, np.nan, 3], [np.nan] * 3, [4, 4, 4]])}
    np.testing.assert_allclose(imputed_logs(studies)["a"], [[1, 2, 3], [0, 0, 0], [4, 4, 4]])


def test_the_mean_is_over_measured_samples():
    studies = {"a": study([[1, 2], [np.nan, np.nan], [np.nan, np.nan]]), "b": study([[6], [5], [np.nan]])}
    np.testing.assert_allclose(mean_log_expression(studies), [3, 5, 0])


def test_detection_in_half_of_the_samples():
    studies = {
        "a": pd.DataFrame([[2, 2], [2, 0], [1, 1], [np.nan] * 2]),
        "b": pd.DataFrame([[0, 0]] * 3 + [[2, 0]]),
    }
    half = {"detected_share": 0.5}
    assert detected(studies, {}).all()
    assert detected(studies, half).tolist() == [True, False, True, True]
    assert detected(studies, {**half, "detected_above": 1, "detected_in": "any_study"}).tolist() == [
        1,
        1,
        0,
        1,
    ]
    assert log_features(studies, half).any(axis=1).tolist() == [True, False, True, True]
    with pytest.raises(InputError, match="No isoform counts as detected"):
        log_features(studies, {**half, "detected_above": 5})


@pytest.mark.parametrize("share", [0.9, 0.998])
def test_pca_equals_scikit_learns_for_each_study(logs, share):
    features = log_features({name: study(values) for name, values in logs.items()}, {"pca_variance": share})
    expected = np.hstack([PCA(share, svd_solver="full").fit_transform(values) for values in logs.values()])
    np.testing.assert_allclose(features, expected, atol=1e-3)


def test_no_sample_at_all_is_a_plain_stop():
    with pytest.raises(InputError, match="No sample is left"):
        log_features({})


def test_studies_load_by_name_in_order(tmp_path):
    for file, name in [("1", "z/é"), ("2", "007")]:
        save_study(name, pd.DataFrame({"NA": [1.5]}, ["i"]), tmp_path / file)
    studies = load_studies([tmp_path / "1", tmp_path / "2"])
    assert list(studies) == ["007", "z/é"]
    assert studies["007"].to_dict() == {"NA": {"i": 1.5}}
