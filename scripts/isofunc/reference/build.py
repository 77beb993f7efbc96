"""The reference, from whichever files the config names."""

import logging
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from isofunc.errors import InputError
from isofunc.reference.annotation import read_annotation
from isofunc.reference.coding import find_cds, protein_of
from isofunc.reference.collapse import Reference, collapse
from isofunc.reference.forms import check_form
from isofunc.reference.genbank import PREDICTED, read_genbank
from isofunc.reference.headers import read_sequences
from isofunc.reference.ids import examples
from isofunc.reference.records import Record
from isofunc.reference.table import read_transcripts

logger = logging.getLogger(__name__)


def build_reference(settings: Mapping[str, Any], threads: int = 1) -> Reference:
    """From the `reference` section of the config, with its defaults filled and local paths.

    `refseq` is the folder that the release was fetched into.
    """
    check_form(settings)
    records = [_chosen(record, settings["exclude_biotypes"]) for record in _read(settings, threads)]
    coding = [record for record in records if not record.excluded]
    if orphans := [record.transcript_id for record in coding if not record.gene_id]:
        files = ", ".join(_listed(settings["fasta"]))
        raise InputError(
            f"{files}: no gene is named in the headers of {examples(orphans)}. "
            "Add reference.transcripts (a table of transcript_id and gene_id) or reference.annotation."
        )
    if not coding:
        reasons = Counter(record.excluded for record in records)
        counts = ", ".join(f"{count:,} {reason}" for reason, count in reasons.items())
        raise InputError(
            f"The reference has no coding transcript ({counts}). "
            + ("Set reference.curated_only to false." if PREDICTED in reasons else "Give one with mRNAs.")
        )
    reference = collapse([_with_protein(record) for record in records])
    for step, count in reference.summary.itertuples(index=False):
        logger.info("%s: %d", step, count)
    return reference


def _read(settings: Mapping[str, Any], threads: int) -> list[Record]:
    genbank = _listed(settings.get("genbank"))
    if folder := settings.get("refseq"):
        genbank = sorted(map(str, Path(folder).glob("*.rna.gbff.gz")))
        if not genbank:
            raise InputError(
                f"{folder}: the RefSeq release is not there. Remove the folder to fetch it again."
            )
    if genbank:
        records = read_genbank(genbank, settings["curated_only"], threads)
    else:
        records = read_sequences(_listed(settings.get("fasta")))
    if settings.get("annotation"):
        records = read_annotation(settings["annotation"], records)
    return read_transcripts(settings["transcripts"], records) if settings.get("transcripts") else records


def _listed(paths: object) -> list[str]:
    return [str(path) for path in paths] if isinstance(paths, list) else [str(paths)] if paths else []


def _chosen(record: Record, exclude_biotypes: Collection[str]) -> Record:
    """A transcript to which the user gave an isoform is one, whatever else is said of it."""
    if record.isoform_id:
        return record._replace(excluded="")
    return record._replace(excluded=record.biotype) if record.biotype in exclude_biotypes else record


def _with_protein(record: Record) -> Record:
    if record.excluded or record.protein or not record.mrna:
        return record
    cds = record.cds or find_cds(record.mrna)
    return record._replace(cds=cds, guessed=cds not in (record.cds, record.mrna), protein=protein_of(cds))
