"""The config: checked against the schema, and filled with its defaults."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any

import yaml

from isofunc.errors import InputError
from isofunc.example.settings import EXAMPLE
from isofunc.formats.text import open_text
from isofunc.schema import Schema, as_meant, complaint, load_schema

Config = dict[str, Any]


def defaults(section: str, **changes: Any) -> Config:
    """A section's settings for use outside the workflow, such as `defaults("isoresolve")`.

    A section within another has a dotted name. Any `changes` are checked as a config file's would be.
    """
    given: Config = changes
    for name in reversed(section.split(".")):
        given = {name: given}
    return lookup(resolve(given, "settings"), section)


def resolve(given: Mapping[str, Any], source: str) -> Config:
    """The checked config with every key present; one that is unset and has no default is None."""
    schema = load_schema()
    config = as_meant(given or {"example": True}, schema)
    if problem := complaint(config, schema):
        raise InputError(f"{source}: {problem}")
    if config.get("example"):
        config = merged({"name": "example", **EXAMPLE}, config)
    return with_defaults(config, schema)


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


def refuse_repeated_keys(paths: Sequence[str | Path]) -> None:
    """YAML keeps only the last of two equal keys, which would silently drop settings."""
    for path in paths:
        with open_text(path) as stream:
            todo = [yaml.compose(stream, yaml.SafeLoader)]
        seen = set()
        while todo:
            if id(node := todo.pop()) in seen:
                continue
            seen.add(id(node))
            if isinstance(node, yaml.SequenceNode):
                todo += node.value
            elif isinstance(node, yaml.MappingNode):
                lines: dict[str, int] = {}
                for key, value in node.value:
                    line = key.start_mark.line + 1
                    if key.value in lines:
                        raise InputError(
                            f"{path}: `{key.value}` is on line {lines[key.value]} and again on line {line}. "
                            "Join the two."
                        )
                    lines[key.value] = line
                    todo.append(value)
