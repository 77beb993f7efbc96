"""Joining transcript ids that different programs spell differently."""

import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from isofunc.errors import InputError

logger = logging.getLogger(__name__)

# Ensembl, RefSeq and CCDS accessions, in which a dot is known to start a version.
ACCESSION = re.compile(r"(ENS[A-Z]*\d+|[NXY][MRP]_\d+|CCDS\d+)(?:\.(\d+)(?:_\d+)?)?")
NCBI_HEADER = re.compile(r"(?:gi\|\d+\|)?(?:ref|gb|emb|dbj|lcl|sp|tr)\|([^|]+)")
GFF_PREFIX = re.compile(r"^(?:transcript:|Transcript:|rna-)")
DOTTED = re.compile(r"(.+)\.\d+")


@dataclass(frozen=True)
class Match:
    """Where each id is among the known ones."""

    positions: np.ndarray  # (ids,) into the known ids, -1 if none
    rule: str  # how many matched in which way, for the log


def plain_ids(names: Sequence[str]) -> list[str]:
    """The id in each FASTA name: GENCODE's first field, or the accession in NCBI's `gi|…|ref|…|`.

    If any would become alike, as Trinity's `TR1|c0_g1_i1` and `TR1|c0_g1_i2`, only accessions are taken out.
    """
    plain = [
        found[1] if (found := NCBI_HEADER.match(name)) else GFF_PREFIX.sub("", name.partition("|")[0])
        for name in names
    ]
    shortened = {name: short for name, short in zip(names, plain, strict=True) if not ACCESSION.match(short)}
    if len(set(shortened.values())) == len(shortened):
        return plain
    return [name if name in shortened else short for name, short in zip(names, plain, strict=True)]


def x_copy(name: str) -> str:
    """For GENCODE's copy on Y of a pseudoautosomal gene or transcript, in either spelling, the one on X."""
    return f"{name[:4]}0{name[5:]}" if name.startswith(("ENSTR0", "ENSGR0")) else name.removesuffix("_PAR_Y")


def unversioned(name: str) -> str:
    """An Ensembl, RefSeq or CCDS accession without its version. Any other id stays as it is."""
    return found[1] if (found := ACCESSION.fullmatch(name)) else name


def match_ids(ids: Iterable[str], known: Iterable[str]) -> Match:
    """Find each id among the known ones: exactly, or without header fields and `_PAR_Y`, or versions."""
    codes, unique = pd.factorize(pd.Index(list(ids), dtype="str"), use_na_sentinel=False)
    asked, known = unique.fillna("").tolist(), list(known)
    exact = {name: position for position, name in reversed(list(enumerate(known)))}
    found = np.array([exact.get(name, -1) for name in asked], dtype=np.intp)
    counts = {"exactly": (found[codes] >= 0).sum()}
    if (found < 0).any():
        asked, known = ([x_copy(name) for name in plain_ids(side)] for side in (asked, known))
        for rule, look_up in ("without header fields or _PAR_Y", _by_name), ("without versions", _by_stem):
            before = found
            found = np.where(before >= 0, before, look_up(asked, known))
            counts[rule] = (found != before)[codes].sum()
    ways = ", ".join(f"{count:,} {rule}" for rule, count in counts.items() if count)
    matched = f"{sum(counts.values()):,} of {len(codes):,} ids match"
    return Match(found[codes], f"{matched}: {ways}" if ways else matched)


def to_isoforms(
    ids: Iterable[str], transcripts: pd.DataFrame, source: object, must_match: bool = True
) -> np.ndarray:
    """The isoform of each transcript or isoform id, "" if it has none. Stops if no id is known at all."""
    ids = list(ids)
    isoform_of = dict(
        zip(transcripts["transcript_id"].tolist(), transcripts["isoform_id"].tolist(), strict=True)
    )
    isoform_of |= {name: name for name in isoform_of.values() if name and name not in isoform_of}
    match = match_ids(ids, isoform_of)
    logger.info("%s: %s.", source, match.rule)
    if must_match and ids and (match.positions < 0).all():
        genes = (match_ids(ids, transcripts["gene_id"].unique()).positions >= 0).any()
        raise InputError(
            f"{source}: none of its ids is a transcript of the reference. It has {examples(ids)}; "
            f"the reference has {examples(isoform_of)}. "
            + (
                "These are gene ids: give one row per transcript."
                if genes
                else "Use one annotation for both."
            )
        )
    return np.array([*isoform_of.values(), ""], dtype=object)[match.positions]


def examples(names: Iterable[object], count: int = 3) -> str:
    """The first few distinct names, for a message."""
    distinct = list(dict.fromkeys(names))
    shown = ", ".join(repr(str(name)[:60]) for name in distinct[:count])
    return f"{shown} and {len(distinct) - count:,} more" if len(distinct) > count else shown


def _by_name(asked: Sequence[str], known: Sequence[str]) -> list[int]:
    positions = {name: position for position, name in reversed(list(enumerate(known)))}
    return [positions.get(name, -1) for name in asked]


def _by_stem(asked: Sequence[str], known: Sequence[str]) -> list[int]:
    """Match ids that have a version on one side only, and accessions whose versions differ."""
    taken = set(asked)
    # A bare accession means its newest version, so that one is entered last.
    by_age = sorted(
        enumerate(zip(known, _stems(known), strict=True)), key=lambda row: (len(row[1][0]), row[1][0])
    )
    positions = {stem: position for position, (_, stem) in by_age}

    def position(name: str, stem: str) -> int:
        found = positions.get(stem, -1)
        if found < 0 or stem in (name, known[found]):
            return found
        return found if ACCESSION.fullmatch(name) and known[found] not in taken else -1

    return [position(name, stem) for name, stem in zip(asked, _stems(asked), strict=True)]


def _stems(names: Sequence[str]) -> list[str]:
    """Ids without versions. Outside accessions, a dot starts one only if no two ids differ by it alone."""
    others = {name for name in names if not ACCESSION.fullmatch(name)}
    stems = {name: found[1] if (found := DOTTED.fullmatch(name)) else name for name in others}
    if len(set(stems.values())) < len(stems) or any(
        stem != name and stem in others for name, stem in stems.items()
    ):
        stems = {}
    return [stems.get(name) or unversioned(name) for name in names]
