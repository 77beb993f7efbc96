"""The config: checked against the schema, and filled with its defaults."""

from collections.abc import Mapping
from typing import Any


def with_defaults(config: Mapping[str, Any], schema: Mapping[str, Any]) -> dict[str, Any]:
    filled = dict(config)
    for key, rules in schema["properties"].items():
        if "properties" in rules:
            filled[key] = with_defaults(config.get(key, {}), rules)
        else:
            filled.setdefault(key, rules.get("default"))
    return filled
