import os
import re
import sys
from pathlib import Path

from isofunc.config import lookup, refuse_repeated_keys, resolve
from isofunc.errors import InputError
from isofunc.inputs import is_made_here, is_url
from isofunc.names import KEY_PATTERN, path_key
from isofunc.recovery import start_run
from isofunc.sources import code

# A `configfile:` would be merged under the user's own, so it is read only when there is none.
if (
    not workflow.configfiles
    and workflow.modifier.is_main_snakefile()
    and Path("config/config.yaml").is_file()
):

    configfile: "config/config.yaml"


CONFIG_SOURCE = ", ".join(dict.fromkeys(map(str, workflow.configfiles))) or "config"
refuse_repeated_keys(workflow.configfiles)
config = resolve(config, CONFIG_SOURCE)
OUT = f"results/{config['name']}"
LOGS = f"{OUT}/logs"
TIMES = f"{OUT}/benchmarks"

if workflow.is_main_process:
    start_run(config["name"])


wildcard_constraints:
    study=KEY_PATTERN,
    sample=KEY_PATTERN,


def stop(message):
    """End on a user's mistake. Snakemake would wrap any ordinary exception in a traceback."""
    sys.exit(f"\nisofunc: {message}\n")


def local(location):
    """Where a configured file or URL is on disk."""
    return download_path(location) if is_url(location) else os.path.expanduser(location)


def present(location, key):
    """As `local`, for input functions: stops if the file is neither there nor made by the workflow."""
    path = local(location)
    if not (is_made_here(location) or Path(path).exists()):
        stop(
            f"{CONFIG_SOURCE}: `{key}` names {location}, which does not exist. Paths start from {Path.cwd()}."
        )
    return path


def setting(key):
    return lookup(config, key)


def optional(key):
    """An input function: the file or files under a config key, or none."""

    def paths(wildcards):
        value = setting(key) or []
        return [present(item, key) for item in value] if isinstance(value, list) else present(value, key)

    return paths


def required(key):
    """As `optional`, but a target that needs the key stops if it is not set."""

    def paths(wildcards):
        if not setting(key):
            stop(f"{CONFIG_SOURCE}: this target needs `{key}`. Set it; config/README.md says how.")
        return optional(key)(wildcards)

    return paths


def scaled(base, per_input_mb=0):
    """A resource that follows the input's size and grows on each retry."""
    return lambda wildcards, input, attempt: int((base + per_input_mb * input.size_mb) * attempt)
