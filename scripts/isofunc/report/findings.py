"""The figures behind the report's opening: how far the lead method can be trusted. None where unmeasured."""

from typing import Any

import pandas as pd

from isofunc.report.run import ALL_GENES, BASELINES, SIBLINGS, Run, own_test

FEWEST_PAIRS = 200  # in a bin, for its share to mean something


def accuracy(run: Run) -> dict[str, Any] | None:
    """The lead beside the better baseline, on the same terms."""
    rows = run.tested("evaluation/summary", own_test(run.lead)).dropna(subset="auc")
    own = rows[rows["terms"] == "own"].set_index("method")
    if run.lead not in own.index:
        return None
    if own["n_terms"][run.lead] < own["n_terms"].max():  # the lead skipped terms that the baselines have
        own = rows[rows["terms"] == "shared"].set_index("method")
    if run.lead not in own.index:
        return None
    baseline = own.reindex(BASELINES)["auc"].idxmax()
    return {"lead": own.loc[run.lead], "baseline": own.loc[baseline]}


def paralog_accuracy(run: Run) -> pd.Series | None:
    protocol, subset = own_test(run.lead)
    wanted = {"method": run.lead, "protocol": protocol, "subset": subset, "split": "paralogs", "terms": "own"}
    return _row(run["evaluation/summary"], wanted)


def trusted_terms(run: Run) -> int:
    return int(run.of_lead("evaluation/terms")["beats_baselines"].sum())


def calibration(run: Run) -> dict[str, float] | None:
    """What was promised and what came true, over the bins that reach above the cut for a call."""
    bins = run.of_lead("evaluation/calibration")
    bins = bins[bins["high"] > run.config["calls"]["probability"]]
    if (pairs := bins["pairs"].sum()) < FEWEST_PAIRS:
        return None
    promised, found = bins["pairs"] @ bins[["mean_probability", "share_annotated"]] / pairs
    return {"low": bins["low"].min(), "pairs": pairs, "promised": promised, "found": found}


def right_isoform(run: Run, pairs: str) -> pd.Series | None:
    return _row(run["evaluation/isoform_ranking"], {"method": run.lead, "pairs": pairs})


def comparison(run: Run) -> pd.DataFrame:
    """Each method and baseline on its own terms; the columns are (protocol, figure)."""
    tests = {
        test[0]: run.tested("evaluation/summary", test).query("terms == 'own'").set_index("method")
        for test in (ALL_GENES, SIBLINGS)
    }
    return pd.concat(tests, axis=1).reindex(run.methods + BASELINES)


def fusion_evidence(run: Run) -> list[str]:
    model = run.config["features"]["esm"]["model"]
    used = {
        "expression": True,
        "protein domains": len(run["features/domains"]),
        "protein sequences": len(run["features/proteins"]),
        "isoform-level labels": run.config["fusion"]["isoform_labels"],
        f"ESM-2 embeddings ({model})": model,
    }
    return [name for name, present in used.items() if present]


def _row(table: pd.DataFrame, wanted: dict[str, str]) -> pd.Series | None:
    rows = table[table[list(wanted)].eq(list(wanted.values())).all(axis=1)]
    return None if rows.empty else rows.iloc[0]
