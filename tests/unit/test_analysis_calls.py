from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isofunc.analysis import inheritance
from isofunc.analysis.annotated import Annotated
from isofunc.analysis.calls import load_calls
from isofunc.analysis.case_study import case_genes, case_study
from isofunc.analysis.divergence import divergence, divergence_summary
from isofunc.analysis.inheritance import inheritance_rates
from isofunc.analysis.opposed import opposed_terms
from isofunc.analysis.ranking import differing_genes
from isofunc.analysis.similarity import term_similarity
from isofunc.analysis.switches import read_switches, switch_effects
from isofunc.analysis.tables import Questions, analyse
from isofunc.analysis.tissues import by_tissue, tissue_diversity, tissue_specificity, tissue_test
from isofunc.config import defaults
from isofunc.errors import InputError
from isofunc.formats.obo import read_obo
from isofunc.ontology.graph import marks
from isofunc.ontology.labels import Labels
from tests.toy_go import (
    ANTI,
    BINDING,
    DEATH,
    GROWTH,
    NAMES,
    ONTOLOGY,
    PRO,
    ROOT,
    STEP,
    STRONG,
    aliases,
    isoform_table,
    make_calls,
    write,
)


def annotated(genes, dropped=(), skipped=()):
    terms = pd.Index(NAMES)
    positive = marks(map(ONTOLOGY.with_ancestors, genes.values()), terms).T.tocsr()
    return Annotated(
        Labels(terms, positive, positive, np.ones(len(genes), bool), terms, positive),
        pd.DataFrame(dropped, columns=["term", "reason"]),
        pd.DataFrame(skipped, columns=["method", "term", "reason"]),
    )


def rows(table, *columns):
    return table[list(columns)].to_numpy().tolist()


def test_inheritance_rates(monkeypatch):
    own = {"a1": [PRO], "a2": [ANTI], "a3": [], "b1": [PRO], "b2": [PRO], "c1": [PRO], "d1": [], "d2": []}
    calls = make_calls(
        own | {"e1": [], "e2": []}, {"b1": {ANTI: 0.9}}, [DEATH, PRO, ANTI], unscored=["d1", "d2"]
    )
    labels = annotated({"a": [PRO, ANTI], "b": [PRO], "c": [PRO], "d": [PRO], "e": [ANTI]}).labels
    monkeypatch.setattr(inheritance, "MIN_GENES", 2)
    table = inheritance_rates(calls, labels)
    assert rows(table, "term", "n_genes", "n_resolved", "extreme") == [
        [PRO, 2, 1, "robust"],
        [DEATH, 3, 1, ""],
        [ANTI, 2, 1, "sensitive"],
    ]
    assert table["rate"].tolist() == pytest.approx([(1 / 3 + 1) / 2, (2 / 3 + 1 + 0) / 3, (1 / 3 + 0) / 2])


# PRO's ancestors contribute 1, 0.8 and 0.64, STEP's 1, 0.6 and 0.48, and GROWTH's 1 and 0.8.
PRO_ANTI = 2 * (0.8 + 0.64) / (2 * 2.44)
PRO_STEP = (0.8 + 0.64 + 0.6 + 0.48) / (2.44 + 2.08)
PRO_GROWTH = (0.64 + 0.8) / (2.44 + 1.8)


def test_wang_similarity_by_hand():
    similarity = term_similarity([PRO, ANTI, STEP, GROWTH, BINDING], ONTOLOGY)
    assert similarity[0] == pytest.approx([1, PRO_ANTI, PRO_STEP, PRO_GROWTH, 0])


def test_wang_similarity_equals_goatools(data):
    from goatools.obo_parser import GODag
    from goatools.semsim.termwise.wang import SsWang

    path = data / "formats/go/go-basic.excerpt.obo"
    ontology = read_obo(path)
    terms = sorted(ontology.names)[::4]
    wang = SsWang(terms, GODag(str(path), {"relationship"}, prt=None), {"part_of"})
    expected = [[wang.get_sim(a, b) for b in terms] for a in terms]
    assert any(term in ontology.part_of for term in terms)
    np.testing.assert_allclose(term_similarity(terms, ontology), expected, atol=1e-6)


def test_divergence_by_hand():
    own = {
        "a1": [PRO, GROWTH],
        "a2": [PRO],
        "a3": [],
        "b1": [PRO],
        "b2": [ANTI],
        "b3": [PRO],
        "c1": [PRO],
        "c2": [],
    }
    table = divergence(make_calls(own | {"d1": [BINDING], "d2": [BINDING]}, {"c2": {ANTI: 0.9}}))
    assert rows(table, "gene_id", "aspect", "n_isoforms", "n_compared") == [
        ["a", "BP", 3, 2],
        ["b", "BP", 3, 3],
        ["d", "BP", 2, 2],
        ["d", "MF", 2, 2],
    ]
    assert table["divergence"].tolist() == pytest.approx(
        [1 - (2 + PRO_GROWTH) / 3, 2 * (1 - PRO_ANTI) / 3, 0, 0]
    )
    assert rows(divergence_summary(table), "n_genes", "share_identical") == [[3, 1 / 3], [1, 1]]


def specific(terms):
    return {t for t in terms if not any(t in ONTOLOGY.ancestors(other) for other in terms)}


@given(
    st.lists(st.sets(st.sampled_from([ROOT, DEATH, PRO, ANTI, STRONG, STEP, GROWTH]), min_size=1), min_size=2)
)
def test_divergence_and_ranking_equal_their_definitions(sets):
    auc = {term: 0.4 + 0.08 * n for n, term in enumerate(NAMES)}
    calls = make_calls({f"a{n}": terms for n, terms in enumerate(sets)}, auc=auc)
    similarity = pd.DataFrame(term_similarity(list(NAMES), ONTOLOGY), NAMES, NAMES).to_dict()
    unlike, differences = [], []
    for a, b in combinations([set(ONTOLOGY.with_ancestors(terms)) for terms in sets], 2):
        best = [max(similarity[s][t] for t in specific(y)) for x, y in [(a, b), (b, a)] for s in specific(x)]
        unlike.append(1 - np.mean(best))
        differences.append(sum(max(0, 2 * auc[term] - 1) for term in specific(a - b) | specific(b - a)))
    assert divergence(calls)["divergence"].item() == pytest.approx(np.mean(unlike), abs=1e-6)
    assert differing_genes(calls)["difference"].sum() == pytest.approx(max(differences))


def test_the_ranking_weighs_terms_by_skill_and_ignores_what_was_not_scored():
    own = {"a1": [STEP], "a2": [DEATH], "b1": [ANTI], "b2": [STRONG, GROWTH], "c1": [PRO], "c2": []}
    auc = {STEP: 0.6, ANTI: 0.7, STRONG: 0.8, GROWTH: 0.9}
    table = differing_genes(make_calls(own | {"d1": [PRO], "d2": [PRO]}, auc=auc, unscored=["c2"]))
    assert rows(table, "rank", "isoform_a", "isoform_b", "n_only_a", "only_a", "only_b") == [
        [1, "b2", "b1", 2, "growth | strong pro-death", "anti-death"],
        [2, "a1", "a2", 1, "step, first", ""],
    ]
    assert table["difference"].tolist() == pytest.approx([0.8 + 0.6 + 0.4, 0.2])
    assert table["share_differing"].tolist() == pytest.approx([4 / 6, 1 / 3])


def test_the_case_study_gives_each_call_or_why_there_is_none():
    own = {"a1": [PRO], "a2": [], "a3": [], "b1": [], "c1": []}
    calls = make_calls(
        own, {"b1": {PRO: 0.7}}, [PRO, ANTI, GROWTH], unscored=[("a3", PRO)], untrusted=[GROWTH]
    )
    known = annotated(
        {"a": [PRO], "b": [], "c": [PRO]}, [(DEATH, "too large")], [("imilp", STEP, "too alike")]
    )
    genes = case_genes(["A", "b", "c", "Z"], aliases(a={"symbol": "A"}, b={}, c={}))
    terms = [PRO, DEATH, ANTI, GROWTH, STEP, STRONG, "GO:0000099"]
    table = case_study(calls, known, genes, terms, pd.DataFrame({PRO: [5.0, 4, 0, 2, 1]}))
    cells = table.set_index(["isoform_id", "term"])
    assert set(cells.index[cells["called"]]) == {("a1", PRO), ("a1", DEATH), ("b1", PRO), ("b1", DEATH)}
    assert cells.loc[("a1", PRO), ["kind", "score", "resolution"]].tolist() == ["inherited", 5, "resolved"]
    assert cells.loc[("b1", DEATH), ["kind", "probability", "modelled"]].tolist() == ["de_novo", 0.7, False]
    for cell, reason in {
        ("a1", DEATH): "not modelled (too large); called through pro-death",
        ("a2", DEATH): "not modelled (too large), and no descendant",
        ("a2", PRO): "other isoforms",
        ("a3", PRO): "outside the term's networks",
        ("c1", PRO): "gave it to no isoform",
        ("a1", ANTI): "evidence is too weak",
        ("a1", GROWTH): "predicted too poorly",
        ("a1", STEP): "not modelled (too alike)",
        ("a1", STRONG): "not among go.terms",
        ("a1", "GO:0000099"): "not in the ontology",
        ("", PRO): "not in the reference",
    }.items():
        assert reason in cells["reason"][cell]


def test_case_genes_are_found_by_official_names_first():
    names = aliases(g1={"symbol": "Bcl2l1", "synonym": "TP53 X"}, g2={"symbol": "X", "xref": "ENSG02.7"})
    assert case_genes(None, names) == {"BCL2L1": ["g1"]}
    assert case_genes(["x", "tp53", "ENSG02", 7], names) == {
        "x": ["g2"],
        "tp53": ["g1"],
        "ENSG02": ["g2"],
        "7": [],
    }


def test_genes_that_split_between_opposed_terms():
    own = {"a1": [PRO, ANTI], "a2": [ANTI], "b1": [STRONG], "b2": [ANTI], "b3": [], "c1": [PRO, ANTI]}
    calls = make_calls(
        own | {"d1": [PRO], "d2": [], "e1": [ANTI], "e2": [ANTI]}, {"d2": {ANTI: 0.6}}, [ANTI, PRO]
    )
    known = annotated(dict.fromkeys("abcde", [PRO, ANTI]) | {"d": [PRO]})
    genes, summary = opposed_terms(calls, known, [(PRO, ANTI), (STEP, GROWTH)])
    assert rows(genes, "gene_id", "annotated", "first_only", "second_only", "both", "split") == [
        ["b", True, "b1", "b2", "", True],
        ["d", False, "d1", "d2", "", True],
        ["a", True, "", "a2", "a1", False],
        ["e", True, "", "e1,e2", "", False],
    ]
    assert rows(summary, "n_annotated", "n_first", "n_second", "n_differ", "n_split") == [
        [3, 2, 3, 2, 1],
        [0] * 5,
    ]
    assert summary["note"].str.count("not modelled").tolist() == [0, 2]


def test_tau_by_hand():
    expression = pd.DataFrame([[7, 7, 7], [0, 9, 0], [1, 3, 15], [0.5, 0, 0], [np.nan] * 3, [3, np.nan, 1]])
    table = tissue_specificity(expression, isoform_table(["a1", "a2", "b1", "b2", "c1", "d1"]))
    assert rows(table, "isoform_id", "top_tissue") == [["a1", 0], ["a2", 1], ["b1", 2], ["d1", 0]]
    assert table["tau"].tolist() == pytest.approx([0, 1, (3 / 4 + 2 / 4) / 2, 1 / 2])


def test_replicates_are_averaged(tmp_path):
    study = pd.DataFrame({"s1": [1.0], "s2": [3.0], "007": [5.0], "s4": [9.0]})
    lines = "sample,tissue", "s1,liver", "s2,Liver", "007,lung", "dropped,skin"
    assert by_tissue(study, write(tmp_path / "t.csv", *lines)).iloc[0].to_dict() == {"liver": 2, "lung": 5}
    with pytest.raises(InputError, match="line 6.*'s1'"):
        by_tissue(study, write(tmp_path / "t.csv", *lines, "s1,lung"))
    with pytest.raises(InputError, match="two tissues"):
        by_tissue(study, write(tmp_path / "t.csv", *lines[:3]))


def test_the_wilcoxon_test_equals_counting_all_assignments():
    gaps = [0.1, 0.2, 0.4, 0.3, 0.5, 0.6]
    taus = pd.DataFrame(
        {"gene_id": list("abcdefgabcdefgh"), "tau": [0.1] * 7 + [0.1 + gap for gap in gaps] + [1, 1]}
    )
    genes = pd.DataFrame(
        {"gene_id": list("abcdefgh"), "n_isoforms": [2] * 6 + [3, 2], "divergence": range(8)}
    )
    diversity = tissue_diversity(genes.assign(aspect="BP", symbol=""), taus)
    assert diversity["tissue_diversity"].tolist() == pytest.approx(gaps)
    assert diversity["group"].tolist() == ["low"] * 3 + ["high"] * 3
    as_extreme = np.mean([sum(ranks) >= 3 + 5 + 6 for ranks in combinations(range(1, 7), 3)])
    assert tissue_test(diversity)[["statistic", "p_value"]].iloc[0].tolist() == pytest.approx([8, as_extreme])
    assert tissue_test(diversity.assign(group="low"))["p_value"].isna().all()


def test_switches_gain_and_lose_functions(tmp_path):
    calls = make_calls(
        {"a1": [STRONG], "a2": [DEATH], "a3": [], "b1": []}, {"a2": {ANTI: 0.8}}, unscored=["a3"]
    )
    transcripts = pd.DataFrame({"transcript_id": ["t1", "t2", "t3", "t4", "t5"], "gene_id": list("aaaab")})
    transcripts["isoform_id"] = ["a1", "a1", "a2", "a3", "b1"]
    lines = "From isoform;To isoform", "t1;t2", "t1;a2", "t1;t4", "t1;t5", "t9;t1"
    changes, summary = switch_effects(calls, read_switches(write(tmp_path / "s.csv", *lines), transcripts))
    assert rows(
        changes.fillna(-1), "to_isoform", "change", "term", "kind", "probability", "most_specific"
    ) == [
        ["a2", "gained", ANTI, "de_novo", 0.8, True],
        ["a2", "lost", PRO, "inherited", -1, False],
        ["a2", "lost", STRONG, "inherited", -1, True],
    ]
    assert rows(summary.dropna(), "symbol", "n_gained", "n_lost", "note") == [["A", 1, 1, ""]]
    causes = ["same protein", "", "outside", "different genes", "from_isoform is not"]
    assert all(cause in note for cause, note in zip(causes, summary["note"], strict=True))
    with pytest.raises(InputError, match="line 2.*two isoforms"):
        read_switches(write(tmp_path / "s.csv", lines[0], "t1;"), transcripts)


@pytest.mark.parametrize(("method", "unscored"), [("imilp", [[0, 1], [1, 0]]), ("fusion", [[0, 0], [0, 0]])])
def test_only_imilp_means_nothing_by_a_score_of_zero(tmp_path, method, unscored):
    pd.DataFrame({ANTI: [0, 1.0], PRO: [-1.0, 0]}).to_parquet(tmp_path / "scores")
    pd.DataFrame(columns=["isoform_id", "term", "kind", "probability"]).to_parquet(tmp_path / "calls")
    accuracy = pd.DataFrame({"method": [method, method, "other"], "term": [PRO, ANTI, STEP]})
    calls = load_calls(
        method, tmp_path / "calls", tmp_path / "scores", isoform_table(["a1", "a2"]), ONTOLOGY, accuracy
    )
    assert calls.unscored.tolist() == unscored


@pytest.mark.parametrize("isoforms", [["a1", "a2"], ["a1"]])
@pytest.mark.parametrize("terms", [[PRO], []])
def test_every_table_has_its_columns_without_calls(tmp_path, isoforms, terms):
    pd.DataFrame({PRO: [0.5] * 2}).to_parquet(tmp_path / "scores")
    no_tissues = tissue_specificity(pd.DataFrame(), isoform_table(isoforms))
    settings = defaults("analysis", case_genes=["a"], case_terms=[PRO], opposed_terms=[[PRO, ANTI]])
    questions = Questions(
        annotated({"a": [PRO]}), aliases(a={}), no_tissues, read_switches(None, None), settings
    )
    full = analyse(make_calls({"a1": [PRO], "a2": [ANTI]}), tmp_path / "scores", questions)
    empty = analyse(make_calls(dict.fromkeys(isoforms, []), terms=terms), tmp_path / "scores", questions)
    assert {name: list(table) for name, table in empty.items()} == {
        name: list(table) for name, table in full.items()
    }
    assert (len(full["divergence"]), len(empty["divergence"]), len(empty["differing_genes"])) == (1, 0, 0)
