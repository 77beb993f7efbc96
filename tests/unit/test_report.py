import base64
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from isofunc.report import charts, evidence, findings
from isofunc.report.calls import COLUMNS, by_gene, by_term, number_calls, tally
from isofunc.report.run import Run

NAN = float("nan")
CALLS = [
    ("c2", "T3", "de_novo", 0.1, 0.904, False),
    ("a2", "T1", "inherited", 0.9, NAN, False),
    ("a1", "T3", "de_novo", 0.8, 0.6, True),
    ("a1", "T1", "inherited", 0.2, NAN, False),
    ("c1", "T1", "inherited", 0.5, NAN, False),
    ("c3", "T3", "de_novo", 0.3, 0.904, False),
]


def small_run(lead="fusion", **tables):
    isoforms = pd.DataFrame({"isoform_id": ["a1", "a2", "b1", "c1", "c2", "c3"], "gene_id": list("aabccc")})
    terms = pd.DataFrame({"term": ["T0", "T1", "T2", "T3"], "selected": [False, True, True, True]})
    tables = {"reference/isoforms": isoforms, "labels/terms": terms} | {
        f"evaluation/{name}": table for name, table in tables.items()
    }
    config = {"methods": [lead], "evaluation": {"splits": ["genes"]}, "calls": {"probability": 0.5}}
    return Run(config, lead, tables, {}, None)


def numbered(rows):
    return number_calls(pd.DataFrame(rows, columns=COLUMNS), small_run())


def test_a_genes_calls_are_steps_percents_and_a_letter_per_cell():
    genes = by_gene(numbered(CALLS), small_run())
    assert [(list(gene["steps"]), list(gene["percents"]), gene["cells"]) for gene in genes] == [
        ([0, 2], [-1, 60], "cc" + "i."),
        ([], [], ""),
        ([0, 2], [-1, 90], "c.." + ".cc"),
    ]


def test_a_term_lists_each_genes_best_isoform_likeliest_first():
    first, second, third = by_term(numbered(CALLS), small_run())
    assert first["inherited"]["top"].tolist() == [[1, 2, -1], [3, 1, -1]]
    assert third["novel"]["top"].tolist() == [[5, 2, 90], [0, 1, 60]]
    assert [page["novel"]["genes"] for page in (first, second, third)] == [0, 0, 2]


def test_tally():
    counts = {"inherited": 3, "de_novo": 3, "candidate_genes": 2, "multi_genes": 2, "differing_genes": 2}
    assert tally(numbered(CALLS), small_run()) == counts
    assert tally(numbered([CALLS[1], CALLS[3]]), small_run())["differing_genes"] == 0
    assert tally(numbered([]), small_run()) == dict.fromkeys(counts, 0)


def test_shares_weigh_studies_by_log_level_and_leave_out_those_that_miss_a_sibling():
    means = np.array([[3, 9, 0], [1, NAN, 0], [5, 5, 5], [3, 0, 0], [0, 15, 0], [NAN, NAN, NAN]])
    shares = evidence.expression_shares(means, small_run())
    np.testing.assert_allclose(shares, [0.75, 0.25, 1, 2 / 6, 4 / 6, NAN])


def test_profiles_follow_the_pattern_and_not_the_level():
    pattern = np.array([0.0, 1, 2, 3])
    logs = [pattern, pattern + 5, 3 - pattern, 9 - pattern, np.full(4, 2.3), np.full(4, NAN)]
    profiles = evidence.expression_profiles({"study": pd.DataFrame(np.exp2(logs) - 1)}) / 100
    np.testing.assert_allclose(profiles @ profiles[0], [1, 1, -1, -1, 0, 0], atol=0.02)


def test_imilp_is_judged_on_single_isoform_siblings_beside_baselines_on_the_same_terms():
    rows = [
        ("imilp", "all", "own", 7, 0.9),
        ("imilp", "single", "own", 7, 0.61),
        ("imilp", "single", "shared", 7, 0.61),
        ("mean_expression", "single", "own", 9, 0.7),
        ("mean_expression", "single", "shared", 7, 0.54),
        ("isoform_count", "single", "shared", 7, 0.5),
    ]
    summary = pd.DataFrame(rows, columns=["method", "subset", "terms", "n_terms", "auc"])
    found = findings.accuracy(small_run("imilp", summary=summary.assign(protocol="siblings", split="genes")))
    assert (found["lead"].auc, found["baseline"].name, found["baseline"].auc) == (
        0.61,
        "mean_expression",
        0.54,
    )


def test_calibration_pools_the_bins_above_the_cut_if_they_hold_enough():
    rows = [(0.3, 0.5, 999, 0.4, 0), (0.5, 0.7, 300, 0.6, 0.5), (0.9, 1, 100, 1, 0.9)]
    bins = pd.DataFrame(rows, columns=["low", "high", "pairs", "mean_probability", "share_annotated"])
    bins["method"] = "fusion"
    expected = {"low": 0.5, "pairs": 400, "promised": 0.7, "found": 0.6}
    assert findings.calibration(small_run(calibration=bins)) == pytest.approx(expected)
    assert findings.calibration(small_run(calibration=bins.drop(1))) is None


def test_names_stay_text_in_a_chart():
    names = [r"$\frac{$ or $x^2$", "<script>&'\"", "bell\x07"]

    def plot(run):
        figure, (axes,) = charts.panels()
        charts.bars(axes, pd.Series([1, 2, NAN], names))
        return figure

    image = ElementTree.fromstring(base64.b64decode(charts.render(plot, None).split(",")[1]))
    assert {*names[:2], "bell"} <= {node.text for node in image.findall(".//{*}text")}
