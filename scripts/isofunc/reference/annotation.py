"""Transcripts from a GTF or GFF3 file, with their sequences if a FASTA is given."""

import re
from collections.abc import Sequence
from pathlib import Path

from isofunc.errors import InputError
from isofunc.formats.gff import Layout, Model, first, read_models
from isofunc.reference.coding import cds_at, ends_in_stop, is_open
from isofunc.reference.ids import examples, plain_ids, x_copy
from isofunc.reference.records import NON_CODING, Record, distinct, pair_up, xref_aliases


def read_annotation(path: str | Path, sequences: Sequence[Record]) -> list[Record]:
    """The annotation gives the genes and places the CDSs. With `sequences`, isoforms are those in both."""
    read: dict[str, Record] = {}
    layouts: dict[str, Layout] = {}
    for model in read_models(path):
        # RefSeq places a transcript again on other haplotypes, in GTF as `NM_000546.6_1`.
        name = re.sub(r"^([NX][MR]_\d+\.\d+)_\d+$", r"\1", first(model.tags, "transcript_id") or model.name)
        name += "_PAR_Y" if model.name.endswith("_PAR_Y") and not name.endswith("_PAR_Y") else ""
        if name not in read or (model.layout.cds and not layouts[name].cds):
            read[name], layouts[name] = _record(name, model), model.layout
    if not any(layout.cds for layout in layouts.values()):
        raise InputError(
            f"{path}: no transcript has CDS features. Add them (with SQANTI3, say), "
            "or give reference.transcripts in its place, and the longest reading frames are used."
        )
    records = distinct(list(read.values()), path)
    if orphans := [record.transcript_id for record in records if not record.gene_id and not record.excluded]:
        raise InputError(f"{path}: no gene is given for {examples(orphans)}. Add gene_id or Parent to them.")
    if not sequences:
        return records
    layouts = dict(zip(map(x_copy, plain_ids(list(layouts))), layouts.values(), strict=True))
    pairs, unlisted = pair_up(records, sequences, path)
    return unlisted + [
        record._replace(mrna=found.mrna, cds=_cds(layouts[record.transcript_id], found.mrna))
        if found and found.mrna
        else record._replace(excluded=record.excluded or "not in the FASTA")
        for record, found in pairs
    ]


def _record(name: str, model: Model) -> Record:
    tags, gene = model.tags, model.gene
    xrefs = [xref for source in (gene, tags) for key in ("Dbxref", "db_xref") for xref in source.get(key, [])]
    aliases = xref_aliases(xref for xref in xrefs if not xref.lower().startswith("genbank:"))
    aliases += [("xref", first(tags | gene, key)) for key in ("hgnc_id", "mgi_id", "locus_tag")]
    aliases += [("synonym", word) for word in gene.get("gene_synonym", []) + gene.get("Alias", [])]
    entrez = [alias for kind, alias in aliases if kind == "entrez"]
    # A CDS may hang right under its gene, as in organelles.
    itself = model.name if "gene_biotype" in tags or first(tags, "gbkey") == "Gene" else ""
    gene_id = first(tags | gene, "gene_id", "geneID") or first(tags, "Parent") or itself
    spans = sorted(span[:2] for span in model.layout.cds)
    return Record(
        transcript_id=name,
        gene_id=entrez[0] if entrez else re.sub(r"^[Gg]ene:", "", gene_id),
        symbol=first(tags | gene, "gene_name", "gene_symbol", "symbol", "gene") or first(gene, "Name"),
        biotype=first(tags, "transcript_biotype", "transcript_type", "biotype"),
        cds_place=f"{model.layout.reverse} {spans}",
        aliases=tuple(dict.fromkeys(aliases)),
        excluded="" if model.layout.cds and "pseudo" not in tags else NON_CODING,
    )


def _cds(layout: Layout, mrna: str) -> str:
    """The annotated CDS in a sequence, or "" if the sequence departs from the genome, as RefSeq's may."""
    if not layout.cds:
        return ""
    pieces = sorted(set(layout.cds), reverse=layout.reverse)
    exons = set(layout.exons) or {piece[:2] for piece in pieces}
    low, high, phase = pieces[0]
    length = sum(end - start for start, end, _ in pieces)
    if layout.reverse:
        offset = sum(max(end - max(start, high), 0) for start, end in exons)
    else:
        offset = sum(max(min(end, low) - start, 0) for start, end in exons)
    as_spliced = len(mrna) == sum(end - start for start, end in exons)
    bare = not as_spliced and len(mrna) in (length, length + 3)
    cds = mrna[phase:] if bare else cds_at(mrna, offset + phase, offset + length)
    return cds if is_open(cds) and (as_spliced or bare or ends_in_stop(cds)) else ""
