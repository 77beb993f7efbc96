"""Running the workflow as users do."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pandas as pd
import yaml
from pandas.testing import assert_frame_equal

from isofunc.formats.results import read_result

CHECKOUT = Path(__file__).parents[2]
ENVIRONMENT = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def command(workdir, config, *arguments, cores=2):
    """Save the config in `workdir`, and give the command that runs it there."""
    workdir.mkdir(parents=True, exist_ok=True)
    configfile = workdir / "config.yaml"
    configfile.write_text(yaml.safe_dump(config))
    places = ["--snakefile", CHECKOUT / "Snakefile", "--directory", workdir]
    return ["snakemake", *places, "--cores", str(cores), *arguments, "--configfile", configfile]


def snakemake(workdir, config, *arguments, cores=2, fails=False):
    """Run to the end, check the exit status, and give all that was printed."""
    done = subprocess.run(
        command(workdir, config, *arguments, cores=cores),
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert (done.returncode != 0) == fails, done.stdout[-6000:]
    return done.stdout


def scheduled(workdir, config, *arguments):
    """How many jobs of each rule a dry run would start."""
    printed = snakemake(workdir, config, "--dry-run", *arguments)
    return Counter(re.findall(r"^(?:local)?(?:rule|checkpoint) (\w+):", printed, re.MULTILINE))


def copy_of(run, workdir):
    """Copy a finished run's working folder, with its file times, and give its config."""
    shutil.copytree(run.parents[1], workdir, dirs_exist_ok=True)
    return yaml.safe_load((workdir / "config.yaml").read_text())


def assert_same_results(run, expected):
    """The contract's outputs agree, to the rounding of float32."""
    for name in "isoforms.tsv", "metrics.tsv", "predictions.tsv.gz":
        assert_frame_equal(read_result(run / name), read_result(expected / name), atol=1e-5, obj=name)
    for path in sorted((expected / "scores").iterdir()):
        assert_frame_equal(pd.read_parquet(run / "scores" / path.name), pd.read_parquet(path), atol=1e-5)
