"""The files that a config names."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from isofunc.config import lookup
from isofunc.example.settings import FOLDER as EXAMPLE_FOLDER
from isofunc.ontology.settings import names_a_file

FILE_KEYS = (
    "reference.genbank",
    "reference.fasta",
    "reference.transcripts",
    "reference.annotation",
    "go.ontology",
    "go.annotations",
    "go.id_mapping",
    "features.domains",
    "features.hmm",
    "features.proteins",
    "fusion.isoform_labels",
    "evaluation.paralogs",
    "evaluation.isoform_annotations",
)


def is_url(location: str) -> bool:
    return bool(re.match(r"(https?|ftp)://", location))


def is_made_here(location: str) -> bool:
    """Whether a rule fetches or simulates it."""
    return is_url(location) or location.startswith(f"{EXAMPLE_FOLDER}/")


def configured_files(config: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each key that names a file or URL, with that location. A sample sheet's own entries are not included."""
    if isinstance(config["samples"], str):
        yield "samples", config["samples"]
    for number, matrix in enumerate(config["matrices"], 1):
        yield f"matrices[{number}].path", matrix["path"]
        if table := (matrix["split"] or {}).get("table"):
            yield f"matrices[{number}].split.table", table
    if names_a_file(config["go"]["terms"]):
        yield "go.terms", config["go"]["terms"]
    for key in FILE_KEYS:
        value = lookup(config, key) or []
        yield from ((key, location) for location in ([value] if isinstance(value, str) else value))
