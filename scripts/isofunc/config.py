"""The config: checked against the schema, and filled with its defaults."""

from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

import yaml

from isofunc.errors import InputError
from isofunc.example.settings import EXAMPLE
from isofunc.formats.text import open_text
from isofunc.reference.forms import SEQUENCE_KEYS
from isofunc.schema import Schema, as_meant, complaint, load_schema

Config = dict[str, Any]
DEFAULT_FILES = ("config.yaml", "config/config.yaml")


class StrictLoader(yaml.SafeLoader):
    """YAML keeps only the last of two equal keys, which would silently drop settings."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    problem=f"`{key.value}` is given twice", problem_mark=key.start_mark
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def defaults(section: str, **changes: Any) -> Config:
    """A section's settings for use outside the workflow, such as `defaults("isoresolve")`.

    A section within another has a dotted name. Any `changes` are checked as a config file's would be.
    """
    given: Config = changes
    for name in reversed(section.split(".")):
        given = {name: given}
    return lookup(resolve(given, "settings"), section)


def default_file(folder: Path = Path()) -> Path | None:
    """The config of a working folder, for when none is named."""
    return next((folder / name for name in DEFAULT_FILES if (folder / name).is_file()), None)


def load(path: str | Path) -> Config:
    return resolve(read(path), str(path))


def read(path: str | Path) -> Config:
    """A config file as it is written."""
    try:
        with open_text(path) as stream:
            config = yaml.load(stream, StrictLoader)
    except yaml.YAMLError as error:
        raise InputError(f"{path}: this is not valid YAML. Mend it: {error}") from None
    if not isinstance(config, dict):
        raise InputError(f"{path}: there is no setting in it. Write each as `key: value`.")
    return config


def resolve(given: Mapping[str, Any], source: str) -> Config:
    """The checked config with every key present; one that is unset and has no default is None."""
    schema = load_schema()
    config = as_meant(given or {"example": True}, schema)
    if config.get("example") is True and config.get("samples") == EXAMPLE["samples"]:
        del config["samples"]  # A recorded config holds the example's rows, where users give a path.
    if problem := complaint(config, schema):
        raise InputError(f"{source}: {problem}")
    if config.get("example"):
        refuse_mixing(config, source)
        config = merged({"name": "example", **EXAMPLE}, config)
    return with_defaults(config, schema)


def refuse_mixing(config: Config, source: str) -> None:
    """Simulated genes and terms would be merged with the user's real ones."""
    for section, keys in ("reference", (*SEQUENCE_KEYS, "transcripts")), ("go", ("ontology", "annotations")):
        for key in keys:
            if config.get(section, {}).get(key) not in (None, EXAMPLE[section].get(key)):
                raise InputError(
                    f"{source}: `{section}.{key}` is set beside `example: true`. "
                    "To run on your own data, delete `example: true`."
                )


def lookup(config: Mapping[str, Any], key: str) -> Any:
    """The value under a dotted key."""
    value = config
    for part in key.split("."):
        value = value[part]
    return value


def merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> Config:
    """Sections merge key by key; a list is replaced whole."""
    both = deepcopy(dict(under))
    for key, value in over.items():
        nested = isinstance(value, Mapping) and isinstance(both.get(key), Mapping)
        both[key] = merged(both[key], value) if nested else value
    return both


def with_defaults(value: Any, schema: Schema) -> Any:
    if isinstance(value, Mapping):
        known = schema.get("properties", {})
        return {
            key: with_defaults(value[key] if key in value else default(known[key]), known.get(key, {}))
            for key in {**known, **value}
        }
    if isinstance(value, list):
        return [with_defaults(item, schema.get("items") or {}) for item in value]
    return value


def default(schema: Schema) -> Any:
    """A section is always there, unless it has keys that only the user can fill."""
    return schema.get("default", {} if "properties" in schema and "required" not in schema else None)
