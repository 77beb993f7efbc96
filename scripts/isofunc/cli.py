"""The `isofunc` command."""

import argparse
import os
import shutil
import sys
from pathlib import Path

from isofunc.errors import InputError
from isofunc.layout import ROOT
from isofunc.version import VERSION

# What `init` copies from config/.
STARTER = ("config.yaml", "samples.tsv", "profiles/slurm/config.yaml")


def main() -> None:
    # Snakemake's options must not pass through argparse, which would take some for its own.
    if sys.argv[1:2] == ["run"]:
        run(sys.argv[2:])
    arguments = vars(parser().parse_args())
    try:
        arguments.pop("command")(**arguments)
    except InputError as error:
        sys.exit(f"isofunc: {error}")
    except BrokenPipeError:  # as under `| head`
        sys.stdout = None  # type: ignore[assignment]
    except OSError as error:
        sys.exit(f"isofunc: {error.filename}: {error.strerror}.")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="isofunc", description="Which splice isoforms carry which GO functions."
    )
    top.add_argument("--version", action="version", version=f"isofunc {VERSION}")
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("init", help="write a starter config and a sample sheet")
    command.add_argument("folder", nargs="?", default=".", type=Path, help="default: the current folder")
    command.set_defaults(command=init)

    command = commands.add_parser("check", help="check the inputs and show how their ids join")
    command.add_argument("config", nargs="?", type=Path, help="default: config.yaml")
    command.add_argument("--configfile", type=Path, help="the same, as `run` takes it")
    command.add_argument("-d", "--directory", default=".", type=Path, help="where the config's paths start")
    command.set_defaults(command=check)

    commands.add_parser("run", help="run the workflow; all arguments go to Snakemake")

    command = commands.add_parser("query", help="print the predictions for a gene or a term")
    command.add_argument("text", help="a gene, an isoform, or a term's id or name")
    command.add_argument("--results", type=Path, help="a run's folder; default: the only one in results/")
    command.add_argument("--method", help="default: each method that was run")
    command.add_argument("--limit", type=int, default=50, help="rows per method (default: 50)")
    command.set_defaults(command=query)
    return top


def init(folder: Path) -> None:
    if taken := [name for name in STARTER if os.path.lexists(folder / name)]:
        raise InputError(f"{folder / taken[0]} exists, so nothing was written. Name a new folder.")
    for name in STARTER:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / "config" / name, folder / name)
        print(f"Wrote {folder / name}")
    print("In that folder, `isofunc run` runs the simulated example. For your own data, edit config.yaml.")


def check(config: Path | None, configfile: Path | None, directory: Path) -> None:
    from isofunc.check import check_inputs
    from isofunc.config import default_file, load

    path = config or configfile or default_file(directory)
    if path is None:
        raise InputError("There is no config.yaml here. Name a config, or write one with `isofunc init`.")
    settings = load(path)
    os.chdir(directory)
    if not check_inputs(settings, str(path)):
        sys.exit(1)


def run(arguments: list[str]) -> None:
    """Become Snakemake, so that signals and the exit status are its own."""
    snakefile = ROOT / "workflow" / "Snakefile"
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", "--snakefile", str(snakefile), *arguments])


def query(text: str, results: Path | None, method: str | None, limit: int) -> None:
    from isofunc.analysis.query import query as answer

    runs = [results] if results else [path.parent for path in Path("results").glob("*/predictions.tsv.gz")]
    if len(runs) != 1:
        found = ", ".join(sorted(map(str, runs))) or "no finished run"
        raise InputError(f"results/ holds {found}. Name a run's folder with --results.")
    print(answer(runs[0], text, method=method).text(limit=limit))
