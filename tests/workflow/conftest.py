import os
from pathlib import Path

import pytest
import yaml

from isofunc.example.simulation import matrix_example
from tests.workflow.running import snakemake


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Under xdist, tests that share a run, or else a file, stay on one worker. The longest go first."""

    def shares_a_run(item):
        return any(name.endswith("_run") for name in item.fixturenames)

    items.sort(key=shares_a_run, reverse=True)
    for item in items:
        item.add_marker(pytest.mark.xdist_group("runs" if shares_a_run(item) else item.module.__name__))


def finished_run(tmp_path_factory, name, make_config):
    """Run once per session. With ISOFUNC_KEEP set to a folder, the next session redoes only what changed."""
    kept = os.environ.get("ISOFUNC_KEEP")
    workdir = Path(kept).resolve() / name if kept else tmp_path_factory.mktemp(name)
    saved = workdir / "config.yaml"
    config = yaml.safe_load(saved.read_text()) if saved.exists() else make_config(workdir)
    snakemake(workdir, config)
    return workdir / "results" / config["name"]


@pytest.fixture(scope="session")
def example_run(tmp_path_factory):
    """The results of the built-in example, from its reads. Tests only read them."""
    return finished_run(tmp_path_factory, "reads", lambda workdir: {"name": "example", "example": True})


@pytest.fixture(scope="session")
def matrix_run(tmp_path_factory):
    """The results of the same simulation from its true abundances, which is much cheaper."""
    return finished_run(tmp_path_factory, "matrices", lambda workdir: matrix_example(workdir / "inputs"))
