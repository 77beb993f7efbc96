"""Transcripts from a GTF or GFF3 file, with their sequences if a FASTA is given."""

import re
from collections.abc import Sequence
from pathlib import Path

from isofunc.errors import InputError
from isofunc.formats.gff import Model, first, read_models
from isofunc.reference.coding import cds_at, is_complete
from isofunc.reference.ids import examples, plain_ids, x_copy
from isofunc.reference.records import NON_CODING, Record, distinct, pair_up, xref_aliases


def read_annotation(path: str | Path, sequences: Sequence[Record]) -> list[Record]:
    """The annotation gives the genes and places the CDSs. With `sequences`, isoforms are those in both."""
    models: dict[str, Model] = {}
    for model in read_models(path):
        # RefSeq places a transcript again on other haplotypes, in GTF as `NM_000546.6_1`.
        name = re.sub(r"^([NX][MR]_\d+\.\d+)_\d+$", r"\1", first(model.tags, "transcript_id") or model.name)
        name += "_PAR_Y" if model.name.endswith("_PAR_Y") and not name.endswith("_PAR_Y") else ""
        if not models.setdefault(name, model).cds and model.cds:
            models[name] = model
    if not any(model.cds for model in models.values()):
        raise InputError(
            f"{path}: no transcript has CDS features. Add them (with SQANTI3 or TransDecoder, say), "
            "or give reference.transcripts in its place, and the longest reading frames are used."
        )
    records = distinct([_record(name, model) for name, model in models.items()], path)
    if orphans := [record.transcript_id for record in records if not record.gene_id and not record.excluded]:
        raise InputError(f"{path}: no gene is given for {examples(orphans)}. Add gene_id or Parent to them.")
    if not sequences:
        return records
    model_of = dict(zip(map(x_copy, plain_ids(list(models))), models.values(), strict=True))
    pairs, unlisted = pair_up(records, sequences, path)
    return unlisted + [
        record._replace(mrna=found.mrna, cds=_cds(model_of[record.transcript_id], found.mrna))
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
    spans = sorted(span[:2] for span in model.cds)
    return Record(
        transcript_id=name,
        gene_id=entrez[0] if entrez else re.sub(r"^[Gg]ene:", "", gene_id),
        symbol=first(tags | gene, "gene_name", "gene_symbol", "symbol", "gene") or first(gene, "Name"),
        biotype=first(tags, "transcript_biotype", "transcript_type", "biotype"),
        cds_place=f"{model.reverse} {spans}",
        aliases=tuple(dict.fromkeys(aliases)),
        excluded="" if model.cds and "pseudo" not in tags else NON_CODING,
    )


def _cds(model: Model, mrna: str) -> str:
    """The model's CDS in a sequence, or "" if the sequence departs from the genome, as RefSeq's may."""
    if not model.cds:
        return ""
    pieces = sorted(set(model.cds), reverse=model.reverse)
    exons = set(model.exons) or {piece[:2] for piece in pieces}
    low, high, phase = pieces[0]
    length = sum(end - start for start, end, _ in pieces)
    if model.reverse:
        offset = sum(max(end - max(start, high), 0) for start, end in exons)
    else:
        offset = sum(max(min(end, low) - start, 0) for start, end in exons)
    if len(mrna) == sum(end - start for start, end in exons):
        return cds_at(mrna, offset + phase, offset + length)
    if len(mrna) in (length, length + 3):  # a FASTA of bare coding sequences
        return mrna[phase:]
    cds = cds_at(mrna, offset + phase, offset + length)
    return cds if is_complete(cds) else ""
