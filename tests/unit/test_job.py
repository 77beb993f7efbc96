import os
import subprocess
import sys
import textwrap

import pytest


def run_job(tmp_path, body, before="", log="log"):
    """A job changes its process's logging and threads, so it gets a process of its own."""
    head = f"{before}\nfrom isofunc.job import InputError, job\nwith job({log!r}, 1):\n"
    environment = {key: value for key, value in os.environ.items() if not key.endswith("_NUM_THREADS")}
    script = head + textwrap.indent(body, "    ")
    return subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )


def test_output_goes_to_the_log(tmp_path):
    done = run_job(
        tmp_path, "import logging\nprint('printed')\nlogging.getLogger('isofunc.x').info('logged')"
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert (tmp_path / "log").read_text().split()[::2] == ["printed", "logged"]


def test_a_mistake_has_no_traceback_but_a_bug_has(tmp_path):
    done = run_job(tmp_path, "raise InputError('Mend it.')")
    assert (done.returncode, done.stderr.strip()) == (1, "isofunc: Mend it.")
    assert "Mend it." in (tmp_path / "log").read_text()
    assert "Traceback" in run_job(tmp_path, "1 / 0").stderr
    assert "ZeroDivisionError" in (tmp_path / "log").read_text()


@pytest.mark.skipif(not os.access("/dev/full", os.W_OK), reason="needs /dev/full")
@pytest.mark.parametrize("log", ["log", "/dev/full"])
def test_a_full_disk_is_named(tmp_path, log):
    done = run_job(tmp_path, "open('/dev/full', 'wb', buffering=0).write(b'x')", log=log)
    assert done.returncode == 1
    assert done.stderr.strip().startswith("isofunc: the disk is full")


@pytest.mark.parametrize("before", ["", "import numba"])
def test_threads_are_kept_to(tmp_path, before):
    blas = "threadpoolctl.threadpool_info()[0]['num_threads']"
    body = f"import numba, threadpoolctl\nprint(numba.get_num_threads(), {blas})"
    run_job(tmp_path, body, before=f"import numpy\n{before}")
    assert (tmp_path / "log").read_text() == "1 1\n"
