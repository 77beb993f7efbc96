import numpy as np
import pandas as pd
import pytest

from isofunc.analysis.accuracy import by_size, by_split, network_accuracy, networks_per_term, tuning_surface

SETTING = {"protocol": "genes", "subset": "all"}


def test_accuracy_by_branch_and_size():
    terms = pd.DataFrame(
        {"term": list("abcde"), "aspect": ["BP"] * 4 + ["MF"], "n_genes": [10, 20, 21, 150, 1001]}
    )
    auc = [0.9, 0.7, 0.6, np.nan, 0.5, 0.1]
    metrics = pd.DataFrame({"method": ["x"] * 5 + ["y"], "term": list("abcdea"), "auc": auc, "auprc": 0.2})
    table = by_size(metrics.assign(split="genes", **SETTING), terms)

    def cells(condition):
        return (
            table.query(f"method == 'x' and {condition}")[["size", "n_terms", "auc"]]
            .round(6)
            .to_numpy()
            .tolist()
        )

    own = "terms == 'own' and aspect =="
    assert cells(f"{own} 'BP' and bins == 'imilp'") == [["≤10", 1, 0.9], ["11-20", 1, 0.7], ["21-50", 1, 0.6]]
    assert cells(f"{own} 'all' and bins == 'isoresolve'") == [
        ["≤20", 2, 0.8],
        ["21-50", 1, 0.6],
        [">1000", 1, 0.5],
    ]
    assert cells(f"{own} 'all' and bins == 'all'") == [["all", 4, 0.675]]
    assert cells("terms == 'shared' and aspect == 'all' and bins == 'all'") == [["all", 1, 0.9]]


def test_paralog_folds_beside_random_ones():
    repeats = pd.DataFrame(
        {
            "split": ["genes"] * 3 + ["paralogs"],
            "repeat": [0, 1, 2, 0],
            "auc": [0.7, 0.8, 0.9, 0.6],
            "auprc": 0.3,
        }
    )
    genes, paralogs = by_split(repeats.assign(method="x", **SETTING)).to_dict("records")
    assert [genes[f"auc{end}"] for end in ("", "_sd", "_min", "_max")] == pytest.approx([0.8, 0.1, 0.7, 0.9])
    assert (paralogs["auc_change"], paralogs["auprc_change"]) == pytest.approx((-0.2, 0))
    assert np.isnan([genes["auc_change"], paralogs["auc_sd"]]).all()
    assert by_split(repeats.tail(1).assign(method="x", **SETTING))["auc_change"].isna().all()


def test_single_networks_beside_their_combination():
    tuning = pd.DataFrame(
        {
            "term": list("aabbcc"),
            "network": ["n1", "n2"] * 3,
            "auc": [0.6, 0.5, 0.8, 0.4, np.nan, np.nan],
            "chosen": [True, True, True, False, True, True],
            "combined_auc": [0.7, 0.7, 0.8, 0.8, np.nan, np.nan],
        }
    )
    table = network_accuracy(tuning, pd.Series({"a": 0.6, "b": 0.7, "c": 0.1}))
    assert table["kind"].tolist() == ["single", "single", "selected", "nested"]
    assert table["auc"].tolist() == pytest.approx([0.7, 0.45, 0.75, 0.65])
    assert table["n_terms"].tolist() == [2] * 4
    assert table["share_chosen"][:2].tolist() == pytest.approx([1, 2 / 3])
    assert networks_per_term(tuning).to_numpy().tolist() == [[1, 1], [2, 2]]


def test_the_tuning_surface_averages_over_terms():
    tuning = pd.DataFrame(
        {"term": list("aabb"), "k": [1, 2, 1, 2], "lambda": 0.1, "auc": [0.5, 0.75, 1, np.nan]}
    )
    table = tuning_surface(tuning.assign(chosen=[False, True, True, False]))
    assert table.to_numpy().tolist() == [[1, 0.1, 2, 0.75, 1], [2, 0.1, 1, 0.75, 1]]


def test_a_method_that_was_not_run_gives_headers_only():
    none = pd.DataFrame()
    tables = network_accuracy(none, pd.Series(dtype=float)), networks_per_term(none), tuning_surface(none)
    assert [table.shape for table in tables] == [(0, 6), (0, 2), (0, 5)]
