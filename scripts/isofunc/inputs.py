"""The files that a config names."""

import re
from collections.abc import Iterable, Iterator, Mapping
from os.path import expanduser
from pathlib import Path
from typing import Any

from isofunc.config import lookup
from isofunc.downloads import download_path
from isofunc.errors import InputError
from isofunc.example.settings import FOLDER as EXAMPLE_FOLDER
from isofunc.formats.sheet import Sample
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
    "analysis.tissues",
    "analysis.switches",
)


def is_url(location: str) -> bool:
    return bool(re.match(r"(https?|ftp)://", location))


def is_made_here(location: str) -> bool:
    """Whether a rule fetches or simulates it."""
    return is_url(location) or location.startswith(f"{EXAMPLE_FOLDER}/")


def on_this_machine(location: str) -> str:
    """Where a configured file or URL is kept."""
    return download_path(location) if is_url(location) else expanduser(location)  # noqa: PTH111


def refuse_missing(location: str, key: str, source: str) -> None:
    if is_made_here(location):
        return
    path = Path(on_this_machine(location))
    if not path.exists():
        raise InputError(
            f"{source}: `{key}` names {location}, which does not exist. Paths start from {Path.cwd()}."
        )
    if path.is_dir():
        raise InputError(f"{source}: `{key}` names the folder {location}. Name a file in it.")


def sample_files(samples: Iterable[Sample]) -> Iterator[str]:
    """The files that a sample sheet names. An accession is not one."""
    for sample in samples:
        yield from filter(None, [sample.quant, *(mate for run in sample.runs for mate in (run.fq1, run.fq2))])
        yield from (run.sra for run in sample.runs if run.sra and Path(run.sra).is_file())


def configured_files(config: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each key that names a file or URL, and that location. Those in the sample sheet are left out."""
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
