"""Runs that are killed, or that fill the disk, finish the next time with no flag and the same results."""

import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from isofunc.config import merged
from isofunc.example.simulation import matrix_example
from isofunc.provenance import sha256
from tests.workflow.running import ENVIRONMENT, assert_same_results, command, copy_of, scheduled, snakemake

STAGES = [
    *("reference", "annotations", "study_from_matrix", "network", "features_expression"),
    *("fit_imilp", "fit_isoresolve", "fit_fusion", "metrics", "calls", "analyse_calls", "report"),
]


@contextmanager
def running(workdir, config, *arguments):
    """Snakemake on one core. It and all its jobs are killed on leaving."""
    run = subprocess.Popen(
        command(workdir, config, *arguments, cores=1),
        env=ENVIRONMENT,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        # A shell's background jobs ignore Ctrl-C, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        yield run
    finally:
        with suppress(ProcessLookupError):
            os.killpg(run.pid, signal.SIGKILL)
        run.wait()


def job_of(run, rules):
    """Wait until a job of one of these rules has started, and give the rule and its process."""
    while run.poll() is None:
        for child in psutil.Process(run.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess, IndexError):
                if (rule := child.cmdline()[1].split(".")[-2]) in rules:
                    return rule, child
        time.sleep(0.05)
    pytest.fail(f"Snakemake ended with status {run.returncode} before any of {rules}")


def checksums(folder):
    return {path: sha256(path) for path in folder.rglob("*") if path.is_file()}


def test_a_half_written_file_is_made_again(matrix_run, tmp_path):
    config = matrix_example(tmp_path / "inputs")
    with running(tmp_path, config, "reference") as run:
        job_of(run, ["reference"])
    shutil.copytree(matrix_run / "reference", tmp_path / "results/example/reference", dirs_exist_ok=True)
    table = tmp_path / "results/example/isoforms.tsv"
    table.write_text("isoform_id\tgene")

    assert "the last run was cut off" in snakemake(tmp_path, config, "results/example/isoforms.tsv")
    assert table.read_bytes() == (matrix_run / "isoforms.tsv").read_bytes()


def test_a_live_run_keeps_its_lock(tmp_path):
    config = matrix_example(tmp_path / "inputs")
    with running(tmp_path, config, "reference") as run:
        job_of(run, ["reference"])[1].suspend()
        assert "cannot be locked" in snakemake(tmp_path, config, "reference", fails=True)


@pytest.mark.parametrize("victim", ["job", pytest.param("interrupt", marks=pytest.mark.slow), "run"])
def test_a_changed_setting_is_not_forgotten_when_its_job_dies(matrix_run, tmp_path, victim):
    """The later results are all still there, from the old setting, and must not pass for up to date."""
    config = merged(copy_of(matrix_run, tmp_path), {"isoresolve": {"max_k": 3}})
    with running(tmp_path, config, "scores") as run:
        _, job = job_of(run, ["fit_isoresolve"])
        if victim != "run":
            job.kill() if victim == "job" else os.killpg(run.pid, signal.SIGINT)
            run.wait()
    assert {"fit_isoresolve", "score_table"} <= set(scheduled(tmp_path, config, "scores"))


@pytest.mark.slow
def test_killed_in_every_stage(matrix_run, tmp_path):
    config = {**matrix_example(tmp_path / "inputs"), "block_size": 10}
    inputs = checksums(tmp_path / "inputs")
    waiting = set(STAGES)
    while waiting:
        with running(tmp_path, config) as run:
            waiting.remove(job_of(run, waiting)[0])
            time.sleep(0.5)
    snakemake(tmp_path, config)
    assert_same_results(tmp_path / "results/example", matrix_run)
    assert checksums(tmp_path / "inputs") == inputs


@pytest.mark.slow
def test_killed_while_aligning(tmp_path):
    config = {"example": True}
    with running(tmp_path, config, "expression") as run:
        for rule in "index", "quantify":
            job_of(run, [rule])
        time.sleep(3)
    snakemake(tmp_path, config, "expression")
    samples = (tmp_path / "results/example/expression/samples.tsv").read_text()
    assert samples.lower().count("\ttrue\t") == 18


@pytest.mark.slow
def test_finished_blocks_are_kept(tmp_path):
    config = {**matrix_example(tmp_path / "inputs"), "block_size": 10, "methods": ["isoresolve"]}
    with running(tmp_path, config, "scores") as run:
        first = job_of(run, ["fit_isoresolve"])[1]
        while job_of(run, ["fit_isoresolve"])[1] == first:
            time.sleep(0.05)
    assert scheduled(tmp_path, config, "scores")["fit_isoresolve"] == 2  # of 3


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=30m", "tmpfs", disk]).returncode:
        pytest.skip("mounting a small disk needs root")
    yield disk
    subprocess.run(["umount", disk], check=True)


@pytest.mark.slow
def test_a_full_disk(matrix_run, tmp_path, small_disk):
    config = matrix_example(tmp_path / "inputs")
    snakemake(small_disk, config, "labels")
    ballast = small_disk / "ballast"
    # With more room a job meets the end of the disk, and with less Snakemake does.
    for room in 60_000, 200_000:
        ballast.unlink(missing_ok=True)
        ballast.write_bytes(bytes(shutil.disk_usage(small_disk).free - room))
        printed = snakemake(small_disk, config, cores=1, fails=True)
        assert "the disk is full" in printed or "No space left" in printed
    ballast.unlink()
    snakemake(small_disk, config)
    assert_same_results(small_disk / "results/example", matrix_run)
