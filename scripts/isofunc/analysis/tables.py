"""All the analyses of one method's calls."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from isofunc.analysis.annotated import Annotated
from isofunc.analysis.calls import Calls
from isofunc.analysis.case_study import case_genes, case_study
from isofunc.analysis.divergence import divergence, divergence_summary
from isofunc.analysis.inheritance import inheritance_rates
from isofunc.analysis.opposed import opposed_terms
from isofunc.analysis.ranking import differing_genes
from isofunc.analysis.switches import switch_effects
from isofunc.analysis.tissues import tissue_diversity, tissue_test


@dataclass(frozen=True)
class Questions:
    """What is the same for all methods."""

    annotated: Annotated
    aliases: pd.DataFrame
    specificity: pd.DataFrame
    switches: pd.DataFrame
    settings: Mapping[str, Any]  # case_genes, case_terms and opposed_terms of the `analysis` config


def analyse(calls: Calls, scores_path: str, questions: Questions) -> dict[str, pd.DataFrame]:
    """The tables by name, each with a `method` column."""
    annotated, settings = questions.annotated, questions.settings

    def current(terms: list[str]) -> list[str]:
        return [calls.ontology.resolve(term) or term for term in terms]

    genes = case_genes(settings["case_genes"], questions.aliases)
    terms = list(dict.fromkeys(current(settings["case_terms"])))
    scores = pd.read_parquet(scores_path, columns=[term for term in terms if term in calls.terms])
    divergences = divergence(calls)
    diversity = tissue_diversity(divergences, questions.specificity)
    opposed, opposed_summary = opposed_terms(calls, annotated, list(map(current, settings["opposed_terms"])))
    tables = {
        "inheritance": inheritance_rates(calls, annotated.labels),
        "divergence": divergences,
        "divergence_summary": divergence_summary(divergences),
        "differing_genes": differing_genes(calls),
        "case_study": case_study(calls, annotated, genes, terms, scores),
        "opposed_terms": opposed,
        "opposed_summary": opposed_summary,
        "tissue_diversity": diversity,
        "tissue_test": tissue_test(diversity),
    }
    for table in tables.values():
        table.insert(0, "method", calls.method)
    tables["switches"], tables["switch_summary"] = switch_effects(calls, questions.switches)
    return tables
