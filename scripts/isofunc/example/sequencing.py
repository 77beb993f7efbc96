"""True abundances, and reads drawn from them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from xopen import xopen

from isofunc.example.terms import PROGRAMMES
from isofunc.example.transcriptome import Isoform

BASES = np.frombuffer(b"ACGT", np.uint8)
ERROR_RATE = 0.002


def abundances(
    rng: np.random.Generator, isoforms: list[Isoform], studies: Sequence[str], samples: Sequence[str]
) -> dict[str, pd.DataFrame]:
    """TPM per study, transcripts by samples. A carrier follows its programme; other isoforms follow none.

    An isoform's level does not depend on its function, so a carrier is as often minor as major.
    """
    level = rng.normal(0, 0.6, (len(isoforms), 1))
    owner = np.repeat(np.arange(len(isoforms)), [len(isoform.utrs) for isoform in isoforms])
    share = np.concatenate([rng.dirichlet([4] * len(isoform.utrs)) for isoform in isoforms])
    transcripts = pd.Index([name for isoform in isoforms for name in isoform.utrs], name="transcript_id")
    tables = {}
    for study in studies:
        programmes = rng.normal(size=(len(PROGRAMMES), len(samples)))
        programmes = 1.2 * (programmes - programmes.mean(1, keepdims=True)) / programmes.std(1, keepdims=True)
        logs = rng.normal(size=(len(isoforms), len(samples)))
        for row, isoform in enumerate(isoforms):
            if isoform.programme is not None:
                logs[row] = programmes[isoform.programme] + 0.5 * logs[row]
        values = np.exp2(level + logs)[owner] * share[:, None]
        tables[study] = pd.DataFrame(1e6 * values / values.sum(axis=0), transcripts, list(samples))
    return tables


def sequence(
    rng: np.random.Generator,
    mrnas: Mapping[str, str],
    tpm: pd.Series,
    fragments: int,
    read_length: int = 50,
    forward_share: float = 0.5,
    foreign_share: float = 0.0,
) -> tuple[np.ndarray, np.ndarray]:
    """Both mates of each fragment as ASCII codes, (fragments, read_length), in random order.

    Fragments of 160 +- 20 nt start uniformly along the mRNAs. The first mate is on the mRNA's strand in
    `forward_share` of them, and `foreign_share` of them come from no mRNA.
    """
    sequences = [mrnas[name] for name in tpm.index]
    bases = np.searchsorted(BASES, np.frombuffer("".join(sequences).encode(), np.uint8))
    lengths = np.array([len(sequence) for sequence in sequences])
    weights = tpm.to_numpy() * np.maximum(lengths - 160, 1)
    source = rng.choice(len(lengths), fragments, p=weights / weights.sum())
    size = np.clip(rng.normal(160, 20, fragments).astype(int), read_length, lengths[source])
    start = (np.cumsum(lengths) - lengths)[source] + rng.integers(lengths[source] - size + 1)
    along = np.arange(read_length)
    # With the bases in the order ACGT, 3 - base is the complement.
    mates = np.stack([bases[start[:, None] + along], 3 - bases[(start + size - 1)[:, None] - along]])
    mates = np.where((rng.random(fragments) < forward_share)[:, None], mates, mates[::-1])
    wrong = (rng.random(mates.shape) < ERROR_RATE) | (rng.random(fragments) < foreign_share)[:, None]
    mates[wrong] = rng.integers(4, size=wrong.sum())
    return BASES[mates[0]], BASES[mates[1]]


def write_fastq(reads: np.ndarray, path: str | Path) -> None:
    quality = b"I" * reads.shape[1]
    records = (
        b"@read%d\n%s\n+\n%s\n" % (number, read.tobytes(), quality) for number, read in enumerate(reads, 1)
    )
    with xopen(path, "wb", threads=0) as stream:
        stream.write(b"".join(records))
