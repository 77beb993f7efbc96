"""What is true of the invented isoforms, and the part of it that the annotation files tell."""

import numpy as np
import pandas as pd

from isofunc.example.settings import OPPOSED_GENES
from isofunc.example.terms import ASPECTS, PROGRAMMES, go_id
from isofunc.example.transcriptome import Isoform

RELATIONS = {"P": "involved_in", "F": "enables", "C": "located_in"}


def truth(rng: np.random.Generator, isoforms: list[Isoform]) -> pd.DataFrame:
    """A row per planted function, with the evidence code that the GAF gives it, or "withheld"."""
    table = pd.DataFrame(
        [
            (isoform.id, isoform.gene_id, isoform.symbol, go_id(term), ASPECTS[term // 100])
            for isoform in isoforms
            if isoform.programme is not None
            for term in PROGRAMMES[isoform.programme]
        ],
        columns=["isoform_id", "gene_id", "symbol", "term", "aspect"],
    )
    pair, gene = table.groupby(["gene_id", "term"]).ngroup(), table.groupby("gene_id").ngroup()
    evidence = rng.choice(["IDA", "IMP", "IEA", "withheld"], len(table), p=[0.6, 0.3, 0.05, 0.05])[pair]
    evidence[(rng.random(len(table)) < 0.07)[gene]] = "withheld"
    evidence[table["symbol"].isin(OPPOSED_GENES)] = "IDA"
    return table.assign(evidence=evidence)


def gaf(rng: np.random.Generator, planted: pd.DataFrame) -> str:
    """The functions that are not withheld, and false ones under IEA or NOT, which must not become labels."""
    told = planted[planted["evidence"] != "withheld"].assign(negation="")
    false = told.sample(frac=0.06, random_state=rng)
    false[["term", "aspect"]] = told[["term", "aspect"]].sample(len(false), random_state=rng).to_numpy()
    false = false[~(false["gene_id"] + false["term"]).isin(planted["gene_id"] + planted["term"])]
    rows = pd.concat(
        [told, false[::2].assign(evidence="IEA"), false[1::2].assign(evidence="IDA", negation="NOT|")]
    )
    lines = ["!gaf-version: 2.2", "!generated-by: isofunc", "!These annotations are simulated."]
    for row in rows.drop_duplicates(["gene_id", "term"]).sort_values(["gene_id", "term"]).to_dict("records"):
        cells = [
            "DEMO",
            row["gene_id"],
            row["symbol"],
            row["negation"] + RELATIONS[row["aspect"]],
            row["term"],
        ]
        cells += ["DEMO_REF:1", row["evidence"], "", row["aspect"], "simulated gene", "", "protein"]
        lines.append("\t".join([*cells, "taxon:32630", "20000101", "isofunc", "", ""]))
    return "\n".join([*lines, ""])


def isoform_annotations(
    rng: np.random.Generator, isoforms: list[Isoform], planted: pd.DataFrame
) -> pd.DataFrame:
    """The annotated process of each carrier that has siblings, and a NOT for a quarter of those."""
    members = pd.DataFrame([(i.id, i.gene_id) for i in isoforms], columns=["transcript_id", "gene_id"])
    known = planted[(planted["aspect"] == "P") & planted["evidence"].isin(["IDA", "IMP"])]
    rows = known.merge(members[members.duplicated("gene_id", keep=False)], on="gene_id")
    carries = rows["transcript_id"] == rows["isoform_id"]
    rows = rows.assign(has_function=carries.astype(int))[carries | (rng.random(len(rows)) < 0.25)]
    return rows[["transcript_id", "term", "has_function"]]


def domains(isoforms: list[Isoform]) -> pd.DataFrame:
    rows = [(name, *domain) for isoform in isoforms for name in isoform.utrs for domain in isoform.domains]
    return pd.DataFrame(rows, columns=["transcript_id", "domain", "start", "end"])


def paralogs(isoforms: list[Isoform]) -> pd.DataFrame:
    rows = sorted({(isoform.gene_id, f"family{isoform.family + 1:03}") for isoform in isoforms})
    table = pd.DataFrame(rows, columns=["gene_id", "group"])
    return table[table.duplicated("group", keep=False)]


def switches(isoforms: list[Isoform]) -> pd.DataFrame:
    """From one of the opposed functions to the other."""
    ids = [isoform.id for isoform in isoforms if isoform.symbol in OPPOSED_GENES]
    return pd.DataFrame({"from_isoform": ids[::2], "to_isoform": ids[1::2]})
