"""How well hidden expression values are imputed: python benchmarks/imputation.py results/<name>"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from isofunc.expression.imputation import imputed_logs, mean_log_expression
from isofunc.expression.studies import load_studies


def errors(
    studies: dict[str, pd.DataFrame], names: list[str], hidden: np.ndarray, has_siblings: np.ndarray
) -> dict[str, dict[str, float]]:
    """Hide some isoforms in the named studies at once, and give each way's root mean square error."""
    masked = studies | {name: studies[name][~hidden].reindex(studies[name].index) for name in names}
    imputed, means = imputed_logs(masked, has_siblings), mean_log_expression(masked)[hidden, None]
    found = {}
    for name in names:
        truth = np.log2(studies[name].to_numpy()[hidden] + 1)
        guesses = {"zero": 0, "the isoform's mean": means, "imputed": imputed[name][hidden]}
        found[name] = {way: np.sqrt(np.nanmean((guess - truth) ** 2)) for way, guess in guesses.items()}
    return found


def main(results: Path) -> None:
    studies = load_studies(results.glob("expression/studies/*.parquet"))
    genes = pd.read_parquet(results / "reference/isoforms.parquet")["gene_id"]
    has_siblings = genes.duplicated(keep=False).to_numpy()
    lacking = {name: table.isna().all(axis="columns").to_numpy() for name, table in studies.items()}
    partial = [name for name in studies if lacking[name].any()]
    gaps = np.any(list(lacking.values()), axis=0)
    drawn = ~gaps & (np.random.default_rng(0).random(len(genes)) < 0.1)
    trials = [
        ("a random tenth", partial, drawn),
        ("those of them with siblings", partial, drawn & has_siblings),
    ]
    trials += [("the isoforms that others lack", [name], gaps) for name in studies if name not in partial]
    rows = {
        (what, name): row
        for what, names, hidden in trials
        for name, row in errors(studies, names, hidden, has_siblings).items()
    }
    print(pd.DataFrame(rows).T.astype(float).round(2).to_string())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    main(parser.parse_args().results)
