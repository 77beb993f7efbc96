import fcntl
import json
import os
import socket
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest

from isofunc.recovery import HOST, NAMES, RUNS, STATE, flag_lost_outputs, hold, start_run

OUTPUT = Path("results/run/table.tsv")
LOCK = STATE / "locks/0.output.lock"


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def record(kind, output, **content):
    return write(STATE / kind / urlsafe_b64encode(str(output).encode()).decode(), json.dumps(content))


@pytest.fixture(autouse=True)
def killed_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(HOST, socket.gethostname())
    write(NAMES / "run")
    write(LOCK, f"{OUTPUT}\n")
    write(OUTPUT, "half")
    record("incomplete", OUTPUT, external_jobid=None)


def test_leftovers_are_cleared():
    finished = write(Path("results/run/finished.tsv"))
    block = write(Path("results/run/block/part.npy")).parent
    record("incomplete", block, external_jobid=None)
    start_run("run")
    assert [path.exists() for path in (OUTPUT, block, LOCK, finished)] == [False, False, False, True]


@pytest.mark.parametrize(
    "doubt",
    [
        lambda: hold(RUNS),
        lambda: write(HOST, "another machine"),
        lambda: record("incomplete", OUTPUT, external_jobid="17"),
        lambda: write(STATE / "locks/1.output.lock", "results/another_workflow/x\n"),
        lambda: record("incomplete", "results/run/../../mine.tsv", external_jobid=None),
    ],
    ids=["live run", "other host", "scheduler", "other workflow", "outside"],
)
def test_nothing_is_touched_in_doubt(doubt):
    doubt()
    start_run("run")
    assert OUTPUT.exists() and LOCK.exists()


def test_a_run_is_seen_to_be_alive():
    start_run("run")
    assert hold(RUNS, fcntl.LOCK_EX | fcntl.LOCK_NB) is None
    os.close(hold(RUNS, fcntl.LOCK_SH | fcntl.LOCK_NB))


def test_only_lost_results_are_flagged():
    outputs = [OUTPUT, "results/run/lost", "results/run/temporary", "resources/download"]
    records = [record("metadata", output, params=["1"]) for output in outputs]
    flag_lost_outputs("results/run", lambda path: path.endswith("temporary"), 6)
    assert [json.loads(path.read_text())["params"] == ["1"] for path in records] == [True, False, True, True]
