"""A small ontology, annotations and calls to work results out by hand.

ROOT ── DEATH ── PRO ── STRONG        GROWTH is_a ROOT, and regulates DEATH
          │  └── ANTI                 STEP is part_of DEATH
          └───── STEP                 BINDING is_a ACTIVITY (MF), and is part_of GROWTH
"""

import numpy as np
import pandas as pd

from isofunc.analysis.calls import Calls
from isofunc.ontology.graph import Ontology

ROOT, DEATH, PRO, ANTI, STRONG, STEP, GROWTH, ACTIVITY, BINDING = (f"GO:000000{n}" for n in range(1, 10))
NAMES = {
    ROOT: "process",
    DEATH: "death",
    PRO: "pro-death",
    ANTI: "anti-death",
    STRONG: "strong pro-death",
    STEP: "step, first",
    GROWTH: "growth",
    ACTIVITY: "activity",
    BINDING: "binding",
}
ALT, REPLACED, GONE = "GO:0000020", "GO:0000021", "GO:0000023"
ONTOLOGY = Ontology(
    release="2020-01-01",
    names=NAMES,
    aspects={term: "MF" if term in (ACTIVITY, BINDING) else "BP" for term in NAMES},
    is_a={DEATH: [ROOT], PRO: [DEATH], ANTI: [DEATH], STRONG: [PRO], GROWTH: [ROOT], BINDING: [ACTIVITY]},
    part_of={STEP: [DEATH], BINDING: [GROWTH]},
    successors={ALT: PRO, REPLACED: ANTI, GONE: None},
    subsets={"goslim_toy": [DEATH, GROWTH]},
)


def gaf_row(symbol, term, qualifier="", evidence="IDA", id=None, synonyms="", taxon=9606):
    cells = ["DB", id or f"P_{symbol}", symbol, qualifier, term, "PMID:1", evidence, "", "P", 'a "name, 5']
    return "\t".join([*cells, synonyms, "protein", f"taxon:{taxon}", "20200101", "DB", "", ""])


def write(path, *lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def aliases(**genes):
    """`g1={"symbol": "A", "synonym": "X Y"}` as the reference's table of aliases."""
    rows = [(gene, gene, "gene_id") for gene in genes]
    rows += [(g, name, kind) for g, own in genes.items() for kind in own for name in own[kind].split()]
    return pd.DataFrame(rows, columns=["gene_id", "alias", "kind"])


def isoform_table(isoforms):
    """The isoform `a1` belongs to the gene `a`, whose symbol is `A`."""
    genes = [isoform[0] for isoform in isoforms]
    return pd.DataFrame(
        {"isoform_id": list(isoforms), "gene_id": genes, "symbol": [g.upper() for g in genes]}
    )


def make_calls(inherited, de_novo=None, terms=tuple(NAMES), auc=None, unscored=(), untrusted=()):
    """From each isoform's inherited terms, and its de novo `{term: probability}`. Adds modelled ancestors."""
    rows = {}
    for isoform, own in inherited.items():
        for term, chance in (de_novo or {}).get(isoform, {}).items():
            rows |= {(isoform, t): ("de_novo", chance) for t in ONTOLOGY.with_ancestors([term])}
        rows |= {(isoform, t): ("inherited", np.nan) for t in ONTOLOGY.with_ancestors(own)}
    table = pd.DataFrame(
        [(*cell, *call) for cell, call in rows.items() if cell[1] in terms],
        columns=["isoform_id", "term", "kind", "probability"],
    )
    accuracy = pd.DataFrame({"term": list(terms), "auc": [(auc or {}).get(term, 1.0) for term in terms]})
    accuracy["beats_baselines"] = ~accuracy["term"].isin(untrusted)
    blind = np.array([[i in unscored or (i, t) in unscored for t in terms] for i in inherited], bool)
    return Calls.from_table("imilp", table, isoform_table(inherited), ONTOLOGY, accuracy, blind)
