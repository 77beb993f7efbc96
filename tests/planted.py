"""A small simulated genome in which known isoforms carry known functions."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from isofunc.bags import Bags
from isofunc.ontology.labels import Labels


@dataclass
class Planted:
    bags: Bags
    studies: dict
    labels: Labels
    carries: np.ndarray  # (terms, isoforms)

    @property
    def isoforms(self):
        return pd.DataFrame({"isoform_id": self.bags.isoforms, "gene_id": self.bags.genes[self.bags.gene_of]})

    @property
    def domains(self):
        """Each carrier has one of its term's two domains."""
        terms, isoforms = np.nonzero(self.carries)
        names = [f"PF{term}{isoform % 2}" for term, isoform in zip(terms, isoforms, strict=True)]
        return pd.DataFrame({"isoform_id": self.bags.isoforms[isoforms], "domain": names})


def labels_of(positive, labelled):
    """Labels in which all terms are siblings."""
    terms = pd.Index([f"GO:{number:07}" for number in range(1, len(positive) + 1)])
    positive = positive & labelled
    negative = positive.any(axis=0) & ~positive
    matrix = sparse.csr_array(positive)
    return Labels(terms, matrix, sparse.csr_array(negative), labelled, terms, matrix)


def plant(genes=300, terms=6, studies=3, samples=10, seed=0):
    """One isoform of each gene follows its term's expression profile; the others follow none."""
    rng = np.random.default_rng(seed)
    gene_of = np.repeat(np.arange(genes), rng.choice([1, 1, 2, 3], genes))
    table = pd.DataFrame(
        {"isoform_id": [f"i{i:06}" for i in range(len(gene_of))], "gene_id": [f"g{g:06}" for g in gene_of]}
    )
    bags = Bags.from_table(table)
    term_of, carrier = rng.integers(terms, size=genes), bags.starts + rng.integers(bags.sizes)
    carries = np.zeros((terms, len(gene_of)), bool)
    carries[term_of, carrier] = True
    tables = {}
    for study in range(studies):
        profiles = rng.normal(size=(len(gene_of), samples))
        profiles[carrier] = rng.normal(size=(terms, samples))[term_of] + 0.5 * profiles[carrier]
        values = np.exp2(rng.normal(5, 0.5, (len(gene_of), 1)) + profiles).astype(np.float32)
        tables[f"study{study}"] = pd.DataFrame(values, bags.isoforms, [f"s{s}" for s in range(samples)])
    return Planted(bags, tables, labels_of(bags.best(carries), rng.random(genes) < 0.9), carries)
