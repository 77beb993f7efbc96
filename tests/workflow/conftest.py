import os
from pathlib import Path

import pytest

from isofunc.example.simulation import matrix_example
from tests.workflow.running import snakemake


def finished_run(tmp_path_factory, name, make_config):
    """Run once per session. With ISOFUNC_KEEP set to a folder, the next session redoes only what changed."""
    kept = os.environ.get("ISOFUNC_KEEP")
    workdir = Path(kept).resolve() / name if kept else tmp_path_factory.mktemp(name)
    config = make_config(workdir)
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
