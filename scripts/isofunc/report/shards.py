"""The searchable data, as compressed pieces that the page inflates only when it needs them."""

import base64
import gzip
import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from isofunc.report import calls as arranged
from isofunc.report import evidence
from isofunc.report.run import ALL_GENES, ASPECTS, BASELINES, SIBLINGS, Run, display

SHARD_SIZE = 256  # genes or terms


def make_shards(run: Run, calls: Mapping[str, pd.DataFrame]) -> dict[str, str]:
    """By name: `index`, `evidence`, and the numbered `genes-0`, `terms-0` and so on."""
    means = evidence.mean_expression(run.studies)
    support = {
        "labelled": int(run.labels.labelled.sum()),
        "domains": list(evidence.domain_genes(run).items()),
        "mainIsoforms": evidence.main_isoforms(means, run),
        "profiles": evidence.expression_profiles(run.studies),
    }
    shards = {"index": pack(_index(run)), "evidence": pack(support)}
    for kind, records in {"genes": _genes(run, calls, means), "terms": _terms(run, calls)}.items():
        for number, start in enumerate(range(0, len(records), SHARD_SIZE)):
            shards[f"{kind}-{number}"] = pack(records[start : start + SHARD_SIZE])
    return shards


def pack(value: Any) -> str:
    """JSON, gzipped, in base64: which also keeps users' text out of the page's markup."""
    text = json.dumps(value, separators=(",", ":"), allow_nan=False, default=lambda array: array.tolist())
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=5, mtime=0)).decode()


def _index(run: Run) -> dict[str, Any]:
    isoforms, bags = run["reference/isoforms"], run.bags
    synonyms = defaultdict(list)
    aliases = run["reference/aliases"].query("kind != 'gene_id' and kind != 'symbol'")
    for gene, alias in zip(aliases["gene_id"].tolist(), aliases["alias"].tolist(), strict=True):
        synonyms[gene].append(alias)
    return {
        "shardSize": SHARD_SIZE,
        "methods": run.methods,
        "baselines": BASELINES,
        "names": {method: display(method) for method in run.methods + BASELINES},
        "aspects": ASPECTS,
        "studies": list(run.studies),
        "hasDomains": len(run["features/domains"]) > 0,
        "genes": {
            "id": bags.genes,
            "symbol": isoforms["symbol"].iloc[bags.starts],
            "synonyms": [synonyms[gene] for gene in bags.genes],
            "size": bags.sizes,
        },
        "isoforms": {"id": bags.isoforms, "transcripts": isoforms["transcripts"]},
        "terms": {
            "id": run.terms.index,
            "name": run.terms["name"],
            "aspect": run.terms["aspect"],
            "auc": {method: _numbers(_verdicts(run, method)["auc"], ".2f") for method in run.methods},
            "beats": {method: _verdicts(run, method)["beats_baselines"].eq(True) for method in run.methods},
        },
    }


def _genes(run: Run, calls: Mapping[str, pd.DataFrame], means: np.ndarray) -> list[dict[str, Any]]:
    bags = run.bags
    hits = run["features/domains"].drop_duplicates().sort_values(["start", "domain"])
    domains = defaultdict(list)
    for isoform, *hit in zip(
        hits["isoform_id"].tolist(),
        hits["domain"].tolist(),
        _numbers(hits["start"], ".0f"),
        _numbers(hits["end"], ".0f"),
        strict=True,
    ):
        domains[isoform].append(hit)
    lengths = run["features/proteins"].set_index("isoform_id")["sequence"].astype("str").str.len().to_dict()
    shares = _numbers(evidence.expression_shares(means, run), ".4g")
    isoforms = [
        {"levels": _numbers(levels), "share": share, "domains": domains[name], "length": lengths.get(name)}
        for name, levels, share in zip(bags.isoforms, means, shares, strict=True)
    ]
    called = {method: arranged.by_gene(table, run) for method, table in calls.items()}
    return [
        {
            "isoforms": isoforms[start : start + size],
            "labelled": run.labels.labelled[gene],
            "calls": {method: rows[gene] for method, rows in called.items()},
        }
        for gene, (start, size) in enumerate(zip(bags.starts, bags.sizes, strict=True))
    ]


def _terms(run: Run, calls: Mapping[str, pd.DataFrame]) -> list[dict[str, Any]]:
    accuracy: dict[str, dict[str, Any]] = defaultdict(lambda: defaultdict(dict))
    for test in ALL_GENES, SIBLINGS:
        for row in run.tested("metrics", test).itertuples():
            accuracy[row.term][row.protocol][row.method] = _numbers([row.auc, row.auprc], ".2f")
    skipped: dict[str, dict[str, str]] = defaultdict(dict)
    for row in run["evaluation/skipped_terms"].itertuples():
        skipped[row.term][row.method] = row.reason
    called = {method: arranged.by_term(table, run) for method, table in calls.items()}
    positive = run.labels.take(run.terms.index).positive
    return [
        {
            "genes": genes,
            "accuracy": accuracy[term],
            "skipped": skipped[term],
            "calls": {method: pages[position] for method, pages in called.items()},
        }
        for position, (term, genes) in enumerate(zip(run.terms.index, positive.tolil().rows, strict=True))
    ]


def _verdicts(run: Run, method: str) -> pd.DataFrame:
    verdicts = run["evaluation/terms"]
    return verdicts[verdicts["method"] == method].set_index("term").reindex(run.terms.index)


def _numbers(values: Any, form: str = ".3g") -> list[float | None]:
    """Rounded, with None for what is missing, as JSON has no NaN."""
    return [None if pd.isna(value) else float(format(value, form)) for value in values]
