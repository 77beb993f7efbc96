"""Simulated inputs of a given size. They serve for timing, and say nothing of accuracy."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv
from scipy import sparse

from isofunc.bags import Bags

FACTORS = 30  # hidden programmes that drive both expression and annotation
SIBLINGS = 12  # gives iMILP about 800 negative genes a term, as the human ontology does
LARGEST_TERM = 1000
ROOT = "GO:0008150"


@dataclass(frozen=True)
class Shape:
    genes: int
    isoforms: int
    single: int  # genes with one isoform
    studies: int
    samples: int  # in each study
    nodes: int  # isoforms that a study expresses well enough for its network
    terms: int
    smallest_term: int = 10

    def scaled(self, share: float) -> "Shape":
        sizes = {
            name: round(getattr(self, name) * share) for name in ("genes", "isoforms", "single", "nodes")
        }
        counts = {"studies": (self.studies, 2), "samples": (self.samples, 8), "terms": (self.terms, 40)}
        sizes |= {name: max(round(full * share), min(full, least)) for name, (full, least) in counts.items()}
        return replace(self, **sizes)


class Genome:
    def __init__(self, shape: Shape) -> None:
        self.shape, self.rng = shape, np.random.default_rng(0)
        multi = np.arange(shape.single, shape.genes)
        extra = self.rng.choice(multi, shape.isoforms - shape.genes - len(multi))
        gene_of = np.concatenate([np.arange(shape.genes), multi, extra])
        gene_of = np.sort(self.rng.permutation(shape.genes)[gene_of])
        isoforms = [f"T{number:07}" for number in range(shape.isoforms)]
        self.table = pd.DataFrame({"isoform_id": isoforms, "gene_id": [f"G{gene:07}" for gene in gene_of]})
        self.bags = Bags.from_table(self.table)
        self.loadings = self.rng.normal(size=(shape.isoforms, FACTORS))
        self.level = self.rng.normal(size=shape.isoforms)
        self.terms = [f"GO:1{number:06}" for number in range(shape.terms)]

    def expression(self) -> np.ndarray:
        """(isoforms, samples) FPKM of a new study, which shows a few of the programmes strongly."""
        rng, shape = self.rng, self.shape
        strength = rng.exponential(size=(FACTORS, 1)) ** 2
        logs = self.loadings @ (
            rng.normal(size=(FACTORS, shape.samples)) * strength / np.linalg.norm(strength)
        )
        logs += rng.normal(size=logs.shape)
        logs = (logs - logs.mean(axis=1, keepdims=True)) / logs.std(axis=1, keepdims=True)
        rank = np.argsort(np.argsort(-self.level - rng.normal(0, 0.5, shape.isoforms)))
        return np.exp2(logs + np.where(rank < shape.nodes, 5, -2)[:, None])

    def positive(self) -> sparse.csr_array:
        """(terms, genes). Sizes follow a power law, as human terms do, and any run of terms spans them."""
        shape = self.shape
        low, high = shape.smallest_term**-0.5, min(LARGEST_TERM, shape.genes / 10) ** -0.5
        evenly = np.arange(1, shape.terms + 1) * (5**0.5 - 1) / 2 % 1
        sizes = np.round((low + evenly * (high - low)) ** -2).astype(int)
        leaning = self.loadings[self.bags.starts].T
        noisy = (leaning[term % FACTORS] + self.rng.gumbel(size=shape.genes) for term in range(shape.terms))
        genes = [np.argpartition(-fit, size)[:size].copy() for fit, size in zip(noisy, sizes, strict=True)]
        places = np.arange(shape.terms).repeat(sizes), np.concatenate(genes)
        return sparse.csr_array((np.ones(sizes.sum(), bool), places), shape=(shape.terms, shape.genes))

    def write(self, folder: Path) -> dict[str, Any]:
        """Write the inputs, and give their config."""
        folder.mkdir(parents=True, exist_ok=True)
        ids = self.bags.isoforms.to_numpy()
        matrices = [
            {"study": f"study{study}", "path": write_table(folder / f"study{study}.tsv", self.matrix())}
            for study in range(self.shape.studies)
        ]
        table = {"transcript_id": ids, "gene_id": self.table["gene_id"], "symbol": self.table["gene_id"]}
        rows = np.sort(self.rng.integers(len(ids), size=2 * len(ids)))
        families = (6000 * self.rng.random(len(rows)) ** 3).astype(int)
        domains = {"transcript_id": ids[rows], "domain": [f"PF{family:05}" for family in families]}
        (folder / "go.obo").write_text(self.ontology())
        (folder / "go.gaf").write_text(self.annotations())
        return {
            "name": "simulated",
            "matrices": matrices,
            "reference": {"transcripts": write_table(folder / "transcripts.tsv", table)},
            "features": {"domains": write_table(folder / "domains.tsv", domains)},
            "go": {
                "ontology": str(folder / "go.obo"),
                "annotations": str(folder / "go.gaf"),
                "terms": self.terms,
            },
        }

    def matrix(self) -> dict[str, np.ndarray]:
        columns = {f"s{sample}": values for sample, values in enumerate(self.expression().T.round(3))}
        return {"transcript_id": self.bags.isoforms.to_numpy(), **columns}

    def ontology(self) -> str:
        parents = {term: f"GO:2{number // SIBLINGS:06}" for number, term in enumerate(self.terms)}
        parents |= dict.fromkeys([*parents.values(), "GO:3000000"], ROOT)
        stanzas = [
            f"[Term]\nid: {term}\nname: simulated {term}\nnamespace: biological_process\n"
            + (f"is_a: {parents[term]}\n" if term != ROOT else "")
            for term in [ROOT, *parents]
        ]
        return "\n".join(["format-version: 1.2\ndata-version: simulated\n", *stanzas])

    def annotations(self) -> str:
        """One more term holds every gene, so that all are annotated."""
        genes, (rows, columns) = self.bags.genes.tolist(), self.positive().nonzero()
        pairs = [(genes[column], self.terms[row]) for row, column in zip(rows, columns, strict=True)]
        return "!gaf-version: 2.1\n" + "".join(
            f"SIM\t{gene}\t{gene}\t\t{term}\tSIM:1\tIDA\t\tP\t\t\tprotein\ttaxon:32630\t20000101\tSIM\t\t\n"
            for gene, term in [*pairs, *((gene, "GO:3000000") for gene in genes)]
        )


def write_table(path: Path, columns: dict[str, Any]) -> str:
    options = csv.WriteOptions(delimiter="\t", quoting_style="none", quoting_header="none")
    csv.write_csv(pa.table(columns), path, options)
    return str(path)
