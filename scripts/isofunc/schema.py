"""The config's schema, and its complaints in plain words."""

import math
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError
from jsonschema.exceptions import best_match

from isofunc.layout import ROOT

Schema = Mapping[str, Any]
KINDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a group of `key: value` lines",
    "null": "empty",
}
BOUNDS = {
    "minimum": "at least",
    "maximum": "at most",
    "exclusiveMinimum": "above",
    "exclusiveMaximum": "below",
}


@cache
def load_schema(file: str = "config.schema.yaml") -> Schema:
    """The schema, with each section's file put in place of its reference."""
    with (ROOT / "workflow" / "schemas" / file).open("rb") as stream:
        schema = yaml.load(stream, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    for key, section in schema.get("properties", {}).items():
        if section.get("$ref", "").endswith(".yaml"):
            schema["properties"][key] = load_schema(section["$ref"])
    return schema


def types(schema: Schema) -> list[str]:
    kind = schema.get("type", [])
    return [kind] if isinstance(kind, str) else kind


def keys(schema: Schema, prefix: str = "") -> dict[str, Schema]:
    """Every key by its dotted name, sections included; `[]` stands for an entry of a list."""
    found = {}
    for name, rules in schema.get("properties", {}).items():
        found[prefix + name] = rules
        found |= keys(rules, f"{prefix}{name}.")
        if isinstance(rules.get("items"), Mapping):
            found |= keys(rules["items"], f"{prefix}{name}[].")
    return found


def as_meant(value: Any, schema: Schema) -> Any:
    """Mend what has one meaning only: `1e-5`, which YAML reads as text; one item for a list; an empty key."""
    kinds = types(schema)
    if isinstance(value, Mapping) and "array" not in kinds:
        known = schema.get("properties", {})
        return {
            key: as_meant(item, known.get(key, {}))
            for key, item in value.items()
            if item is not None or key not in known or "null" in types(known[key])
        }
    if isinstance(value, list | tuple):
        return [as_meant(item, schema.get("items") or {}) for item in value]
    if kinds == ["array"]:
        return as_meant([value], schema)
    if isinstance(value, str | float) and {"number", "integer"} & set(kinds):
        try:
            number = float(value)
        except ValueError:
            return value
        if not math.isfinite(number):
            return str(value)
        return int(number) if number.is_integer() and "number" not in kinds else number
    return value


def complaint(config: Any, schema: Schema) -> str | None:
    """What is wrong and how to mend it. A misspelt key comes first, since it may explain a missing one."""
    errors = list(Draft202012Validator(schema).iter_errors(config))
    unknown = [error for error in errors if error.validator == "additionalProperties"]
    return explain((unknown or errors)[0], schema) if errors else None


def explain(error: ValidationError, root: Schema) -> str:
    key, value, rule = dotted(error.absolute_path), error.instance, error.validator_value
    match error.validator:
        case "additionalProperties":
            known = error.schema.get("properties", {})
            name = str(next(name for name in value if name not in known))
            return f"`{dotted([*error.absolute_path, name])}` is not a key. {key_hint(name, known, root)}"
        case "required":
            name = next(name for name in rule if name not in value)
            return f"`{key}` lacks `{name}`. Add it."
        case "type":
            kinds = types(error.schema)
            quotable = "string" in kinds and not isinstance(value, list | dict | None)
            mend = "Put it in quotes." if quotable else "See config/README.md."
            return f"`{key}` must be {' or '.join(KINDS[kind] for kind in kinds)}, not {value!r}. {mend}"
        case "enum":
            choices = [str(choice) for choice in rule if choice is not None]
            guess = "".join(f" Did you mean `{name}`?" for name in nearest(str(value), choices))
            return f"`{key}` cannot be {value!r}. Choose from: {', '.join(choices)}.{guess}"
        case bound if bound in BOUNDS:
            return f"`{key}` is {value}. Make it {BOUNDS[bound]} {rule}."
        case "minItems" | "maxItems":
            limit = "at least" if error.validator == "minItems" else "at most"
            return f"`{key}` lists {len(value)}. Give {limit} {rule}."
        case "uniqueItems":
            repeated = next(item for place, item in enumerate(value) if item in value[:place])
            return f"`{key}` lists {repeated!r} twice. Remove one."
        case "anyOf" | "oneOf" if error.context and (inner := best_match([error])) is not error:
            return explain(inner, root)
    return f"`{key}` cannot be {value!r}. {error.schema.get('description', 'See config/README.md.')}"


def dotted(path: Iterable[str | int]) -> str:
    """A key's name as users see it. List entries count from 1."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in path).removeprefix(
        "."
    )


def nearest(word: str, choices: Iterable[str]) -> list[str]:
    return get_close_matches(word.lower(), list(choices), n=1)


def key_hint(name: str, known: Iterable[str], root: Schema) -> str:
    misplaced = [key for key in keys(root) if name in (key, key.rpartition(".")[2])]
    if guesses := misplaced + [key for key in nearest(name, known) if key not in misplaced]:
        hint = " or ".join(f"`{guess}`" for guess in guesses[-3:])
        return f"Did you mean {hint}?" + " A dot stands for a level of indentation." * ("." in hint)
    return f"The keys here are: {', '.join(known)}."
