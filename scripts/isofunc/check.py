"""`isofunc check`: read the inputs as a run would, and say how their ids join. Nothing is downloaded."""

import logging
import sys
import textwrap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from isofunc.analysis.switches import read_switches
from isofunc.config import Config
from isofunc.errors import InputError
from isofunc.evaluation.partitions import paralog_groups
from isofunc.example.settings import FOLDER as EXAMPLE_FOLDER
from isofunc.example.simulation import simulate
from isofunc.expression.design import read_design
from isofunc.expression.preview import preview
from isofunc.features.domains import read_domains
from isofunc.features.proteins import merge_proteins, read_proteins
from isofunc.formats.obo import read_obo
from isofunc.inputs import configured_files, is_url, on_this_machine, refuse_missing, sample_files
from isofunc.ontology.annotations import annotate
from isofunc.ontology.curated import read_isoform_annotations
from isofunc.ontology.selection import select
from isofunc.ontology.settings import names_a_file
from isofunc.reference.build import build_reference
from isofunc.reference.collapse import Reference
from isofunc.reference.forms import REFSEQ_FOLDER, check_form


class Skipped(Exception):
    """A part cannot be checked, for want of a download or of the reference."""


def check_inputs(config: Config, source: str) -> bool:
    """Print each part's findings, and say whether all is well. One part's mistake does not hide another's."""
    for key, location in configured_files(config):
        refuse_missing(location, key, source)
    mistakes: list[InputError] = []
    with TemporaryDirectory() as scratch:
        if config["example"]:
            print("The inputs are those of the simulated example.")
            simulate(scratch, reads=False)
        config = on_disk(config, places(config, scratch))
        reference = None
        with part("Reference", mistakes):
            reference = check_reference(config)
        for title, check in PARTS.items():
            with part(title, mistakes):
                check(config, reference)
    print(f"\n{len(mistakes)} to mend." if mistakes else "\nNo mistake found.")
    return not mistakes


@contextmanager
def part(title: str, mistakes: list[InputError]) -> Iterator[None]:
    """The library logs how ids join, so its log is the output here."""
    print(f"\n{title}")
    logger, handler = logging.getLogger("isofunc"), logging.StreamHandler(sys.stdout)
    handler.setFormatter(logging.Formatter("  %(message)s"))
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    except Skipped as what:
        say(f"Not checked: it needs {what}.")
    except InputError as error:
        say(f"MISTAKE: {error}")
        mistakes.append(error)
    finally:
        logger.removeHandler(handler)


def say(text: str) -> None:
    print(textwrap.indent(text, "  "))


def places(config: Config, example: str) -> dict[str, str]:
    """Where each configured file can be read now. A URL that has not been fetched stays a URL."""
    found = {}
    for _, location in configured_files(config):
        place = on_this_machine(location)
        if config["example"] and location.startswith(f"{EXAMPLE_FOLDER}/"):
            found[location] = location.replace(EXAMPLE_FOLDER, example, 1)
        elif Path(place).exists():
            found[location] = place
    return found


def on_disk(value: Any, places: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: on_disk(item, places) for key, item in value.items()}
    if isinstance(value, list):
        return [on_disk(item, places) for item in value]
    return places.get(value, value)


def need(config: Config, *prefixes: str) -> None:
    for key, location in configured_files(config):
        if key.startswith(prefixes) and is_url(location):
            raise Skipped(f"{location}, which a run will fetch")


def known(reference: Reference | None) -> Reference:
    if reference is None:
        raise Skipped("the reference")
    return reference


def check_reference(config: Config) -> Reference:
    settings = config["reference"]
    check_form(settings)
    need(config, "reference.")
    if species := settings["refseq"]:
        settings = {**settings, "refseq": f"{REFSEQ_FOLDER}/{species}"}
        if not Path(settings["refseq"]).exists():
            raise Skipped("RefSeq, which a run will fetch")
    return build_reference(settings)


def check_expression(config: Config, reference: Reference | None) -> None:
    design = read_design(config)
    samples = design.sheet.samples.values()
    for location in sample_files(samples):
        refuse_missing(location, "samples", "The sample sheet")
    check_form(config["reference"], needs_sequences=any(sample.runs for sample in samples))
    for line in preview(design, known(reference).transcripts):
        say(line)


def check_labels(config: Config, reference: Reference | None) -> None:
    go = config["go"]
    if unset := [key for key in ("ontology", "annotations") if not go[key]]:
        raise InputError(f"`go.{unset[0]}` is not set. Without it, a run can only go as far as `networks`.")
    need(config, "go.")
    ontology = read_obo(go["ontology"])
    reference = known(reference)
    annotations = annotate(go["annotations"], ontology, reference.aliases, go, go["id_mapping"])
    select(
        annotations.pairs, genes(reference), ontology, go, go["terms"] if names_a_file(go["terms"]) else None
    )
    need(config, "evaluation.isoform_annotations", "fusion.isoform_labels")
    for path in config["evaluation"]["isoform_annotations"], config["fusion"]["isoform_labels"]:
        read_isoform_annotations(path, reference.transcripts, ontology)


def check_others(config: Config, reference: Reference | None) -> None:
    features, evaluation = config["features"], config["evaluation"]
    if "paralogs" in evaluation["splits"] and not evaluation["paralogs"]:
        raise InputError("The `paralogs` split needs `evaluation.paralogs`. Set it, or leave that split out.")
    need(config, "features.domains", "features.proteins", "evaluation.paralogs", "analysis.switches")
    reference = known(reference)
    proteins = reference.proteins
    if features["proteins"]:
        given = read_proteins(features["proteins"], reference.transcripts)
        proteins = merge_proteins(reference.isoforms, proteins, given)
    if features["domains"]:
        read_domains(features["domains"], reference.transcripts, proteins)
    elif not features["hmm"]:
        say("No domains are given. They make fusion far more accurate: see `features` in config/README.md.")
    if evaluation["paralogs"]:
        paralog_groups(evaluation["paralogs"], genes(reference), evaluation["folds"])
    read_switches(config["analysis"]["switches"], reference.transcripts)


def genes(reference: Reference) -> pd.Index:
    return pd.Index(reference.isoforms["gene_id"].unique())


PARTS = {"Expression": check_expression, "GO": check_labels, "Other tables": check_others}
