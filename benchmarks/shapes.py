"""The workflow on simulated data of the papers' sizes, and of sizes that test memory and planning."""

import math
import re
from argparse import Namespace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.measuring import GB, print_figure, print_stages, print_table, run, stated
from benchmarks.simulated import Genome, Shape, write_table
from isofunc.formats.results import read_result

DATASET_A = Shape(19_352, 47_393, single=9039, studies=5, samples=347, nodes=15_000, terms=4272)
IMILP_PAPER = Shape(19_000, 32_000, 11_500, studies=29, samples=16, nodes=10_000, terms=4519, smallest_term=5)
LARGE_GENOME = Shape(45_000, 90_000, single=25_000, studies=4, samples=24, nodes=15_000, terms=7000)
MANY_SAMPLES = Shape(19_000, 32_000, single=11_500, studies=0, samples=20, nodes=0, terms=7016)

# A block is scored for five outer folds and the final model, and its calibration terms ten times more.
SCORINGS, CALIBRATION_SCORINGS = 6, 10
# Allowed for each term that a full block has more than a measured one: float32 values per isoform.
ARRAYS_PER_TERM = 10


def simulate(options: Namespace, shape: Shape) -> tuple[Genome, dict[str, Any]]:
    genome = Genome(shape.scaled(options.scale))
    print(f"Simulating {genome.shape}", flush=True)
    return genome, genome.write(options.workdir / "inputs")


def dataset_a(options: Namespace) -> None:
    """IsoResolve at the size of its paper's Dataset A, simulated and extrapolated."""
    paper(options, DATASET_A, "isoresolve", hours=2, gb=16, calibrate=True)


def imilp_paper(options: Namespace) -> None:
    """iMILP at the size of its paper, simulated and extrapolated."""
    paper(options, IMILP_PAPER, "imilp", hours=3, gb=12, calibrate=options.calibrate)


def paper(options: Namespace, shape: Shape, method: str, hours: float, gb: float, calibrate: bool) -> None:
    genome, config = simulate(options, shape)
    config["methods"] = [method]
    if options.full:
        done = run(options, config, "all")
        print_stages(done)
        print_figure("wall time, to the report", done.seconds / 3600, "hours", stated(options, hours))
        print_figure("peak memory", done.peak_gb, "GB", stated(options, gb))
        return

    out = f"results/{config['name']}"
    plan_file = f"{out}/fits/{method}/plan.json"
    evidence = "networks" if method == "imilp" else f"{out}/expression/features.npy"
    prepared = run(options, config, evidence, plan_file, f"{out}/evaluation/folds/genes.0.tsv")
    sizes = [max(round(size * options.scale**0.5), 1) for size in sorted(options.blocks, reverse=True)]
    plan = shorten(options.workdir / plan_file, sizes, calibrate)
    folders = [f"{out}/fits/{method}/genes.0/{block}" for block in range(len(sizes))]
    # No edit of the library in between may bring the whole plan back.
    fitted = run(options, config, *folders, "--rerun-triggers", "mtime", reuse=True)
    print_stages(prepared, fitted)
    if method == "imilp":
        print_figure(
            "nodes in a network, median",
            read_result(prepared.results / "networks/summary.tsv")["nodes"].median(),
            "",
        )

    seconds = [fitted.jobs.loc[f"fit_{method}/genes.0.{block}", "s"] for block in range(len(sizes))]
    print_table(pd.DataFrame({"terms_in_block": sizes, "seconds": seconds}), digits=1)
    per_term, per_block = np.maximum(np.polyfit(sizes, seconds, 1), 0)
    print_figure("fitted line: each block", per_block, "s")
    print_figure("fitted line: each term", per_term, "s")

    # Snakemake prints a job's threads unless it has one.
    threads = max(map(int, re.findall(r"^\s+threads: (\d+)", fitted.output, re.M)), default=1)
    blocks, terms = plan["block"].nunique(), plan["block"].value_counts().max()
    at_once = min(options.cores // threads, blocks)
    block = per_block + per_term * terms
    if not calibrate:  # an upper bound, as if the measured time were all scoring and none tuning
        block += (per_block + per_term * plan["calibrates"].mean() * terms) * CALIBRATION_SCORINGS / SCORINGS
    total = prepared.seconds + math.ceil(blocks / at_once) * block
    allowance = at_once * max(terms - sizes[0], 0) * genome.shape.isoforms * 4 * ARRAYS_PER_TERM / GB
    print(f"\nEXTRAPOLATED: {len(plan):,} terms, {blocks} blocks, {at_once} at a time, no calls or report")
    print_figure("preparation, measured", prepared.seconds / 60, "minutes")
    print_figure(
        f"wall time, extrapolated{'' if calibrate else ' upper bound'}",
        total / 3600,
        "hours",
        stated(options, hours),
    )
    print_figure("peak memory, measured on the small blocks", max(prepared.peak_gb, fitted.peak_gb), "GB")
    peak = max(prepared.peak_gb, fitted.peak_gb + allowance)
    print_figure("peak memory, extrapolated", peak, "GB", stated(options, gb))


def shorten(path: Path, sizes: list[int], calibrate: bool) -> pd.DataFrame:
    """Swap the plan for small blocks with the same share of calibration terms, and give the old one."""
    plan = pd.read_json(path, dtype=False)
    share = plan["calibrates"].mean() * calibrate
    calibrates = np.concatenate([np.arange(size) < share * size for size in sizes])
    short = plan.head(sum(sizes)).assign(block=np.arange(len(sizes)).repeat(sizes), calibrates=calibrates)
    short.to_json(path, orient="records")
    return plan


def large_genome(options: Namespace) -> None:
    """Memory with a simulated genome of 45,000 annotated genes, three methods and a few terms."""
    genome, config = simulate(options, LARGE_GENOME)
    config["go"]["terms"] = genome.terms[: options.terms]
    done = run(options, config, "all")
    print_stages(done)
    print_figure(f"wall time for {options.terms} terms", done.seconds / 60, "minutes")
    print_figure("peak memory", done.peak_gb, "GB", stated(options, 16))


def dry_run(options: Namespace) -> None:
    """Planning a run of 2,000 SRA samples and 7,016 terms. Nothing is fetched."""
    genome, config = simulate(options, MANY_SAMPLES)
    numbers, fasta = range(round(2000 * options.scale)), options.workdir / "inputs/transcripts.fa"
    sheet = {
        "study": [f"study{number // MANY_SAMPLES.samples}" for number in numbers],
        "sample": [f"sample{number}" for number in numbers],
        "sra": [f"SRR{number:07}" for number in numbers],
    }
    codons = genome.rng.choice(["GCT", "TGC", "GAC", "GAA", "TTC", "GGT"], (genome.shape.isoforms, 30))
    records = zip(genome.bags.isoforms, map("".join, codons.tolist()), strict=True)
    fasta.write_text("".join(f">{name}\nATG{bases}TAA\n" for name, bases in records))
    config["samples"] = write_table(options.workdir / "inputs/samples.tsv", sheet)
    config["reference"]["fasta"] = str(fasta)
    # Snakemake can list the blocks of terms only once the terms have been selected.
    methods = ("imilp", "isoresolve", "fusion")
    run(options, config, *(f"results/{config['name']}/fits/{method}/plan.json" for method in methods))
    done = run(options, config, "all", "--dry-run", reuse=True)
    print_figure("jobs planned", int(re.findall(r"^total +(\d+)", done.output, re.M)[-1]), "")
    print_figure(f"dry run with {len(numbers):,} samples", done.seconds, "s", stated(options, 30))
    print_figure("peak memory", done.peak_gb, "GB")
