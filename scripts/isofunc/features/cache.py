"""Vectors that are dear to compute, kept by sequence."""

import hashlib
import logging
import time
import uuid
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from isofunc.progress import progress

logger = logging.getLogger(__name__)


def cached_vectors(
    sequences: Sequence[str], compute: Callable[[str], np.ndarray], folder: Path, save_every: float = 60
) -> np.ndarray:
    """(sequences, dimensions). Computes what `folder` lacks, and adds it there every `save_every` seconds.

    Files are only ever added, each whole, so a killed run resumes and several runs can share the folder.
    """
    folder.mkdir(parents=True, exist_ok=True)
    keys = [hashlib.sha256(sequence.encode()).hexdigest() for sequence in sequences]
    by_key = dict(zip(keys, sequences, strict=True))
    vectors: dict[str, np.ndarray] = {}
    for path in sorted(folder.glob("*.parquet")):
        shard = pq.read_table(path)
        rows = zip(shard["key"].to_pylist(), shard["vector"].to_numpy(), strict=True)
        vectors |= {key: vector for key, vector in rows if key in by_key}
    missing = sorted(by_key.keys() - vectors.keys())  # hash order mixes lengths, so the time left is fair
    logger.info("%d of %d distinct sequences are in %s.", len(vectors), len(by_key), folder)
    fresh, saved = {}, time.monotonic()
    for key in progress(missing, "embedding proteins"):
        vectors[key] = fresh[key] = compute(by_key[key])
        if key == missing[-1] or time.monotonic() - saved >= save_every:
            _save(fresh, folder)
            fresh, saved = {}, time.monotonic()
    return np.array([vectors[key] for key in keys])


def _save(vectors: dict[str, np.ndarray], folder: Path) -> None:
    partial = folder / f"{uuid.uuid4().hex}.partial"
    pq.write_table(pa.table({"key": list(vectors), "vector": list(vectors.values())}), partial)
    partial.rename(partial.with_suffix(".parquet"))
