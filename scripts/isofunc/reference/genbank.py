"""Transcripts from RefSeq's RNA records."""

from collections.abc import Sequence
from pathlib import Path

from joblib import Parallel, delayed

from isofunc.errors import InputError
from isofunc.formats.genbank import entries, extract, parse, qualifiers
from isofunc.progress import progress
from isofunc.reference.coding import protein_of
from isofunc.reference.records import NON_CODING, Record, distinct, xref_aliases

PREDICTED = "predicted models (reference.curated_only)"


def read_genbank(paths: Sequence[str | Path], curated_only: bool, threads: int = 1) -> list[Record]:
    """The records of all the files, which are read side by side."""
    parts = Parallel(min(threads, len(paths)), return_as="generator")(
        delayed(_read_part)(path, curated_only) for path in paths
    )
    records = [record for part in progress(parts, "reading GenBank files", len(paths)) for record in part]
    return distinct(records, "reference.genbank")


def _read_part(path: str | Path, curated_only: bool) -> list[Record]:
    return [
        Record(name, excluded=PREDICTED)
        if curated_only and name.startswith(("XM_", "XR_"))
        else _transcript(name, text, f"{path}, record {name}")
        for name, text in entries(path)
    ]


def _transcript(name: str, text: str, place: str) -> Record:
    entry = parse(text, place)
    features = [
        (feature, qualifiers(feature)) for feature in entry.features if feature.kind in ("gene", "CDS")
    ]
    several_genes = sum(feature.kind == "gene" for feature, _ in features) > 1
    if name.startswith(("NC_", "NG_", "NT_", "NW_", "NZ_")) or (
        several_genes and "RNA" not in (entry.molecule_type or "")
    ):
        raise InputError(f"{place}: this is genomic DNA. Give the RNA records (*.rna.gbff.gz).")
    mrna = entry.sequence.decode().upper().replace("U", "T")
    try:
        coding = [
            (extract(feature.location, mrna), tags)
            for feature, tags in features
            if feature.kind == "CDS" and not {"pseudo", "pseudogene"} & tags.keys()
        ]
    except IndexError:
        raise InputError(f"{place}: its CDS lies outside its sequence. Mend or remove the record.") from None
    cds, own = max(coding, key=lambda pair: len(pair[0]), default=("", {}))
    cds = cds[{"2": 1, "3": 2}.get("".join(own.get("codon_start", [])), 0) :]
    # With several genes on one record, the CDS says which is meant.
    genes = [tags for feature, tags in features if feature.kind == "gene"]
    genes.sort(key=lambda tags: tags.get("gene") != own.get("gene"))

    def values(key: str) -> list[str]:
        return [value for tags in [own, *genes[:1]] for value in tags.get(key, [])]

    aliases = xref_aliases(values("db_xref")) + [("xref", tag) for tag in values("locus_tag")]
    aliases += [("synonym", word.strip()) for words in values("gene_synonym") for word in words.split(";")]
    symbols = values("gene") + values("locus_tag")
    names = [alias for kind, alias in aliases if kind == "entrez"] + symbols
    if cds and not names:
        raise InputError(f"{place}: it names no gene. Add /gene to its CDS, or remove the record.")
    return Record(
        transcript_id=name,
        gene_id=names[0] if names else "",
        symbol=symbols[0] if symbols else "",
        mrna=mrna,
        cds=cds,
        protein="".join(own.get("translation", [])).replace(" ", "").upper().rstrip("*") or protein_of(cds),
        aliases=tuple(dict.fromkeys(aliases)),
        excluded="" if cds else NON_CODING,
    )
