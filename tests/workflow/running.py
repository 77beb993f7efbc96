"""Running the workflow as users do."""

import os
import subprocess
import sys
from pathlib import Path

import yaml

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
