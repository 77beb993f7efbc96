"""Carrying on after a killed run, with no `--unlock` or `--rerun-incomplete`, when that is provably safe.

Snakemake's locks are plain files, which outlive a killed run. Runs and jobs therefore also hold locks of the
operating system, which end with their process.
"""

import fcntl
import json
import os
import shutil
import socket
import sys
from base64 import urlsafe_b64decode
from collections.abc import Callable
from pathlib import Path

STATE = Path(".snakemake")
RUNS, JOBS, HOST, NAMES = (STATE / "isofunc" / name for name in ("runs.lock", "jobs.lock", "host", "names"))


def hold(lock: Path, mode: int = fcntl.LOCK_SH) -> int | None:
    """Lock until the process ends. None if others are in the way, or the file system has no locks."""
    try:
        descriptor = os.open(lock, os.O_RDWR | os.O_CREAT, 0o666)
        fcntl.flock(descriptor, mode)
    except OSError:
        return None
    return descriptor


def start_run(name: str) -> None:
    """Clear what dead runs left in the working folder, and mark this one as alive."""
    NAMES.mkdir(parents=True, exist_ok=True)
    (NAMES / name).touch()
    if (alone := hold(RUNS, fcntl.LOCK_EX | fcntl.LOCK_NB)) is None:
        hold(RUNS)
        return
    # Another machine's locks may not be visible from here, and a scheduler's jobs may still be queued.
    if HOST.exists() and HOST.read_text() == socket.gethostname():
        if not any(unfinished().values()):
            clear_leftovers()
    elif not unfinished() and not any((STATE / "locks").glob("*")):
        HOST.write_text(socket.gethostname())
    fcntl.flock(alone, fcntl.LOCK_SH)


def unfinished() -> dict[Path, bool]:
    """Snakemake's markers of outputs that were being written, and whether a scheduler took that job."""
    markers = {}
    for marker in records("incomplete"):
        try:
            markers[marker] = bool(json.loads(marker.read_text())["external_jobid"])
        except (ValueError, KeyError):
            markers[marker] = False
    return markers


def clear_leftovers() -> None:
    locks = list((STATE / "locks").glob("*.lock"))
    outputs = {marker: output_of(marker) for marker in unfinished()}
    # The folder may be shared with another workflow, which could be running.
    locked = [line for lock in locks if ".output." in lock.name for line in lock.read_text().split("\n")[:-1]]
    if not (locks or outputs) or not all(map(is_ours, [*map(Path, locked), *outputs.values()])):
        return
    print("isofunc: the last run was cut off. Its unfinished steps will start again.", file=sys.stderr)
    if (jobs := hold(JOBS, fcntl.LOCK_EX | fcntl.LOCK_NB)) is None:
        print("isofunc: waiting for its remaining jobs to end.", file=sys.stderr)
        jobs = hold(JOBS, fcntl.LOCK_EX)
    for marker, output in outputs.items():
        if output.is_dir() and not output.is_symlink():
            shutil.rmtree(output)
        else:
            output.unlink(missing_ok=True)
        marker.unlink()
    for lock in locks:
        lock.unlink()
    if jobs is not None:
        os.close(jobs)


def flag_lost_outputs(folder: str, is_temporary: Callable[[str], bool], record_format: int) -> None:
    """Have Snakemake remake each output that is gone, and all that follows from it.

    When a job fails, Snakemake deletes its outputs but records its new settings as met. Later results, made
    with the old settings, would then pass for up to date. A record whose params match no job's prevents that.
    """
    flagged = json.dumps({"params": ["output lost"], "record_format_version": record_format})
    for record in records("metadata"):
        output = output_of(record)
        if output.is_relative_to(folder) and not output.exists() and not is_temporary(str(output)):
            record.write_text(flagged)


def records(kind: str) -> list[Path]:
    return [path for path in (STATE / kind).rglob("*") if path.is_file()]


def output_of(record: Path) -> Path:
    """A record's name is its output's path in base 64, cut into folders if it is long."""
    encoded = "".join(record.relative_to(STATE).parts[1:]).replace("@", "")
    return Path(urlsafe_b64decode(encoded).decode())


def is_ours(path: Path) -> bool:
    """Within the results of a run started here, or among the downloads and the example."""
    top, name = (*path.parts, "", "")[:2]
    return ".." not in path.parts and (top == "resources" or (top == "results" and (NAMES / name).is_file()))
