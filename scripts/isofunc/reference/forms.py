"""Which of the reference's keys go together."""

from collections.abc import Mapping
from typing import Any

from isofunc.errors import InputError

REFSEQ_FOLDER = "resources/refseq"
SEQUENCE_KEYS = ("refseq", "genbank", "fasta")


def check_form(settings: Mapping[str, Any], needs_sequences: bool = False) -> None:
    """Stop on a `reference` section that is empty or contradicts itself. No file is read."""
    given = [key for key in (*SEQUENCE_KEYS, "annotation", "transcripts") if settings.get(key)]
    if not given:
        raise InputError("`reference` is not set. Give it `refseq`, `genbank`, `fasta` or `transcripts`.")
    if len(given) > 1 and given[1] != "transcripts" and given[:2] != ["fasta", "annotation"]:
        raise InputError(f"reference.{given[0]} and reference.{given[1]} do not go together. Keep one.")
    if needs_sequences and given[0] not in SEQUENCE_KEYS:
        raise InputError("Reads need sequences to align to. Set reference.fasta, .genbank or .refseq.")
