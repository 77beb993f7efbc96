"""Measure one piece of work, and print the figures beside their targets."""

import os
import platform
import runpy
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks import human, isoresolve, reading, shapes
from benchmarks.measuring import GB

# Modules with a command line of their own.
PROGRAMS = {
    "catalogued": "Fusion's isoform clues, weighed and tested on each gene's first catalogued isoform.",
    "curated": "The right-isoform test, on the design and the unseen half of the curated genes.",
    "evidence": "What domains, sequences and embeddings add to fusion.",
    "imilp": "iMILP's time per propagation, against a plain sparse loop.",
    "quantifiers": "Time and accuracy of salmon and of bowtie2 with eXpress.",
    "report": "A report's size, and how fast it opens.",
}


def parser() -> ArgumentParser:
    top = ArgumentParser("python -m benchmarks", description=__doc__)
    commands = top.add_subparsers(required=True, metavar="NAME")

    def add(name: str, benchmark: Callable) -> ArgumentParser:
        command = commands.add_parser(name, help=benchmark.__doc__, description=benchmark.__doc__)
        command.add_argument("--workdir", type=Path, help="keep inputs and results here")
        command.add_argument("--cores", type=int, default=2, help="default: 2")
        command.add_argument(
            "--scale", type=float, default=1, help="shrink the job, say to 0.05, to try it out"
        )
        command.set_defaults(benchmark=benchmark)
        return command

    for command in add("human-slim", human.slim_terms), add("human-all", human.all_terms):
        command.add_argument("--methods", nargs="+", help="default: all three")
        command.add_argument("--splits", nargs="+", choices=["genes", "paralogs"], default=["genes"])
        command.add_argument("--no-domains", action="store_true", help="give fusion expression only")
        command.add_argument(
            "--isoform-annotations", action="store_true", help="also test on curated isoforms"
        )
        command.add_argument("--target", choices=["all", "evaluate"], default="all")
        command.add_argument("--reuse", action="store_true", help="keep what the work folder has finished")
    add("isoresolve", isoresolve.ratio)
    dataset_a, imilp_paper = add("dataset-a", shapes.dataset_a), add("imilp-paper", shapes.imilp_paper)
    for command, sizes in (dataset_a, [6, 18, 96]), (imilp_paper, [8, 24, 72]):
        command.add_argument("--blocks", nargs="+", type=int, default=sizes, help=f"terms in each: {sizes}")
        command.add_argument("--full", action="store_true", help="run all terms to the report, for hours")
    imilp_paper.add_argument("--calibrate", action="store_true", help="time calibration too, which is slower")
    for command in add("all-transcripts", human.all_transcripts), add("large-genome", shapes.large_genome):
        command.add_argument("--terms", type=int, default=8, help="default: 8")
    add("dry-run", shapes.dry_run)
    add("reading", reading.reading)
    for name, purpose in PROGRAMS.items():
        commands.add_parser(name, help=purpose)
    return top


def main() -> None:
    if sys.argv[1:] and sys.argv[1] in PROGRAMS:
        runpy.run_module(f"benchmarks.{sys.argv.pop(1)}", run_name="__main__", alter_sys=True)
        return
    options, memory = parser().parse_args(), psutil.virtual_memory().total / GB
    print(f"{platform.machine()}, {options.cores} of {os.cpu_count()} cores, {memory:.0f} GB of memory")
    with TemporaryDirectory(prefix="isofunc-benchmark-") as scratch:
        options.workdir = (options.workdir or Path(scratch)).resolve()
        options.workdir.mkdir(parents=True, exist_ok=True)
        options.benchmark(options)


if __name__ == "__main__":
    main()
