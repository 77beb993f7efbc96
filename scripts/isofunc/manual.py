"""Writes config/README.md from the schemas: `make docs`."""

import json
import sys
from pathlib import Path

from isofunc.schema import BOUNDS, KINDS, Schema, keys, load_schema, types

INTRODUCTION = """\
# Configuration

<!-- `make docs` writes this page from workflow/schemas/. Edit those. -->

A run needs three things: expression (`samples`, `matrices` or both), a `reference`, and `go`.

```yaml
name: my_run
samples: samples.tsv
reference:
  fasta: transcripts.fa.gz
go:
  ontology: go-basic.obo
  annotations: my_species.gaf.gz
```

- Give the file with `--configfile`. Without that option, `config.yaml` or else `config/config.yaml` in the
  working folder is read. With no config at all, the simulated example runs.
- Paths start from the working folder (`--directory`), not from the config's. Any file may be gzipped, and
  reference and GO files may be URLs.
- A target needs only the keys that it uses: `expression` and `networks` need no `go`, and `labels` needs no
  samples.
- An unknown or repeated key is refused. A key that is left empty takes its default.
- `isofunc check` reads the inputs and shows how their ids join.
- [The sample sheet](../docs/samples.md) and [the reference](../docs/references.md) have their own pages.

| in `examples/` | what |
|---|---|
| `simulated.yaml` | The built-in example. |
| `human_sra.yaml`, `mouse_sra.yaml` | Studies from SRA, with RefSeq and Pfam. |
| `gtex.yaml` | GTEx from its transcript matrix. |
| `imilp_paper.yaml`, `isoresolve_paper.yaml` | Each paper's own settings. |

All but the first need downloads. They are checked against the schema, but have never been run against those
services.
"""


def manual() -> str:
    sections = load_schema()["properties"]
    grouped = {
        name: rules for name, rules in sections.items() if keys({"properties": {name: rules}}).keys() - {name}
    }
    parts = [INTRODUCTION, "## General\n", table({k: v for k, v in sections.items() if k not in grouped})]
    for name, rules in grouped.items():
        inner = {key: value for key, value in keys({"properties": {name: rules}}).items() if key != name}
        parts += [f"## `{name}`\n", f"{rules['description']}\n", table(inner)]
    return "\n".join(parts)


def table(entries: dict[str, Schema]) -> str:
    rows = [[f"`{key}`", kind(rules), default(rules), rules["description"]] for key, rules in entries.items()]
    lines = [["key", "value", "default", "meaning"], ["---"] * 4, *rows]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def kind(rules: Schema) -> str:
    if "enum" in rules:
        return ", ".join(f"`{choice}`" for choice in rules["enum"])
    if "enum" in rules.get("items", {}):
        return f"any of {kind(rules['items'])}"
    names = " or ".join("a section" if name == "object" else KINDS[name] for name in types(rules))
    return ", ".join(
        [names, *(f"{words} {rules[bound]}" for bound, words in BOUNDS.items() if bound in rules)]
    )


def default(rules: Schema) -> str:
    return f"`{json.dumps(rules['default'])}`".replace('"', "") if "default" in rules else ""


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(manual(), encoding="utf-8")
