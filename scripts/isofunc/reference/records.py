"""What every kind of reference is read into: one row per transcript."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from isofunc.errors import InputError
from isofunc.reference.ids import examples, match_ids, plain_ids, x_copy

logger = logging.getLogger(__name__)

Alias = tuple[str, str]  # kind, alias


class Record(NamedTuple):
    """A transcript, with "" for whatever its source does not say."""

    transcript_id: str
    gene_id: str = ""
    symbol: str = ""
    isoform_id: str = ""  # only if the user chose one
    biotype: str = ""
    mrna: str = ""  # reads are aligned to every transcript that has one, isoform or not
    cds: str = ""
    guessed: bool = False  # whether the CDS is merely the longest open reading frame
    protein: str = ""
    cds_place: str = ""  # in the genome, which tells proteins apart when there is no sequence
    aliases: tuple[Alias, ...] = ()  # of its gene
    excluded: str = ""  # why it is no isoform


NON_CODING = "non-coding"


def xref_aliases(xrefs: Iterable[str]) -> list[Alias]:
    """NCBI's cross-references (`GeneID:7157`, `MGI:MGI:98834`) as GO annotations spell them."""
    aliases = []
    for xref in xrefs:
        database, _, name = xref.partition(":")
        if database in ("GeneID", "LocusID"):
            aliases.append(("entrez", name))
        else:
            aliases.append(("xref", xref if name.isdigit() else name))
    return aliases


def distinct(records: Sequence[Record], source: object) -> list[Record]:
    """Each transcript once, under its plain id. A copy on Y gives way to the one on X."""
    named = zip(plain_ids([record.transcript_id for record in records]), records, strict=True)
    kept: dict[str, Record] = {}
    for name, record in sorted(named, key=lambda pair: x_copy(pair[0]) != pair[0]):
        record = record._replace(transcript_id=x_copy(name), gene_id=x_copy(record.gene_id))
        first = kept.setdefault(record.transcript_id, record)
        if name == first.transcript_id and (first.gene_id, first.mrna) != (record.gene_id, record.mrna):
            what = "genes" if first.mrna == record.mrna else "sequences"
            raise InputError(f"{source}: {name!r} is there twice, with different {what}. Keep or rename one.")
    if len(kept) < len(records):
        logger.info(
            "%s: %d repeated transcripts or _PAR_Y copies count once.", source, len(records) - len(kept)
        )
    return list(kept.values())


def pair_up(
    listed: Sequence[Record], known: Sequence[Record], source: str | Path
) -> tuple[list[tuple[Record, Record | None]], list[Record]]:
    """Each record that `source` lists with its match among the known ones, and the known ones left over."""
    ids, known_ids = ([record.transcript_id for record in side] for side in (listed, known))
    match = match_ids(ids, known_ids)
    logger.info("%s, against the rest of the reference: %s.", source, match.rule)
    if (match.positions < 0).all():
        raise InputError(
            f"{source}: none of its transcripts is in the rest of the reference. It has {examples(ids)}; "
            f"the rest has {examples(known_ids)}. Take all the reference files from one annotation."
        )
    positions = match.positions.tolist()
    pairs = [(record, known[at] if at >= 0 else None) for record, at in zip(listed, positions, strict=True)]
    rest = [known[at] for at in sorted(set(range(len(known))) - set(positions))]
    return pairs, [
        record._replace(excluded=record.excluded or f"not in {Path(source).name}") for record in rest
    ]
