"""All methods' blocks and the baselines, gathered into the tables of accuracy."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from isofunc.evaluation.plan import skip_reasons
from isofunc.evaluation.summaries import over_repeats, over_terms, summary, term_accuracy


def accuracy_tables(
    blocks: Sequence[str], baselines: Sequence[str], terms: pd.DataFrame, methods: Sequence[str], split: str
) -> dict[str, pd.DataFrame]:
    """Blocks are `<method>/<split>.<repeat>/<block>`, and baselines `<split>.<repeat>.parquet`."""
    parts = [_of_round(Path(path), Path(path).stem) for path in baselines]
    parts += [
        _of_round(block / "metrics.parquet", block.parent.name).assign(method=block.parents[1].name)
        for block in map(Path, blocks)
    ]
    metrics, terms = pd.concat(parts, ignore_index=True), terms[terms["selected"]]
    reasons = pd.concat(
        pd.DataFrame({"method": method, "term": terms["term"], "reason": skip_reasons(terms, method)})
        for method in methods
    )
    modelled = reasons[reasons["reason"] == ""].groupby("method", sort=False)["term"]
    return {
        "metrics": over_repeats(metrics),
        "summary": summary(metrics),
        "repeats": over_terms(metrics),
        "terms": pd.concat(term_accuracy(metrics, own, str(method), split) for method, own in modelled),
        "skipped": reasons[reasons["reason"] != ""],
    }


def _of_round(path: Path, name: str) -> pd.DataFrame:
    split, repeat = name.split(".")
    return pd.read_parquet(path).assign(split=split, repeat=int(repeat))
