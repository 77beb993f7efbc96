"""The isoforms' protein sequences."""

import logging
import re
from pathlib import Path

import pandas as pd

from isofunc.errors import InputError
from isofunc.formats.fasta import is_nucleotide, read_fasta
from isofunc.reference.ids import to_isoforms

logger = logging.getLogger(__name__)

# Where Ensembl's and GENCODE's protein headers name the transcript.
TRANSCRIPT = re.compile(r"(?:\stranscript:|\[transcript=|^ENS[A-Z]*P[^|]*\|)([^\s|\]]+)")


def transcript_in(header: str) -> str:
    """The transcript or isoform that a protein's FASTA header names."""
    return found[1] if (found := TRANSCRIPT.search(header)) else header.split()[0]


def read_proteins(path: str | Path, transcripts: pd.DataFrame) -> pd.DataFrame:
    """`isoform_id, sequence`. Where an isoform's transcripts disagree, the longest protein stands for it."""
    headers, sequences = zip(*read_fasta(path), strict=True)
    if is_nucleotide("".join(sequences[:1000])):
        raise InputError(f"{path}: these are nucleotides. Give features.proteins a FASTA of proteins.")
    table = pd.DataFrame(
        {
            "isoform_id": to_isoforms(map(transcript_in, headers), transcripts, path),
            "sequence": [re.sub(r"[*.]", "X", sequence.rstrip("*.")) for sequence in sequences],
        },
        dtype="str",
    )
    table = table[(table["isoform_id"] != "") & (table["sequence"] != "")].drop_duplicates()
    table = table.assign(length=-table["sequence"].str.len()).sort_values(["length", "sequence"])
    if others := table["isoform_id"].duplicated().sum():
        logger.info("%s: %d proteins were passed over for a longer one of the same isoform.", path, others)
    return table.drop_duplicates("isoform_id").drop(columns="length")


def merge_proteins(isoforms: pd.DataFrame, *tables: pd.DataFrame) -> pd.DataFrame:
    """In the reference's order. A later table wins."""
    return isoforms[["isoform_id"]].merge(pd.concat(tables).drop_duplicates("isoform_id", keep="last"))


def require_proteins(proteins: pd.DataFrame, key: str) -> pd.DataFrame:
    """The same table, if it has any protein for the setting `key` to work on."""
    if proteins.empty:
        raise InputError(
            f"{key} needs protein sequences, and no isoform has one. "
            "Set features.proteins, or give a reference with sequences."
        )
    return proteins
