"""Time the reading of a simulated RefSeq release, through Snakemake.

The mix of records and their sizes are a guess at a human release: curated records carry a long
bibliography and a feature per exon and site, and predicted ones little but their sequence.
"""

import argparse
import subprocess
import textwrap
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from xopen import xopen

from isofunc.reference.coding import STOPS, protein_of

CHECKOUT = Path(__file__).parents[1]
PART = 10_000  # records a file
KINDS = ["NM"] * 7 + ["NR"] * 2 + ["XM"] * 7 + ["XR"] * 3  # of one gene's worth of records, in turn
CODONS = [a + b + c for a in "ACGT" for b in "ACGT" for c in "ACGT" if a + b + c not in STOPS]
INDENT = "\n" + " " * 21
PAPER = "REFERENCE   1\n" + "".join(
    f"  {key:<10}{'A line of a simulated bibliography. ' * 2}\n"
    for key in ["AUTHORS", "", "", "", "TITLE", "", "JOURNAL", "REMARK", "", ""]
)


def record(number: int, rng: np.random.Generator) -> str:
    kind, gene = KINDS[number % len(KINDS)], number // 4 + 1
    cds = "ATG" + "".join(CODONS[code] for code in rng.integers(61, size=rng.integers(100, 1200))) + "TAA"
    mrna = ("C" * 250 + cds + rng.choice(list(b"ACGT"), 1800).astype("u1").tobytes().decode()).lower()
    tags = (
        f'{INDENT}/gene="SIM{gene}"{INDENT}/gene_synonym="A{gene}; B{gene}"{INDENT}/db_xref="GeneID:{gene}"'
    )
    features = [f"     gene            1..{len(mrna)}{tags}"]
    if kind.endswith("M"):
        translation = INDENT.join(textwrap.wrap(f'/translation="{protein_of(cds)}"', 58))
        features.append(f"     CDS             251..{250 + len(cds)}{tags}{INDENT}{translation}")
    curated = kind.startswith("N")
    features += [f'     misc_feature    1..9{tags}{INDENT}/note="a simulated exon or site"'] * 30 * curated
    tens = [mrna[start : start + 10] for start in range(0, len(mrna), 10)]
    return "\n".join(
        [
            f"LOCUS       {kind}_{number:09} {len(mrna):>15} bp    mRNA    linear   PRI 01-JAN-2020",
            f"VERSION     {kind}_{number:09}.1",
            f"{PAPER * 10 * curated}FEATURES             Location/Qualifiers",
            *features,
            "ORIGIN",
            *(f"{10 * at + 1:>9} {' '.join(tens[at : at + 6])}" for at in range(0, len(tens), 6)),
            "//\n",
        ]
    )


def simulate_release(folder: Path, records: int) -> list[Path]:
    """The parts of a release. Those that are already there are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for start in range(0, records, PART):
        numbers, rng = range(start, min(start + PART, records)), np.random.default_rng(start)
        paths.append(folder / f"simulated.{numbers.start}-{numbers.stop}.rna.gbff.gz")
        if not paths[-1].exists():
            with xopen(folder / "partial.gz", "wt", threads=0) as stream:
                stream.writelines(record(number, rng) for number in numbers)
            (folder / "partial.gz").rename(paths[-1])
    return paths


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=lambda text: Path(text).resolve())
    parser.add_argument("--records", type=int, default=190_000)
    parser.add_argument("--cores", default="2")
    arguments = parser.parse_args()
    folder = arguments.folder
    parts = simulate_release(folder, arguments.records)
    config = folder / "config.yaml"
    config.write_text(yaml.safe_dump({"name": "refseq", "reference": {"genbank": list(map(str, parts))}}))
    places = ["--snakefile", CHECKOUT / "Snakefile", "--directory", folder, "--configfile", config]
    run = ["snakemake", "results/refseq/isoforms.tsv", "--force", "--cores", arguments.cores, *places]
    subprocess.run(run, check=True)
    measured = pd.read_csv(folder / "results/refseq/benchmarks/reference.tsv", sep="\t").iloc[0]
    print(
        f"{arguments.records:,} simulated records: {measured['s']:.0f} s, "
        f"{measured['cpu_time']:.0f} CPU s, {measured['max_rss']:,.0f} MB"
    )


if __name__ == "__main__":
    main()
