"""Which terms each method models, and in which blocks."""

import numpy as np
import pandas as pd

from isofunc.errors import InputError
from isofunc.sampling import term_order

# Calibration pools terms, so a sample is enough; it costs 10 more fits for each term in it.
CALIBRATION_TERMS = 600


def plan_terms(terms: pd.DataFrame, method: str, block_size: int | None, seed: int) -> pd.DataFrame:
    """From the labels' term table: `term`, `block`, `reported` and `calibrates`.

    A term that is not reported is there only to be tested against curated isoforms.
    """
    skipped = terms["selected"] & (skip_reasons(terms, method) != "")
    plan = pd.DataFrame({"term": terms["term"], "reported": terms["selected"]})[~skipped]
    reported = plan["term"][plan["reported"]]
    if reported.empty:
        raise InputError(
            f"{method} skips every selected term ({skip_reasons(terms, method)[skipped].iloc[0]}). "
            f"Choose other terms under go.terms, or take {method} out of methods."
        )
    plan["calibrates"] = plan["term"].isin(reported.iloc[term_order(reported, seed)[:CALIBRATION_TERMS]])
    blocks = -(-len(plan) // (block_size or len(plan)))
    return plan.assign(block=np.arange(len(plan)) * blocks // len(plan))


def skip_reasons(terms: pd.DataFrame, method: str) -> pd.Series:
    """Why a method skips each term, or ""."""
    return terms.get(f"{method}_skip", pd.Series("", terms.index)).fillna("")
