"""Finding genes by the names that people use."""

import pandas as pd

from isofunc.reference.ids import unversioned


def find_genes(name: str, aliases: pd.DataFrame) -> list[str]:
    """The ids of the genes with this name. Official names come before synonyms, and exact case before any."""
    name, names = name.strip(), aliases["alias"]
    official = aliases["kind"] != "synonym"
    exact, any_case = names == name, names.str.lower() == name.lower()
    stem = unversioned(name.upper())
    any_version = (names == stem) | (names.str.startswith(f"{stem}.") & (unversioned(f"{stem}.1") == stem))
    for found in (exact & official, any_case & official, any_version & official, exact, any_case):
        if found.any():
            return aliases["gene_id"][found].unique().tolist()
    return []
