import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.cross_decomposition import PLSRegression
from sklearn.metrics import roc_auc_score

from isofunc.methods.isoresolve_paths import Grams, paths, solve
from tests.plain import isoresolve as plain

# The authors' program on its own demo: all five folds pooled, λ = 0.01, k = 1 to 20.
AUTHORS_AUCS = [
    *(0.5412, 0.6659, 0.6685, 0.6843, 0.6884, 0.6911, 0.6910, 0.7011, 0.7028, 0.7027),
    *(0.7034, 0.6967, 0.7001, 0.6989, 0.6971, 0.6893, 0.6887, 0.6868, 0.6830, 0.6839),
]


def coefficients(x, y, genes, isoforms, penalty, k):
    grams = Grams.of(x, genes, isoforms)
    return (
        paths(grams, y[None] @ x @ grams.basis, np.array([y @ y]), np.array([penalty]), k)[0] @ grams.basis.T
    )


def problem(seed=0, features=8):
    rng = np.random.default_rng(seed)
    x, genes, isoforms = (rng.normal(size=(rows, features)) for rows in (60, 40, 70))
    return x, (rng.random(60) < 0.3).astype(float), 1.5 * genes, isoforms


@pytest.fixture(scope="module")
def mouse(data):
    """Fits as the authors' program does: no centring, and a column of ones."""
    genes, isoforms, labels = (
        pd.read_table(data / "isoresolve_mouse" / name, index_col=0)
        for name in ("genes.tsv.gz", "isoforms.tsv.gz", "labels.tsv")
    )
    gene_of = isoforms.pop("gene_id")
    genes, isoforms = genes.assign(one=1.0), isoforms.assign(one=1.0)

    def held_out(fold, penalty):
        training = labels.index[labels["fold"] != fold]
        seen = gene_of.isin(training)
        alone = seen & ~gene_of.duplicated(keep=False)
        x = np.vstack([genes.loc[training], isoforms[alone]])
        y = labels["label"][[*training, *gene_of[alone]]].to_numpy(float)
        domains = genes.loc[training].to_numpy(), isoforms[seen].to_numpy()
        return isoforms[~seen] @ coefficients(x, y, *domains, penalty, 20).T

    return held_out, gene_of, labels["label"]


@pytest.mark.parametrize("penalty", [0.01, 100])
def test_the_authors_scores_are_reproduced(data, mouse, penalty):
    theirs = pd.read_table(data / "isoresolve_mouse/fold0_scores.tsv.gz", index_col=0)
    ours = mouse[0](0, penalty)
    assert sorted(ours.index) == sorted(theirs.index)
    for k in (1, 5, 11, 20):
        assert (ours[k - 1] - theirs[f"lambda={penalty},k={k}"]).abs().max() < 1e-8


def test_the_authors_aucs_are_reproduced(mouse):
    held_out, gene_of, label = mouse
    best = pd.concat(held_out(fold, 0.01) for fold in range(5)).groupby(gene_of).max()
    aucs = [roc_auc_score(label[best.index], best[k]) for k in best]
    np.testing.assert_allclose(aucs, AUTHORS_AUCS, rtol=0, atol=5e-5)


@given(st.integers(0, 1000), st.sampled_from([0, 0.001, 1, 100]))
def test_paths_equal_the_plain_steps(seed, penalty):
    arguments = *problem(seed), penalty, 8
    np.testing.assert_allclose(coefficients(*arguments), plain.coefficients(*arguments), rtol=0, atol=1e-8)


def test_without_a_penalty_it_is_partial_least_squares():
    x, y, genes, isoforms = problem()
    ours = coefficients(x - x.mean(axis=0), y - y.mean(), genes, isoforms, 0, 3)[-1]
    np.testing.assert_allclose(ours, PLSRegression(3, scale=False).fit(x, y).coef_[0])


@pytest.mark.parametrize("penalty", [0, 0.01, 100])
def test_components_past_the_rank_keep_the_least_squares_fit(penalty):
    x, y, genes, isoforms = problem(features=3)
    x, genes, isoforms = (np.hstack([rows, rows, 0 * rows]) for rows in (x, genes, isoforms))
    found = coefficients(x, y, genes, isoforms, penalty, 20)
    np.testing.assert_allclose(found[2:], np.tile(np.linalg.lstsq(x, y)[0], (18, 1)), atol=1e-9)


def test_a_singular_system_gives_its_null_direction():
    grams = Grams(np.eye(3), np.array([-1.0, 0, 1]), np.hstack([np.eye(3), np.diag([1.0, 2, 3])]))
    found = paths(grams, np.ones((1, 3)), np.array([4.0]), np.array([8.0]), 3)[0]  # 1 − 8 / (2 · 4) = 0
    np.testing.assert_allclose(found[0], [1, 0, 0], atol=1e-9)
    assert np.isfinite(found).all()


def test_a_singular_matrix_leaves_the_rest_of_its_batch_alone():
    null, other = solve(np.array([[[1.0, 1], [1, 1]], [[2, 0], [0, 4]]]), np.array([[1.0, 0], [1, 1]]))
    np.testing.assert_allclose(null / null[0], [1, -1])
    assert other.tolist() == [0.5, 0.25]


def test_no_positive_gives_zero_coefficients():
    x, y, genes, isoforms = problem()
    assert not coefficients(x, 0 * y, genes, isoforms, 1, 5).any()
