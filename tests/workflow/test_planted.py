"""The methods find what the simulation planted, and only through the labels."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from isofunc.example.settings import FOLDER, files
from isofunc.example.simulation import matrix_example
from isofunc.formats.results import read_result
from tests.workflow.running import snakemake

METHODS = ["imilp", "isoresolve", "fusion"]
each_method = pytest.mark.parametrize("method", METHODS)


def planted(results):
    return read_result(files(results.parents[1] / FOLDER)["truth"])


def held_out_auc(results, method):
    metrics = read_result(results / "metrics.tsv")
    protocol, subset = ("siblings", "single") if method == "imilp" else ("genes", "all")
    return metrics.query("method == @method and protocol == @protocol and subset == @subset")["auc"].mean()


def contests(results, method):
    """Each carrier of a term against each isoform of its gene that lacks the term. A tie is half a win."""
    scores = pd.read_parquet(results / f"scores/{method}.parquet")
    scores = scores.melt(["isoform_id", "gene_id"], var_name="term", value_name="score")
    scores = scores.merge(planted(results)[["isoform_id", "term"]], how="left", indicator=True)
    carries = scores["_merge"] == "both"
    pairs = scores[carries].merge(scores[~carries], on=["gene_id", "term"], suffixes=("", "_other"))
    return pairs.assign(win=(1 + np.sign(pairs["score"] - pairs["score_other"])) / 2)


@pytest.fixture(scope="module")
def shuffled_run(tmp_path_factory):
    """The example from its matrices, with each gene's annotations handed to another gene."""
    workdir = tmp_path_factory.mktemp("shuffled")
    config = matrix_example(workdir / FOLDER)
    path = Path(config["go"]["annotations"])
    lines = path.read_text().splitlines(keepends=True)
    rows = [line.split("\t") for line in lines if not line.startswith("!")]
    genes = sorted({(row[1], row[2]) for row in rows})
    new = dict(zip(genes, np.random.default_rng(0).permutation(genes), strict=True))
    path.write_text(lines[0] + "".join("\t".join([row[0], *new[row[1], row[2]], *row[3:]]) for row in rows))
    del config["evaluation"]["isoform_annotations"]
    results = workdir / "results/example"
    wanted = ["metrics.tsv", *(f"scores/{method}.parquet" for method in METHODS)]
    snakemake(workdir, config, *(f"results/example/{name}" for name in wanted))
    return results


def test_the_reads_give_back_the_true_abundances(example_run):
    members = pd.read_parquet(example_run / "reference/transcripts.parquet").set_index("transcript_id")
    studies = sorted((example_run.parents[1] / FOLDER / "matrices").glob("*.tsv"))
    assert len(studies) == 3
    for path in studies:
        true = read_result(path).set_index("transcript_id").groupby(members["isoform_id"]).sum()
        found = pd.read_parquet(example_run / f"expression/studies/{path.stem}.parquet")
        assert found.shape == true.shape
        assert found.corrwith(true, method="spearman").min() > 0.9


@each_method
def test_held_out_genes_are_predicted(example_run, method):
    assert held_out_auc(example_run, method) > 0.8


@each_method
def test_the_carrier_outranks_its_siblings_even_if_it_is_the_minor_isoform(example_run, method):
    pairs = contests(example_run, method)
    level = pd.concat(map(pd.read_parquet, example_run.glob("expression/studies/*.parquet")), axis=1).mean(
        axis=1
    )
    minor = pairs["isoform_id"].map(level) < pairs["isoform_id_other"].map(level)
    assert minor.sum() > 100
    assert pairs["win"].mean() > 0.75
    assert pairs["win"][minor].mean() > 0.75


@each_method
def test_shuffled_labels_give_chance(shuffled_run, method):
    assert held_out_auc(shuffled_run, method) == pytest.approx(0.5, abs=0.08)
    # Wider, because carriers have more domains, which a method may favour whatever the labels.
    assert contests(shuffled_run, method)["win"].mean() == pytest.approx(0.5, abs=0.15)


@each_method
def test_de_novo_calls_recover_withheld_functions(example_run, method):
    truth = planted(example_run)
    calls = read_result(example_run / "predictions.tsv.gz").query("method == @method and kind == 'de_novo'")
    called = {(row.isoform_id, row.term) for row in calls.itertuples() if row.term in set(truth["term"])}
    hidden = {(row.isoform_id, row.term) for row in truth.itertuples() if row.evidence in ("IEA", "withheld")}
    chance = len(hidden) / (len(read_result(example_run / "isoforms.tsv")) * truth["term"].nunique())
    assert len(called & hidden) > 0.4 * len(hidden)
    assert len(called & hidden) > 5 * chance * len(called)
