"""The functions that are gained and lost when a gene switches from one isoform to another."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from isofunc.analysis.calls import Calls
from isofunc.errors import InputError
from isofunc.formats.tables import read_table
from isofunc.reference.ids import to_isoforms

ENDS = ["from_isoform", "to_isoform"]
MAX_SWITCHES = 50_000


def read_switches(path: str | Path | None, transcripts: pd.DataFrame) -> pd.DataFrame:
    """The two columns as written, and their isoforms as `source` and `target` ("" if none)."""
    if not path:
        return pd.DataFrame(columns=[*ENDS, "source", "target"], dtype="str")
    table = read_table(path, ENDS).drop_duplicates()
    if len(table) > MAX_SWITCHES:
        raise InputError(f"{path}: over {MAX_SWITCHES:,} switches. Keep the significant ones.")
    for line in table.index[(table == "").any(axis=1)][:1]:
        raise InputError(f"{path}, line {line}: a switch needs two isoforms. Fill in the empty cell.")
    isoforms = to_isoforms(table.to_numpy().ravel(), transcripts, path).reshape(-1, 2)
    return table.assign(source=isoforms[:, 0], target=isoforms[:, 1]).reset_index(drop=True)


def switch_effects(calls: Calls, switches: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each term that a switch changes, and a row for each switch."""
    bags = calls.bags
    source, target = (bags.isoforms.get_indexer(switches[end]) for end in ("source", "target"))
    blind = calls.never_scored
    obstacles = {
        "from_isoform is not an isoform of the reference": source < 0,
        "to_isoform is not an isoform of the reference": target < 0,
        "the two belong to different genes": bags.gene_of[source] != bags.gene_of[target],
        "the two are one isoform: they encode the same protein": source == target,
        "from_isoform is outside the method's networks": blind[source],
        "to_isoform is outside the method's networks": blind[target],
    }
    note = np.select(list(obstacles.values()), list(obstacles), "")
    known = np.where(source >= 0, source, target)
    genes = calls.isoforms[["gene_id", "symbol"]].reset_index(drop=True).reindex(known, fill_value="")
    summary = pd.concat([switches[ENDS], genes.set_axis(switches.index)], axis=1).assign(method=calls.method)

    compared, changes, counts = np.flatnonzero(note == ""), [], {}
    for change, having, other in ("gained", target, source), ("lost", source, target):
        only = calls.lacking(calls.made, having[compared], other[compared])
        specific = calls.most_specific(only)
        rows, terms = only.sorted_indices().nonzero()
        cells = having[compared[rows]], terms
        inherited = _cells(calls.inherited, cells).astype(bool)
        found = summary.take(compared[rows]).assign(
            change=change,
            **{name: column.array.take(terms) for name, column in calls.term_table.items()},
            kind=np.where(inherited, "inherited", "de_novo"),
            probability=np.where(inherited, np.nan, _cells(calls.probability, cells)),
            term_auc=calls.accuracy["auc"].to_numpy()[terms],
            most_specific=_cells(specific, (rows, terms)).astype(bool),
        )
        changes.append(found)
        counts[f"n_{change}"] = pd.Series(specific.sum(axis=1), switches.index[compared], "Int64")
    return pd.concat(changes).sort_index(kind="stable"), summary.assign(**counts, note=note)


def _cells(matrix: sparse.csr_array, cells: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
    """scipy answers an empty look-up with a sparse array."""
    return matrix[cells] if len(cells[0]) else np.zeros(0)
