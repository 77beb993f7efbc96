import re
import sys
from pathlib import Path

from isofunc.config import default_file, lookup, merged, read, resolve
from isofunc.errors import InputError
from isofunc.inputs import refuse_missing
from isofunc.inputs import on_this_machine as local
from isofunc.names import KEY_PATTERN, path_key
from isofunc.sources import code


def stop(message):
    """End on a user's mistake. Snakemake would wrap any ordinary exception in a traceback."""
    sys.exit(f"\nisofunc: {message}\n")


def checked_config():
    """A default `configfile:` would be merged under the user's own, so it is read only if there is none."""
    files = list(workflow.configfiles)
    source = ", ".join(dict.fromkeys(map(str, files))) or "config"
    given = config
    try:
        if workflow.modifier.is_main_snakefile():
            for file in files:
                read(file)  # Snakemake has read it already, but lets a repeated key pass.
            if not files and (file := default_file()):
                source, given = str(file), merged(read(file), config)
        return resolve(given, source), source
    except InputError as error:
        stop(error)


config, CONFIG_SOURCE = checked_config()
OUT = f"results/{config['name']}"
LOGS = f"{OUT}/logs"
TIMES = f"{OUT}/benchmarks"


wildcard_constraints:
    study=KEY_PATTERN,
    sample=KEY_PATTERN,


def present(location, key):
    """As `local`, for input functions: stops if the file is neither there nor made by the workflow."""
    try:
        refuse_missing(location, key, CONFIG_SOURCE)
    except InputError as error:
        stop(error)
    return local(location)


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
