"""The calls and metrics of whole runs, under default and other settings."""

import pandas as pd
import pytest

from isofunc.config import merged
from isofunc.example.simulation import matrix_example
from isofunc.formats.results import read_result
from isofunc.ontology.graph import Ontology
from tests.workflow.running import snakemake


@pytest.fixture(scope="module")
def other_run(tmp_path_factory):
    """The iMILP paper's cut, two repeats of both splits, and the curated isoforms used in training too."""
    folder = tmp_path_factory.mktemp("calling")
    config = matrix_example(folder / "inputs")
    changes = {
        "methods": ["imilp", "fusion"],
        "imilp": {"de_novo_cut": 0.05},
        "fusion": {"isoform_labels": config["evaluation"]["isoform_annotations"]},
        "evaluation": {"folds": 3, "repeats": 2, "splits": ["paralogs", "genes"]},
    }
    snakemake(folder, merged(config, changes), "evaluate")
    return folder / "results/example"


@pytest.mark.parametrize("run", ["matrix_run", "other_run"])
def test_calls_follow_the_ontology_and_only_trusted_terms_call_de_novo(run, request):
    results = request.getfixturevalue(run)
    ontology = Ontology.load(results / "labels/ontology.json")
    for method, calls in read_result(results / "predictions.tsv.gz").groupby("method"):
        terms = read_result(results / "evaluation/terms.tsv").query("method == @method").set_index("term")
        made = set(zip(calls["isoform_id"], calls["term"], strict=True))
        implied = {
            (isoform, up) for isoform, term in made for up in ontology.ancestors(term) if up in terms.index
        }
        assert implied and implied <= made
        new = calls[calls["kind"] == "de_novo"]
        assert len(new) and terms["beats_baselines"][new["term"]].all()
        assert calls["probability"].notna().equals(calls["kind"] == "de_novo")
        papers_cut = (run, method) == ("other_run", "imilp")
        assert (new["probability"].min() < 0.5) == papers_cut


def test_every_annotated_gene_keeps_an_isoform(matrix_run):
    sizes = read_result(matrix_run / "labels/terms.tsv").query("selected").set_index("term")["n_genes"]
    for method in "fusion", "isoresolve":
        calls = pd.read_parquet(matrix_run / f"calls/{method}.parquet").query("kind == 'inherited'")
        assert calls.groupby("term")["gene_id"].nunique().to_dict() == sizes.to_dict()


def test_repeats_and_splits_each_have_their_own_folds(other_run):
    repeats = read_result(other_run / "evaluation/repeats.tsv")
    rows = repeats.query("method == 'fusion' and protocol == 'genes' and subset == 'all'")
    assert rows["auc"].nunique() == 4 and rows["auc"].min() > 0.8
    assert read_result(other_run / "metrics.tsv")["auc_sd"].notna().all()


def test_isoform_labels_that_were_trained_on_are_not_scored(matrix_run, other_run):
    assert len(read_result(matrix_run / "evaluation/isoform_ranking.tsv"))
    assert read_result(other_run / "evaluation/isoform_ranking.tsv").empty
