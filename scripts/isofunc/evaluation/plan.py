"""Which terms each method models, and in which blocks."""

import numpy as np
import pandas as pd

from isofunc.errors import InputError
from isofunc.sampling import term_order

# Calibration pools terms, and costs 10 more fits for each. High probabilities come mostly from the largest
# terms, so those are all used, and the rest are sampled.
LARGEST_TERMS, SAMPLED_TERMS = 700, 500


def plan_terms(terms: pd.DataFrame, method: str, block_size: int | None, seed: int) -> pd.DataFrame:
    """From the labels' term table: `term`, `block`, `reported`, `calibrates` and `stands_for`.

    A term that is not reported is there only to be tested against curated isoforms.
    One that calibrates `stands_for` so many terms.
    """
    skipped = terms["selected"] & (skip_reasons(terms, method) != "")
    plan = pd.DataFrame({"term": terms["term"], "reported": terms["selected"]})[~skipped]
    reported = plan["term"][plan["reported"]]
    if reported.empty:
        raise InputError(
            f"{method} skips every selected term ({skip_reasons(terms, method)[skipped].iloc[0]}). "
            f"Choose other terms under go.terms, or take {method} out of methods."
        )
    largest = reported[terms["n_genes"][reported.index].nlargest(LARGEST_TERMS).index]
    others = reported.drop(largest.index)
    plan["calibrates"] = plan["term"].isin([*largest, *others.iloc[term_order(others, seed)[:SAMPLED_TERMS]]])
    plan["stands_for"] = np.where(plan["term"].isin(largest), 1, max(len(others) / SAMPLED_TERMS, 1))
    blocks = -(-len(plan) // (block_size or len(plan)))
    return plan.assign(block=np.arange(len(plan)) * blocks // len(plan))


def skip_reasons(terms: pd.DataFrame, method: str) -> pd.Series:
    """Why a method skips each term, or ""."""
    return terms.get(f"{method}_skip", pd.Series("", terms.index)).fillna("")
