"""Accuracy and CPU time of each quantifier, with whole mRNAs and with coding sequences as the reference.

Reads are simulated from whole mRNAs: invented ones with long UTRs, or those of a GENCODE or Ensembl FASTA.

    python benchmarks/quantifiers.py [--fasta transcripts.fa] [--fragments 100000]
"""

import argparse
import os
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from isofunc.config import defaults
from isofunc.example.genbank import genbank
from isofunc.example.sequencing import sequence, write_fastq
from isofunc.example.transcriptome import transcriptome
from isofunc.reads.estimate import Protocol
from isofunc.reads.quantify import QUANTIFIERS, build_index, quantify
from isofunc.reference.build import build_reference
from isofunc.reference.targets import targets


def cpu_seconds() -> float:
    return sum(os.times()[:4])


def transcripts(fasta: str | None, rng: np.random.Generator, folder: Path) -> pd.DataFrame:
    if fasta:
        return build_reference(defaults("reference", fasta=[fasta]), 1).sequences
    (folder / "invented.gbff").write_text(genbank(transcriptome(rng, 300, utr3=(200, 2000))))
    return build_reference(defaults("reference", genbank=[str(folder / "invented.gbff")]), 1).sequences


def accuracy(found: pd.Series, true: pd.Series) -> dict[str, float]:
    """Both are by isoform. The error is that of the shares, with 1 in 100,000 added to each."""
    found = found.reindex(true.index, fill_value=0)
    error = np.log2((found / found.sum() + 1e-5) / (true / true.sum() + 1e-5)).abs()
    return {"spearman": found.corr(true, method="spearman"), "median_log2_error": error.median()}


def compare(fasta: str | None, fragments: int, seed: int, folder: Path) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    table = transcripts(fasta, rng, folder)
    isoform_of = table[table["isoform_id"] != ""].set_index("transcript_id")["isoform_id"]
    # Non-coding transcripts are sequenced too, as in a real sample.
    mrnas = {name: mrna for name, mrna in targets(table, "mrna").items() if len(mrna) >= 200}
    tpm = pd.Series(np.exp2(rng.normal(0, 2, len(mrnas))), list(mrnas))
    true = tpm.groupby(isoform_of).sum()
    print(f"{len(mrnas):,} transcripts, {len(true):,} isoforms, {fragments:,} simulated pairs of 75 bases")
    run = [folder / "1.fastq.gz", folder / "2.fastq.gz"]
    for mate, path in zip(sequence(rng, mrnas, tpm, fragments, read_length=75), run, strict=True):
        write_fastq(mate, path)

    rows = []
    for quantifier, align_to in product(QUANTIFIERS, ["cds", "mrna"]):
        work, reference = folder / f"{quantifier}_{align_to}", folder / f"{align_to}.fa"
        reference.write_text(
            "".join(f">{name}\n{bases}\n" for name, bases in targets(table, align_to).items())
        )
        build_index(quantifier, reference, work / "index", 1)
        start = cpu_seconds()
        found, stats = quantify(quantifier, [run], work / "index", Protocol(), work / "scratch", 1)
        spent = cpu_seconds() - start
        by_isoform = found.set_index("transcript_id")["abundance"].groupby(isoform_of).sum()
        setting = {"quantifier": quantifier, "align_to": align_to, "aligned": stats["aligned"] / fragments}
        rows.append({**setting, **accuracy(by_isoform, true), "cpu_seconds": spent})
    return pd.DataFrame(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--fasta", help="real transcripts, in place of invented ones")
    parser.add_argument("--fragments", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        figures = compare(options.fasta, options.fragments, options.seed, Path(scratch))
    print(figures.to_string(index=False, float_format="%.3f"))
