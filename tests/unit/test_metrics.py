import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import rankdata
from sklearn.metrics import average_precision_score, roc_auc_score

from isofunc.errors import InputError
from isofunc.evaluation.baselines import measure_baselines
from isofunc.evaluation.folds import Folds
from isofunc.evaluation.metrics import auc_and_auprc, measure, quantiles
from isofunc.evaluation.partitions import paralog_groups
from isofunc.evaluation.summaries import summary, term_accuracy
from tests.planted import plant

tied_scores = st.lists(st.integers(0, 6), min_size=1, max_size=30)


@given(tied_scores, tied_scores)
def test_auc_and_auprc_equal_scikit_learns(positives, negatives):
    truth, scores = [1] * len(positives) + [0] * len(negatives), positives + negatives
    weights = [1] * len(positives) + [9 * len(positives) / len(negatives)] * len(negatives)
    expected = roc_auc_score(truth, scores), average_precision_score(truth, scores, sample_weight=weights)
    assert auc_and_auprc(np.array(positives), np.array(negatives)) == pytest.approx(expected)


@given(tied_scores)
def test_quantiles_are_mid_ranks(scores):
    assert quantiles(np.array(scores)) == pytest.approx((rankdata(scores) - 0.5) / len(scores))


def test_both_protocols_equal_a_plain_computation():
    world = plant(genes=120, terms=2)
    bags, labels, folds = world.bags, world.labels, Folds.draw(np.arange(120), 3, 1, 0)
    scores = np.random.default_rng(0).normal(world.carries) + 100 * folds.fold_of[bags.gene_of]
    table = pd.DataFrame({"gene": bags.gene_of, "score": scores[0]})
    facts = {"fold": folds.fold_of, "size": bags.sizes, "labelled": labels.labelled}
    facts |= {"positive": labels.positive.toarray()[0], "sibling": labels.negative.toarray()[0]}
    isoforms = table.join(pd.DataFrame(facts), on="gene").query("labelled")
    genes = isoforms.groupby("gene").max()
    cases = {
        ("genes", "all"): (genes, "size > 0"),
        ("genes", "single"): (genes, "size == 1"),
        ("genes", "multi"): (genes, "size > 1"),
        ("siblings", "all"): (isoforms, "sibling or (positive and size == 1)"),
        ("siblings", "single"): (isoforms, "(sibling or positive) and size == 1"),
    }
    found = (
        measure(scores, bags, labels, folds).query("term == 'GO:0000001'").set_index(["protocol", "subset"])
    )
    assert set(found.index) == set(cases)
    for case, (units, tested) in cases.items():
        by_fold = units.groupby("fold")["score"]
        rows = units.assign(quantile=(by_fold.rank() - 0.5) / by_fold.transform("size")).query(tested)
        assert found.loc[case, "auc"] == pytest.approx(roc_auc_score(rows["positive"], rows["quantile"]))
        assert found.loc[case, "n_negative"] == (~rows["positive"]).sum()


def test_isoform_count_exposes_the_confound_of_the_siblings_protocol():
    world, folds = plant(), Folds.draw(np.arange(300), 5, 1, 0)
    table = measure_baselines(world.bags, np.zeros(len(world.bags.isoforms)), world.labels, folds)
    auc = table.groupby(["method", "protocol", "subset"])["auc"].mean()
    assert auc["isoform_count", "siblings", "all"] > 0.8
    assert auc["isoform_count", "siblings", "single"] == pytest.approx(0.5, abs=0.05)
    assert (auc["mean_expression"] == 0.5).all()


@given(st.lists(st.integers(0, 20), min_size=30, max_size=80), st.integers(3, 6))
def test_folds_keep_groups_whole_and_are_even(groups, count):
    fold_of = Folds.draw(np.array(groups), count, 1, 0).fold_of
    assert pd.Series(fold_of).groupby(groups).nunique().max() == 1
    assert np.ptp(np.bincount(fold_of, minlength=count)) <= np.bincount(groups).max()


def test_no_inner_fit_trains_on_the_test_fold_of_a_model_that_it_serves():
    folds = Folds.draw(np.arange(50), 5, 1, 0)
    assert len(list(folds.inner_fits())) == 15
    for fit in [*folds.inner_fits(), *folds.neighbour_fits()]:
        for model, validation in fit.serves:
            assert model != validation
            assert fit.hidden[folds.genes(model) | folds.genes(validation)].all()


def test_paralog_groups_merge_through_shared_genes(tmp_path):
    path, genes = tmp_path / "paralogs.csv", pd.Index(list("abcdef"))
    path.write_text("Gene_ID,Group\na,1\nb,1\nb,x\nc,x\nd,NA\ne,NA\nf,\nunknown,1\n")
    assert paralog_groups(path, genes, 3).tolist() == [0, 0, 0, 1, 2, 3]
    with pytest.raises(InputError, match="4 groups cannot fill 5 folds"):
        paralog_groups(path, genes, 5)


def metrics_of(rows):
    table = pd.DataFrame(rows, columns=["method", "term", "repeat", "auc", "auprc"])
    return table.assign(protocol="genes", split="genes", subset="all")


def test_a_term_must_beat_both_baselines_and_chance_on_both_metrics():
    own = {"good": (0.8, 0.4), "low auc": (0.55, 0.4), "low auprc": (0.8, 0.15)}
    rows = [("fusion", term, 0, *values) for term, values in own.items()]
    rows += [("isoform_count", term, 0, 0.6, 0.1) for term in own]
    rows += [("mean_expression", term, 0, 0.5, 0.2) for term in own]
    rows += [("fusion", "chance", 0, 0.45, 0.3), ("isoform_count", "chance", 0, 0.4, 0.1)]
    table = term_accuracy(metrics_of(rows), pd.Series([*own, "chance", "untested"]), "fusion", "genes")
    assert table["beats_baselines"].tolist() == [True, False, False, False, False]


def test_methods_are_compared_on_the_terms_that_they_share():
    rows = [("a", "x", 0, 0.6, 0.1), ("a", "y", 0, 1, 0.1), ("b", "x", 0, 0.7, 0.1)]
    rows += [("a", "x", 1, 0.8, 0.1), ("a", "y", 1, 1, 0.1), ("b", "x", 1, 0.7, 0.1)]
    table = summary(metrics_of(rows)).set_index(["method", "terms"])
    assert table.loc[("a", "own"), "auc"] == pytest.approx(0.85)
    assert table.loc[("a", "shared"), ["auc", "auc_sd"]].tolist() == pytest.approx([0.7, 0.02**0.5])
