"""What every kind of reference is read into: one row per transcript."""

from collections.abc import Iterable
from typing import NamedTuple

Alias = tuple[str, str]  # kind, alias


class Record(NamedTuple):
    """A transcript, with "" for whatever its source does not say."""

    transcript_id: str
    gene_id: str = ""
    symbol: str = ""
    isoform_id: str = ""  # only if the user chose one
    biotype: str = ""
    mrna: str = ""
    cds: str = ""
    protein: str = ""
    aliases: tuple[Alias, ...] = ()  # of its gene
    left_out: str = ""  # why it is neither an isoform nor an alignment target


CODING = "protein_coding"
NON_CODING = "non_coding"


def xref_aliases(xrefs: Iterable[str]) -> list[Alias]:
    """NCBI's cross-references (`GeneID:7157`, `MGI:MGI:98834`, `TAIR:AT1G01010`) as GO annotations spell them."""
    aliases = []
    for xref in xrefs:
        database, _, name = xref.partition(":")
        if database in ("GeneID", "LocusID"):
            aliases.append(("entrez", name))
        else:
            aliases.append(("xref", xref if name.isdigit() else name))
    return aliases
