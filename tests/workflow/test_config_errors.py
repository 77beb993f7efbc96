"""Mistakes end a run before any job, with one plain message."""

import subprocess

import pytest

from isofunc.example.simulation import matrix_example
from tests.workflow.running import CHECKOUT, ENVIRONMENT, scheduled, snakemake


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"evaluaton": {"folds": 3}}, "config.yaml: `evaluaton` is not a key. Did you mean `evaluation`?"),
        ({"features": {"domains": "gone.tsv"}}, "`features.domains` names gone.tsv, which does not exist."),
        ({"go": {}}, "config.yaml: this target needs `go.ontology`."),
        ({"evaluation": {"splits": ["paralogs"]}}, "this target needs `evaluation.paralogs`."),
    ],
)
def test_a_mistake_stops_the_run_at_once(tmp_path, change, message):
    printed = snakemake(tmp_path, matrix_example(tmp_path / "inputs") | change, fails=True)
    assert printed.count(message) == 1
    assert "Traceback" not in printed
    assert not (tmp_path / "results").exists()


def test_a_target_needs_only_its_own_config(tmp_path):
    config = matrix_example(tmp_path / "inputs")
    jobs = scheduled(tmp_path, {key: config[key] for key in ("reference", "matrices")}, "networks")
    assert jobs["network"] == 3
    assert "select_terms" in scheduled(tmp_path, {key: config[key] for key in ("reference", "go")}, "labels")


def test_no_config_means_the_example(tmp_path):
    dry_run = ["snakemake", "--snakefile", CHECKOUT / "Snakefile", "--dry-run"]
    printed = subprocess.check_output(dry_run, cwd=tmp_path, env=ENVIRONMENT, text=True)
    assert "rule simulate" in printed
    assert "results/example/report.html" in printed
