"""Rankings that know nothing about function, and that a method has to beat."""

import numpy as np
import pandas as pd

from isofunc.bags import Bags
from isofunc.evaluation.folds import Folds
from isofunc.evaluation.metrics import measure
from isofunc.ontology.labels import Labels


def measure_baselines(bags: Bags, expression: np.ndarray, labels: Labels, folds: Folds) -> pd.DataFrame:
    """Fewest isoforms first, which exposes the `siblings` protocol's confound, and most expressed first."""
    rankings = {"isoform_count": -bags.sizes[bags.gene_of], "mean_expression": expression}
    tables = [
        measure(scores[None], bags, labels, folds).assign(method=name) for name, scores in rankings.items()
    ]
    return pd.concat(tables, ignore_index=True)
