"""A change re-runs what depends on it, and nothing else."""

import pytest
import yaml

from isofunc.config import merged
from isofunc.formats.results import read_result
from isofunc.provenance import sha256
from isofunc.version import VERSION
from tests.workflow.running import copy_of, scheduled, snakemake

FITS = {"fit_imilp", "fit_isoresolve", "fit_fusion"}
EXPRESSION = {"study_from_matrix", "network", "features_expression"}
LABELS = {"annotations", "select_terms"}


def test_a_second_run_does_nothing(example_run):
    workdir = example_run.parents[1]
    before = {path: path.stat().st_mtime_ns for path in example_run.rglob("*")}
    assert "Nothing to be done" in snakemake(workdir, yaml.safe_load((workdir / "config.yaml").read_text()))
    assert {path: path.stat().st_mtime_ns for path in example_run.rglob("*")} == before


def test_a_run_records_what_it_was_made_from(example_run):
    folder = example_run / "provenance"
    versions = dict(read_result(folder / "versions.tsv").to_numpy())
    assert (versions["isofunc"], versions["GO"]) == (VERSION, "simulated")
    assert all(versions[program][0].isdigit() for program in ("bowtie2", "express", "snakemake", "numpy"))

    config = yaml.safe_load((folder / "config.yaml").read_text())
    assert config["evaluation"]["folds"] == 5
    sums = dict(read_result(folder / "inputs.tsv").to_numpy())
    for path in config["go"]["ontology"], config["samples"][-1]["fq1"]:
        assert sums[path] == sha256(example_run.parents[1] / path)
    assert yaml.safe_load(max((folder / "runs").iterdir()).read_text())["config"] == config


@pytest.mark.parametrize(
    ("change", "redone", "kept"),
    [
        ({"isoresolve": {"max_k": 3}}, {"fit_isoresolve"}, {"fit_imilp", "fit_fusion", *EXPRESSION, *LABELS}),
        ({"go": {"min_genes": 20}}, {"select_terms"}, {"annotations", *EXPRESSION}),
        ({"calls": {"probability": 0.8}}, {"calls"}, {*FITS, *EXPRESSION, *LABELS}),
    ],
)
def test_a_setting_reruns_only_what_uses_it(matrix_run, tmp_path, change, redone, kept):
    jobs = set(scheduled(tmp_path, merged(copy_of(matrix_run, tmp_path), change)))
    assert jobs >= redone | {"report"}
    assert not jobs & (kept | {"reference"})


def test_a_new_study_leaves_the_others_alone(matrix_run, tmp_path):
    config = copy_of(matrix_run, tmp_path)
    config["matrices"].append({**config["matrices"][0], "study": "another"})
    jobs = scheduled(tmp_path, config)
    assert (jobs["study_from_matrix"], jobs["network"]) == (1, 1)
    assert set(jobs) >= FITS
    assert not set(jobs) & {"reference", *LABELS}
