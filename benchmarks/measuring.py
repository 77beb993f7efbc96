"""Running the workflow with a stopwatch, and printing figures beside their targets."""

import os
import subprocess
import sys
import time
from argparse import Namespace
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import psutil

from tests.workflow.running import ENVIRONMENT, command

GB = 1e9


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_gb: float  # resident memory of all its processes together
    jobs: pd.DataFrame  # `rule`, `s`, `cpu_time` and `max_rss`, indexed by the name of the benchmark file
    output: str
    results: Path


def run(options: Namespace, config: dict[str, Any], *arguments: str, reuse: bool = False) -> Run:
    """Run Snakemake in the work folder. Unless it may `reuse` earlier results, every job runs again."""
    results, log = options.workdir / "results" / config["name"], options.workdir / "snakemake.log"
    line = command(
        options.workdir, config, *arguments, *([] if reuse else ["--forceall"]), cores=options.cores
    )
    print(f"Running snakemake {' '.join(arguments)}; its output is in {log}", flush=True)
    began, peak = time.time(), 0
    with log.open("w") as stream:
        process = psutil.Popen(line, env=ENVIRONMENT, stdout=stream, stderr=subprocess.STDOUT)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            peak = max(peak, resident(process))
            time.sleep(0.2)
    seconds, (_, status, usage) = time.time() - began, ended
    if status:
        sys.exit(f"{log.read_text()[-4000:]}\nThe workflow failed.")
    # The kernel knows the peak of the largest single process, however brief it was.
    peak = max(peak, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
    return Run(seconds, peak / GB, jobs_since(results / "benchmarks", began), log.read_text(), results)


def resident(process: psutil.Process) -> int:
    total = 0
    with suppress(psutil.Error):
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                total += member.memory_info().rss
    return total


def jobs_since(folder: Path, began: float) -> pd.DataFrame:
    columns = ["s", "cpu_time", "max_rss"]
    rows = {
        str(path.relative_to(folder).with_suffix("")): pd.read_table(path, na_values="-")[columns].iloc[0]
        for path in sorted(folder.rglob("*.tsv"), key=os.path.getmtime)
        if path.stat().st_mtime >= began
    }
    jobs = pd.DataFrame(list(rows.values()), list(rows), columns)
    return jobs.assign(rule=[name.partition("/")[0] for name in rows])


def print_stages(*runs: Run) -> None:
    jobs = pd.concat([each.jobs for each in runs])
    stages = jobs.groupby("rule", sort=False, as_index=False).agg(
        jobs=("s", "size"), summed_seconds=("s", "sum"), largest_job_gb=("max_rss", "max")
    )
    print_table(stages.assign(largest_job_gb=stages["largest_job_gb"] * 2**20 / GB), digits=2)


def print_table(table: pd.DataFrame, digits: int = 3) -> None:
    print(f"\n{table.to_string(index=False, float_format=lambda number: f'{number:.{digits}f}')}\n")


def print_figure(
    what: str, value: float, unit: str, target: float | None = None, least: bool = False
) -> None:
    """A target is an upper limit, unless it is the `least` that will do."""
    verdict = ""
    if target is not None:
        met = value >= target if least else value <= target
        verdict = f"  target {'≥' if least else '≤'} {target:,g}: {'met' if met else 'MISSED'}"
    number = f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
    print(f"{what:<52}{number:>10} {unit:<7}{verdict}", flush=True)


def stated(options: Namespace, target: float | None) -> float | None:
    """A target holds only for the job at its full size."""
    return target if options.scale == 1 else None
