"""Which genes stay together in a fold."""

import logging

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from isofunc.errors import InputError
from isofunc.formats.tables import read_table
from isofunc.reference.ids import match_ids

log = logging.getLogger(__name__)
NO_GROUP = ["", "NA", "N/A", "#N/A", "NAN", "NULL", "NONE", "-"]  # as R, pandas and spreadsheets write it


def paralog_groups(path: str, genes: pd.Index, folds: int) -> np.ndarray:
    """(genes,) a group number each. An unlisted gene stands alone; groups that share a gene are one."""
    table = read_table(path, ["gene_id", "group"])
    table = table[(table["gene_id"] != "") & ~table["group"].str.upper().isin(NO_GROUP)]
    if table.empty:
        raise InputError(f"{path}: no row has both a gene_id and a group. Fill in both columns.")
    positions = match_ids(table["gene_id"], genes).positions
    known = positions >= 0
    log.info("%s: %d of %d rows name a gene of the reference", path, known.sum(), len(known))
    if not known.any():
        raise InputError(
            f"{path}: no gene_id is in the reference. The file has {', '.join(table['gene_id'][:3])}; "
            f"the reference has {', '.join(genes[:3])}. Use the same kind of gene id in both."
        )
    group, names = pd.factorize(table["group"][known])
    size = len(genes) + len(names)
    links = sparse.coo_array((np.ones(len(group)), (positions[known], len(genes) + group)), (size, size))
    groups = connected_components(links, directed=False)[1][: len(genes)]
    if (count := len(np.unique(groups))) < folds:
        raise InputError(f"{path}: {count} groups cannot fill {folds} folds. Use narrower groups.")
    return groups
