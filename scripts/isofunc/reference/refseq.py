"""Fetching the current RefSeq release."""

import hashlib
import re
from pathlib import Path
from typing import Any

from isofunc.downloads import download
from isofunc.errors import InputError
from isofunc.formats.text import open_text
from isofunc.progress import progress

SPECIES = {"human": "H_sapiens", "mouse": "M_musculus"}


def fetch_release(species: str, base_url: str, folder: Path, **patience: Any) -> None:
    """Fetch the listing and every RNA part in it. The folder appears only when all of them are whole."""
    url = f"{base_url.rstrip('/')}/{SPECIES[species]}/mRNA_Prot"
    partial = folder.with_name(f"{folder.name}.partial")
    listing = partial / f"{species}.files.installed"
    download(f"{url}/{listing.name}", listing, **patience)
    with open_text(listing) as stream:
        rows = re.findall(
            rf"^([0-9a-f]{{32}})\s+({species}(?:\.\d+)?\.rna\.gbff\.gz)\s*$", stream.read(), re.M
        )
    if not rows:
        raise InputError(
            f"{url}/{listing.name} lists no {species}.N.rna.gbff.gz. "
            "Check reference.refseq_url, or fetch the records yourself and set reference.genbank."
        )
    sums = {name: md5 for md5, name in rows}
    # A stopped run leaves parts, of this release or of an older one.
    for path in partial.glob("*.rna.gbff.gz"):
        with path.open("rb") as part:
            digest = hashlib.file_digest(part, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()
        if digest != sums.get(path.name):
            path.unlink()
    for name, md5 in progress(sums.items(), "fetching RefSeq"):
        if not (partial / name).exists():
            download(f"{url}/{name}", partial / name, md5, **patience)
    partial.rename(folder)
