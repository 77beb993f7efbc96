"""Transcripts from FASTA files, with whatever their headers say."""

import re
from collections.abc import Sequence
from pathlib import Path

from isofunc.errors import InputError
from isofunc.formats.fasta import is_nucleotide, read_fasta
from isofunc.reference.coding import cds_at, in_frame
from isofunc.reference.records import NON_CODING, Record, distinct, xref_aliases

LONGEST_TRANSCRIPT = 1_000_000
CODING_BIOTYPE = re.compile(
    r"protein_coding(_LoF)?|mRNA|nonsense_mediated_decay|non_stop_decay|polymorphic_pseudogene|(IG|TR)_\w+_gene"
)
# Ensembl's cDNA files repeat genes under new ids on patches and other haplotypes.
PATCH = re.compile(r":(CHR_|HSCHR|MMCHR|CHR_ALT_|[^:]*_PATCH)")


def read_sequences(paths: Sequence[str | Path]) -> list[Record]:
    """The CDS is filled in only where a header places it."""
    records = []
    for path in paths:
        for header, sequence in read_fasta(path):
            name = header.split()[0]
            if len(sequence) > LONGEST_TRANSCRIPT:
                raise InputError(
                    f"{path}: {name!r} has over {LONGEST_TRANSCRIPT:,} bases, like a chromosome. "
                    "Give transcript sequences; `gffread -w` makes them from a genome and a GTF."
                )
            if not is_nucleotide(sequence):
                raise InputError(
                    f"{path}: {name!r} is not a nucleotide sequence. Proteins go under features.proteins."
                )
            mrna = sequence.rstrip("*").replace("U", "T").replace(".", "N")
            read = _gencode if re.match(r"ENS[^|]*\|ENS[^|]*\|([^|]*\|){5}", name) else _tagged
            records.append(read(header, Record(name, mrna=mrna)))
    return distinct(records, ", ".join(map(str, paths)))


def _gencode(header: str, record: Record) -> Record:
    """`transcript|gene|…|symbol|length|`, then either the biotype or the spans of UTRs and CDS."""
    _, gene, _, _, _, symbol, _, last, *_ = header.split("|")
    record = record._replace(gene_id=gene, symbol=symbol)
    return _with_span(record, header) if ":" in last else _with_biotype(record, last)


def _tagged(header: str, record: Record) -> Record:
    """Ensembl's `key:value`, gffread's `key=value`, NCBI's `[key=value]`, and RefSeq's titles."""
    title = header.partition(" description:")[0]
    tags = dict(re.findall(r"\s(\w+)[:=](\S+)", title)) | dict(re.findall(r"\[(\w+)=([^]]*)]", title))
    name, kind, *_ = *title.split(), ""
    aliases = xref_aliases([f"GeneID:{tags.get('GeneID', '')}", *tags.get("db_xref", "").split(",")])
    aliases = [(kind, alias) for kind, alias in [*aliases, ("xref", tags.get("locus_tag", ""))] if alias]
    aliases += [("xref", found) for found in re.findall(r"Acc:((?:HGNC|MGI):\d+|ZDB-GENE[-\d]+)", header)]
    symbol = tags.get("gene_symbol", "")
    if "GeneID" in tags and not kind.startswith("["):  # NCBI Datasets
        symbol = kind
    elif "[gene=" in title:
        symbol = tags.get("gene", "")
    elif re.search(r"[NX][MR]_\d", name):
        symbol = "".join(re.findall(r" \((\S+)\), ", title)[-1:])
    entrez = [alias for kind, alias in aliases if kind == "entrez"]
    gene = entrez[0] if entrez else tags.get("locus_tag") or tags.get("gene") or symbol
    record = record._replace(gene_id=gene, symbol=symbol, aliases=tuple(aliases))
    if PATCH.search(title.partition(" gene:")[0]) and "transcript_biotype" in tags:
        return record._replace(mrna="", excluded="on a patch or another haplotype")
    if re.search(r"\b[NX]R_\d", name) or "pseudo" in tags:
        return record._replace(excluded=NON_CODING)
    span = re.fullmatch(r"([NX]M_[\d.]+):\d+-\d+", name)
    if span or kind == "cds" or tags.get("gbkey") == "CDS":
        record = record._replace(transcript_id=span[1] if span else name, cds=in_frame(record.mrna))
    return _with_span(_with_biotype(record, tags.get("transcript_biotype", "")), title)


def _with_biotype(record: Record, biotype: str) -> Record:
    coding = not biotype or CODING_BIOTYPE.fullmatch(biotype)
    return record._replace(biotype=biotype, excluded="" if coding else NON_CODING)


def _with_span(record: Record, header: str) -> Record:
    if not (span := re.search(r"[|\s]CDS[:=](\d+)-(\d+)", header)):
        return record
    start, end = int(span[1]) - 1, int(span[2])
    if not 0 <= start < end <= len(record.mrna):
        raise InputError(
            f"reference.fasta: the header of {header[:60]!r} puts the CDS at {span[1]}-{end}, "
            f"but the sequence has {len(record.mrna)} bases. The file may be cut short: fetch it again."
        )
    # A CDS whose start is not known begins at the first base, in any frame.
    return record._replace(cds=cds_at(record.mrna, start, end) if start else in_frame(record.mrna[:end]))
