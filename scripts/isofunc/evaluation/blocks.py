"""One job: a method on a block of terms and one partition, saved as a folder."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from isofunc.bags import Bags
from isofunc.evaluation.folds import Folds
from isofunc.evaluation.metrics import measure
from isofunc.evaluation.nested import calibration_examples, held_out_scores
from isofunc.methods.interface import Method
from isofunc.ontology.labels import Labels


@dataclass(frozen=True)
class Task:
    bags: Bags
    labels: Labels
    folds: Folds
    plan: pd.DataFrame  # this block's rows
    seed: int
    final: bool  # only the first partition leads to a final model and calls

    @classmethod
    def load(cls, paths: Mapping[str, str], block: int, seed: int, final: bool) -> "Task":
        plan = pd.read_json(paths["plan"], dtype=False)
        inputs = Bags.load(paths["isoforms"]), Labels.load(paths["labels"]), Folds.load(paths["folds"])
        return cls(*inputs, plan[plan["block"] == block], seed, final)


def fit_block(
    method: Method, task: Task, folder: str, own_cut: Callable[[Labels, np.ndarray], np.ndarray] | None = None
) -> None:
    """`own_cut` is a method's published rule for de novo calls, to be used in place of the probability."""
    bags, folds, plan, out = task.bags, task.folds, task.plan, Path(folder)
    out.mkdir(parents=True, exist_ok=True)
    reported = task.labels.take(plan["term"][plan["reported"]])
    modelled = task.labels.take(plan["term"]) if task.final else reported
    if not len(modelled.terms):
        measure(np.empty((0, 0)), bags, reported, folds).to_parquet(out / "metrics.parquet")
        return
    tuning = method.tune(modelled, folds)
    held_out = held_out_scores(method, tuning.settings, bags, reported, folds)
    measure(held_out, bags, reported, folds).to_parquet(out / "metrics.parquet")
    if not task.final:
        return

    plan.to_parquet(out / "plan.parquet")
    tuning.table[tuning.table["term"].isin(reported.terms)].to_parquet(out / "tuning.parquet")
    sampled = task.labels.take(plan["term"][plan["calibrates"]])
    theirs = held_out[reported.terms.get_indexer(sampled.terms)]
    examples = calibration_examples(method, tuning.settings, theirs, bags, sampled, folds, task.seed)
    examples["weight"] *= examples["term"].map(plan.set_index("term")["stands_for"])
    examples.to_parquet(out / "examples.parquet")
    final = method.score(modelled, tuning.settings[-1], np.ones(len(bags.genes), bool))
    np.save(out / "final.npy", final)
    final = final[plan["reported"].to_numpy()]
    if not len(final):
        return
    # No gene's own label shapes these scores: unlabelled genes have none to leak into the final model.
    np.copyto(held_out, final, where=~reported.labelled[bags.gene_of])
    np.save(out / "held_out.npy", held_out)
    annotated = reported.positive.toarray()[:, bags.gene_of]
    np.save(out / "carriers.npy", np.where(annotated, method.inherits(final), method.inherits(held_out)))
    if own_cut:
        np.save(out / "own_cut.npy", own_cut(reported, final))


@dataclass(frozen=True)
class Scored:
    """Some reported terms of a finished block. Arrays are (terms, isoforms)."""

    terms: pd.Index
    final: np.ndarray
    held_out: np.ndarray
    carriers: np.ndarray  # the isoforms that would have the term if their gene had it
    own_cut: np.ndarray | None


def read_scored(folders: Sequence[str], size: int = 200) -> Iterator[Scored]:
    """All reported terms, a few at a time to bound memory."""
    for folder in map(Path, folders):
        plan = pd.read_parquet(folder / "plan.parquet")
        rows = np.flatnonzero(plan["reported"])
        arrays = {path.stem: np.load(path, mmap_mode="r") for path in folder.glob("*.npy")}
        for start in range(0, len(rows), size):
            part = slice(start, start + size)
            yield Scored(
                pd.Index(plan["term"].iloc[rows[part]]),
                arrays["final"][rows[part]],
                np.array(arrays["held_out"][part]),
                np.array(arrays["carriers"][part]),
                np.array(arrays["own_cut"][part]) if "own_cut" in arrays else None,
            )


def final_scores(folders: Sequence[str]) -> dict[str, np.ndarray]:
    """Each modelled term's final scores, reported or not, mapped from disk."""
    return {
        term: scores
        for folder in map(Path, folders)
        for term, scores in zip(
            pd.read_parquet(folder / "plan.parquet")["term"],
            np.load(folder / "final.npy", mmap_mode="r"),
            strict=True,
        )
    }


def gather(folders: Sequence[str], table: str) -> pd.DataFrame:
    """One of the blocks' tables, joined."""
    parts = [pd.read_parquet(Path(folder) / f"{table}.parquet") for folder in folders]
    return pd.concat([part for part in parts if len(part)] or parts, ignore_index=True)


def write_scores(folders: Sequence[str], bags: Bags, path: str) -> None:
    """The final model's scores: one row per isoform, one float32 column per reported term."""
    plan, scores = gather(folders, "plan"), final_scores(folders)
    ids = {"isoform_id": bags.isoforms.tolist(), "gene_id": bags.genes[bags.gene_of].tolist()}
    table = pa.table(ids | {term: scores[term] for term in plan["term"][plan["reported"]]})
    pq.write_table(table, path, use_dictionary=False, write_statistics=False)
