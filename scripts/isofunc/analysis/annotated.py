"""What the annotations say of any term, and why a method did not model it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from isofunc.analysis.calls import Calls
from isofunc.ontology.labels import Labels


@dataclass(frozen=True)
class Annotated:
    labels: Labels
    dropped: pd.DataFrame  # term, reason: `labels/dropped_terms.tsv`
    skipped: pd.DataFrame  # method, term, reason: `evaluation/skipped_terms.tsv`

    def genes(self, term: str) -> np.ndarray:
        """(genes,) true if the gene has the term, be it modelled or not."""
        return self.labels.related[np.flatnonzero(self.labels.related_terms == term)].sum(axis=0) > 0

    def why_not_modelled(self, term: str, calls: Calls) -> str:
        """Empty for a term that the method modelled."""
        if term in calls.terms:
            return ""
        if term not in calls.ontology.names:
            return f"{term} is {calls.ontology.why_unresolved(term)}"
        listed = pd.concat([self.dropped, self.skipped[self.skipped["method"] == calls.method]])
        other = "it is not among go.terms" if term in self.labels.related_terms else "no gene has it"
        reason = next(iter(listed["reason"][listed["term"] == term]), other)
        return f"{term} was not modelled ({reason})"
