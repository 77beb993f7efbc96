"""A network's edges as a table, for other programs."""

from pathlib import Path

import numpy as np
import pandas as pd
from xopen import xopen

from isofunc.expression.networks import STRIP_ROWS, Network
from isofunc.formats.results import as_text
from isofunc.progress import progress


def write_edges(network: Network, isoforms: pd.Index, path: str | Path) -> None:
    """Each edge once. There may be tens of millions, so they are written a strip at a time."""
    names = as_text(isoforms[network.nodes])
    strips = progress(network.strips(), f"Edges of {network.study}", -(-len(names) // STRIP_ROWS))
    with xopen(path, "wt", encoding="utf-8", threads=0) as stream:
        stream.write("isoform_a\tisoform_b\tweight\n")
        for start, strip in strips:
            a, b = np.nonzero(np.triu(strip))
            weights = strip[a, b].astype(float).round(6)
            edges = pd.DataFrame({"a": names[start + a], "b": names[start + b], "weight": weights})
            edges.to_csv(stream, sep="\t", header=False, index=False, lineterminator="\n")
