import hashlib
import re
from pathlib import Path

import yaml

from isofunc.config import with_defaults
from isofunc.errors import InputError
from isofunc.names import KEY_PATTERN, path_key

ROOT = Path(str(workflow.current_basedir)).parent.parent
schema = yaml.safe_load((ROOT / "workflow/schemas/config.schema.yaml").read_text())
for key, section in schema["properties"].items():
    if "$ref" in section:
        schema["properties"][key] = yaml.safe_load((ROOT / "workflow/schemas" / section["$ref"]).read_text())
config = with_defaults(config or {"name": "example", "example": True}, schema)
OUT = f"results/{config['name']}"
LOGS = f"{OUT}/logs"
TIMES = f"{OUT}/benchmarks"


wildcard_constraints:
    study=KEY_PATTERN,
    sample=KEY_PATTERN,


def local(location):
    """Where a configured file or URL is on disk."""
    return download_path(location) if re.match(r"(https?|ftp)://", location) else location


def setting(key):
    value = config
    for part in key.split("."):
        value = value[part]
    return value


def optional(key):
    """An input function: the file or files under a config key, or none."""

    def paths(wildcards):
        value = setting(key) or []
        return [local(item) for item in value] if isinstance(value, list) else local(value)

    return paths


def required(key):
    """As `optional`, but a target that needs the key stops if it is not set."""

    def paths(wildcards):
        if not setting(key):
            raise InputError(f"The config lacks {key}.")
        return optional(key)(wildcards)

    return paths


def code(script):
    """A hash of the library modules that a script imports, transitively."""
    seen, todo = {}, [ROOT / f"scripts/{script}.py"]
    while todo:
        if (path := todo.pop()).is_file() and path not in seen:
            seen[path] = path.read_text()
            for module in re.findall(r"^\s*from (isofunc[\w.]*) import", seen[path], re.M):
                todo.append(ROOT / "scripts" / f"{module.replace('.', '/')}.py")
    return hashlib.sha256("".join(sorted(seen.values())).encode()).hexdigest()[:16]


def scaled(base, per_input_mb=0):
    """A resource that follows the input's size and grows on each retry."""
    return lambda wildcards, input, attempt: int((base + per_input_mb * input.size_mb) * attempt)
