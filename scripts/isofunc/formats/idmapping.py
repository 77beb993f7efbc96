"""UniProt's id mapping, `idmapping_selected.tab` or `idmapping.dat`."""

import re
from collections.abc import Container
from pathlib import Path

from isofunc.errors import InputError
from isofunc.formats.text import open_text

ACCESSION = re.compile(r"[A-Z]\d[A-Z0-9]{3}\d([A-Z][A-Z0-9]{2}\d)?(-\d+)?")
# The types of `idmapping.dat` that name a gene. Others, such as GI numbers, could pass for Entrez ids.
GENE_TYPES = {"geneid", "ensembl", "ensemblgenome", "araport", "gene_orderedlocusname", "hgnc", "mgi"}
GENE_TYPES |= {"flybase", "sgd", "wormbase", "zfin", "xenbase"}
# By number of columns, where `idmapping_selected.tab` has the Entrez and Ensembl genes. It lost IPI in 2013.
GENE_COLUMNS = {22: (2, 18), 23: (2, 19)}


def read_id_mapping(path: str | Path, accessions: Container[str]) -> dict[str, set[str]]:
    """The gene ids of those UniProt accessions that are asked for."""
    genes: dict[str, set[str]] = {}
    valid = False
    with open_text(path) as stream:
        for line in stream:
            cells = line.rstrip("\r\n").replace('"', "").split("\t")
            if len(cells) not in GENE_COLUMNS and not "".join(cells[3:]).strip():
                cells = cells[:3]
            accession = cells[0].strip()
            if not ACCESSION.fullmatch(accession) or len(cells) not in (3, *GENE_COLUMNS):
                continue
            valid = True
            if accession in accessions:
                columns = GENE_COLUMNS.get(len(cells), (2,) if cells[1].strip().lower() in GENE_TYPES else ())
                ids = {id.strip() for column in columns for id in cells[column].split(";")}
                genes.setdefault(accession, set()).update(ids - {""})
    if not valid:
        raise InputError(
            f"{path}: this is not a UniProt id mapping. Give your species' idmapping_selected.tab or "
            "idmapping.dat as UniProt publishes it, with tabs."
        )
    return genes
