"""What a run was made from: its settings, its input files and its programs."""

import hashlib
import platform
import re
import shlex
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import yaml

from isofunc.errors import InputError
from isofunc.reads.programs import find_program
from isofunc.version import VERSION

LIBRARIES = ("numpy", "scipy", "pandas", "pyarrow", "scikit-learn", "numba", "pyhmmer")


def write_yaml(content: Mapping[str, Any], path: str | Path) -> None:
    text = yaml.safe_dump(dict(content), sort_keys=False, allow_unicode=True)
    Path(path).write_text(text, encoding="utf-8")


def log_run(folder: str, config: Mapping[str, Any], command: Sequence[str], snakemake: str) -> None:
    """One file per start, whatever its target, so that earlier settings are not lost."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    record = {"command": shlex.join(command), "isofunc": VERSION, "snakemake": snakemake, "config": config}
    write_yaml(record, f"{folder}/{datetime.now(UTC):%Y-%m-%dT%H%M%S}Z.yaml")


def checksums(files: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """`files` maps each input, as the user named it, to its place on disk. A folder gives a row per file."""
    for name, place in files.items():
        if Path(place).is_dir():
            for file in sorted(filter(Path.is_file, Path(place).iterdir())):
                yield str(Path(name) / file.name), sha256(file)
        else:
            yield name, sha256(Path(place))


def sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def python_versions() -> dict[str, str]:
    """The copy that `import` finds is the first on the path."""
    found = {name: next(iter(distributions(name=name)), None) for name in LIBRARIES}
    libraries = {name: copy.version for name, copy in found.items() if copy}
    return {"isofunc": VERSION, "python": platform.python_version(), **libraries}


def program_version(name: str) -> str:
    try:
        program = find_program(name)
    except InputError:
        return "not installed"
    # eXpress knows no such option, but prints its version with its usage.
    said = subprocess.run([program, "--version"], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    found = re.search(r" v?(\d+(?:\.\d+)+)", said.stdout + said.stderr)
    return found[1] if found else "unknown"
