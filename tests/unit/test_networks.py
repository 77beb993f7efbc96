import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from isofunc.config import defaults
from isofunc.errors import InputError
from isofunc.expression import networks
from isofunc.expression.edges import write_edges
from isofunc.expression.networks import Network, Operator, build_network, load_networks
from isofunc.formats.results import read_result
from tests.plain import imilp as plain

SETTINGS = defaults("networks")


@pytest.fixture(autouse=True, scope="module")
def narrow_strips():
    """So that small networks have several strips, the last of them short."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(networks, "STRIP_ROWS", 16)
        yield


def study(isoforms=90, samples=8, seed=0):
    rng = np.random.default_rng(seed)
    logs = rng.normal(4, 1.5, (isoforms, 1)) + rng.random((isoforms, 1)) * rng.normal(
        size=(isoforms, samples)
    )
    return pd.DataFrame(np.exp(logs).astype(np.float32))


def plain_weights(table):
    nodes = plain.passing(table, SETTINGS)
    return nodes, plain.weights(table.to_numpy(float)[nodes], 0.5)


@given(st.integers(30, 90), st.integers(6, 20), st.integers(0, 1000), st.sampled_from([0, 10**6]))
def test_the_operator_is_the_papers(isoforms, samples, seed, cache_bytes):
    table = study(isoforms, samples, seed)
    network, summary = build_network("s", table, SETTINGS)
    nodes, weights = plain_weights(table)
    assert_array_equal(network.nodes, nodes)
    assert summary["edges"] == np.count_nonzero(weights) / 2
    assert summary["density"] == pytest.approx((weights > 0).sum() / (weights.size - len(nodes)))
    expected = plain.laplacian(weights, range(len(nodes)), len(nodes)).toarray()
    assert_allclose(
        Operator(network, cache_bytes) @ np.eye(len(nodes), dtype=np.float32), expected, atol=1e-5
    )


def test_the_filter_counts_each_step():
    rows = [
        [10, 10, 0, 0, 0, 0],  # at the level, in just enough samples
        [50, 9.9, 0, 0, 0, 0],  # at the level only once
        [72, 128, 72, 128, 72, 128],  # CV 0.307 by the sample deviation, and 0.28 by the population's
        [73, 127, 73, 127, 73, 127],
        [0, 0, 0, 0, 0, 0],
        [np.nan] * 6,
        [10, 90, np.nan, 20, 30, 40],
        [10, 90, 5, 20, 30, 40],
        [11, 80, 5, 22, 30, 45],
    ]
    network, summary = build_network("s", pd.DataFrame(rows), SETTINGS)
    assert network.nodes.tolist() == [0, 2, 7, 8]
    assert [summary[key] for key in ("isoforms", "passed_cv", "passed_level", "nodes")] == [7, 5, 5, 4]


def test_an_isolated_node_has_a_zero_row_and_twins_stay_finite():
    table = study(30) + 10
    table.iloc[1] = table.iloc[0]
    network, _ = build_network("s", table, SETTINGS | {"min_weight": 0.99, "min_cv": 0})
    operator = Operator(network) @ np.eye(30, dtype=np.float32)
    assert operator[0, 1] > 0.5
    assert np.isfinite(operator).all()
    assert (network.degrees == 0).any()
    assert not operator[network.degrees == 0].any()


def test_the_stored_eigenpairs_are_the_leading_ones():
    network, _ = build_network("s", study(300), SETTINGS | {"rank": 6})
    operator = Operator(network) @ np.eye(len(network.nodes), dtype=np.float32)
    assert_allclose(network.eigenvalues, sorted(np.linalg.eigvalsh(operator), key=abs)[:-7:-1], atol=1e-3)
    assert_allclose(operator @ network.eigenvectors, network.eigenvectors * network.eigenvalues, atol=1e-3)


@pytest.mark.parametrize(
    ("table", "changes", "reason"),
    [
        (study(samples=5), {}, "needs 6 samples, and the study has 5"),
        (study(samples=0), {}, "the study has 0"),
        (study() * 0, {}, "pass both filters, and the study has 0"),
        (study() * np.nan, {}, "pass both filters, and the study has 0"),
        (pd.DataFrame([[10, 20, 30, 40, 50, 60]] * 5), {}, "equally correlated"),
        (study(12), {"min_weight": 0.9999999}, "no pair"),
    ],
)
def test_a_study_without_a_network_says_why_and_is_not_loaded(tmp_path, table, changes, reason):
    network, summary = build_network("s", table, SETTINGS | changes)
    assert reason in summary["note"]
    assert list(summary) == networks.SUMMARY_COLUMNS
    assert summary["nodes"] == summary["edges"] == 0
    network.save(tmp_path / "s.npz")
    assert load_networks([tmp_path / "s.npz"]) == {}


def test_too_many_nodes_are_refused(monkeypatch):
    monkeypatch.setattr(networks, "MAX_NODES", 20)
    with pytest.raises(InputError, match=r"'big'.*limit is 20.*networks\.min_level"):
        build_network("big", study(), SETTINGS)


def test_networks_come_back_whole_and_sorted_by_name(tmp_path):
    built = {name: build_network(name, study(), SETTINGS)[0] for name in ["b ../é", "007"]}
    for index, network in enumerate(built.values()):
        network.save(tmp_path / f"{index}.npz")
    loaded = load_networks(sorted(tmp_path.iterdir()))
    assert list(loaded) == ["007", "b ../é"]
    np.testing.assert_equal(vars(loaded["007"]), vars(built["007"]))


def test_each_edge_is_exported_once(tmp_path):
    table = study()
    names = pd.Index([f'="i {row:02}' for row in range(len(table))])
    write_edges(build_network("s", table, SETTINGS)[0], names, tmp_path / "edges.tsv.gz")
    edges = read_result(tmp_path / "edges.tsv.gz")
    nodes, weights = plain_weights(table)
    a, b = np.nonzero(np.triu(weights))
    assert edges["isoform_a"].tolist() == names[nodes][a].tolist()
    assert edges["isoform_b"].tolist() == names[nodes][b].tolist()
    assert_allclose(edges["weight"], weights[a, b], atol=1e-4)
    assert pd.read_csv(tmp_path / "edges.tsv.gz", sep="\t")["isoform_a"].str.startswith("'=").all()


def test_no_network_exports_only_the_header(tmp_path):
    write_edges(Network.empty("s"), pd.Index(["a"]), tmp_path / "edges.tsv")
    assert (tmp_path / "edges.tsv").read_text() == "isoform_a\tisoform_b\tweight\n"
