"""A gene's or a term's predictions, from a results folder."""

from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq

from isofunc.analysis.genes import find_genes
from isofunc.errors import InputError
from isofunc.formats.results import read_result
from isofunc.formats.termlist import typed_id
from isofunc.ontology.graph import Ontology

SHOWN = {
    "gene_id": ["method", "isoform_id", "term", "term_name"],
    "isoform_id": ["method", "term", "term_name"],
    "term": ["method", "symbol", "isoform_id"],
}
DETAILS = ["kind", "probability", "resolution", "term_auc"]
LEADING = ["fusion", "isoresolve", "imilp"]


@dataclass(frozen=True)
class Answer:
    title: str  # what was found, and why it has no calls if that is known
    calls: pd.DataFrame  # rows of predictions.tsv.gz, the most telling first
    key: str  # gene_id, isoform_id or term

    def text(self, limit: int | None = 50) -> str:
        """An aligned table of each method's first `limit` calls."""
        if self.calls.empty:
            return f"{self.title}\nNo calls."
        shown = self.calls.groupby("method").head(limit or len(self.calls))[SHOWN[self.key] + DETAILS]
        table = shown.to_string(index=False, na_rep="", float_format="{:.2f}".format, max_colwidth=60)
        count = f"{len(self.calls):,} calls" + (
            f", {len(shown):,} shown." if len(shown) < len(self.calls) else "."
        )
        return f"{self.title}\n{table}\n{count}"


def query(results: str | Path, text: str, method: str | None = None) -> Answer:
    """The calls of a gene, isoform or transcript, or of a term by its id or name."""
    results = Path(results)
    if not (results / "predictions.tsv.gz").is_file():
        raise InputError(
            f"{results}: there are no predictions here. Give the results/<name> of a finished run."
        )
    modelled = read_result(results / "evaluation/terms.tsv")
    methods = sorted(set(modelled["method"]), key=LEADING.index)
    if method and method not in methods:
        raise InputError(f"{results}: the method {method!r} was not run. Choose from {', '.join(methods)}.")
    methods = [method] if method else methods
    key, ids, title = _find(results, text.strip())
    if key == "term" and modelled[modelled["method"].isin(methods) & modelled["term"].isin(ids)].empty:
        title += " was not modelled: see go.terms, labels/dropped_terms.tsv and evaluation/skipped_terms.tsv."
    parts = [_read(results / f"calls/{name}.parquet", key, ids) for name in methods]
    return Answer(title, pd.concat([_in_order(part, key) for part in parts], ignore_index=True), key)


def _read(path: Path, key: str, ids: list[str]) -> pd.DataFrame:
    # The columns of a file without rows have no type to filter by.
    return pd.read_parquet(path, filters=[(key, "in", ids)] if pq.read_metadata(path).num_rows else None)


def _find(results: Path, text: str) -> tuple[str, list[str], str]:
    """The column of the calls that the text names, its values there, and a title."""
    isoforms = pd.read_parquet(results / "reference/isoforms.parquet")
    aliases = pd.read_parquet(results / "reference/aliases.parquet")
    if genes := find_genes(text, aliases):
        found = isoforms[isoforms["gene_id"].isin(genes)].groupby(["symbol", "gene_id"]).size()
        titles = [f"{symbol} ({gene}), isoforms: {count}".strip() for (symbol, gene), count in found.items()]
        return "gene_id", genes, "; ".join(titles)
    transcripts = pd.read_parquet(results / "reference/transcripts.parquet").query("isoform_id != ''")
    # An isoform is found as a gene is: by its own id, or by an alias, here a transcript's.
    members = transcripts.assign(gene_id=transcripts["isoform_id"]).melt(
        "gene_id", ["isoform_id", "transcript_id"], "kind", "alias"
    )
    if ids := find_genes(text, members):
        found = isoforms[isoforms["isoform_id"].isin(ids)]
        return (
            "isoform_id",
            ids,
            "; ".join(found["isoform_id"] + " of " + found["symbol"] + " " + found["gene_id"]),
        )
    ontology = Ontology.load(results / "labels/ontology.json")
    by_name = {name.lower(): term for term, name in ontology.names.items()}
    if term := ontology.resolve(typed_id(text)) or by_name.get(text.lower()):
        return "term", [term], f"{term} {ontology.names[term]}"
    terms = read_result(results / "labels/terms.tsv")["name"].tolist()
    near = get_close_matches(text.upper(), isoforms["symbol"].unique().tolist(), 3, 0.75)
    near += sorted((name for name in terms if text.lower() in name.lower()), key=len)[:5]
    hint = f"Did you mean: {'; '.join(near)}?" if near else "Give a symbol, an id, or a term's whole name."
    raise InputError(f"{results}: no gene, isoform or term is named {text!r}. {hint}")


def _in_order(calls: pd.DataFrame, key: str) -> pd.DataFrame:
    """First come a term's new candidates, or the best predicted terms that tell a gene's isoforms apart."""
    calls = calls.astype(dict.fromkeys(calls.select_dtypes("category"), "str"))
    if key == "term":
        return calls.sort_values(["probability", "score"], ascending=False)
    marked = calls.assign(resolved=calls["resolution"] == "resolved")
    order = ["resolved", "term_auc", "term", "isoform_id"]
    return marked.sort_values(order, ascending=[False, False, True, True]).drop(columns="resolved")
