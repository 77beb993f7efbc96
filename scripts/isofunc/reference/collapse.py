"""From transcripts to isoforms: the transcripts of a gene that encode one protein are one isoform."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from isofunc.errors import InputError
from isofunc.reference.ids import unversioned
from isofunc.reference.records import Record


@dataclass(frozen=True)
class Reference:
    """The tables that docs/references.md describes."""

    isoforms: pd.DataFrame  # isoform_id, gene_id, symbol, transcripts; sorted by gene, then isoform
    transcripts: pd.DataFrame  # transcript_id, isoform_id ("" if it is no isoform), gene_id
    aliases: pd.DataFrame  # gene_id, alias, kind
    proteins: pd.DataFrame  # isoform_id, sequence
    sequences: pd.DataFrame  # transcript_id, isoform_id, mrna, cds
    shared_proteins: pd.DataFrame  # group, isoform_id, gene_id, symbol, same_cds
    summary: pd.DataFrame  # step, count


def collapse(records: Sequence[Record]) -> Reference:
    """Make isoforms of the transcripts that are not excluded."""
    everything = sorted(records)
    coding = [record for record in everything if not record.excluded]
    members = _members(coding)
    symbols = _symbols(coding)
    isoform_of = {record.transcript_id: name for name, group in members.items() for record in group}
    # A user's isoform may hold several proteins. The longest stands for it.
    leads = {name: max(group, key=lambda record: len(record.protein)) for name, group in members.items()}
    isoforms = _table(
        [
            (name, group[0].gene_id, symbols[group[0].gene_id], ",".join(r.transcript_id for r in group))
            for name, group in members.items()
        ],
        "isoform_id gene_id symbol transcripts",
    )
    proteins = _table([(name, r.protein) for name, r in leads.items() if r.protein], "isoform_id sequence")
    shared = _shared_proteins(leads, symbols)
    reasons = Counter(record.excluded for record in everything if record.excluded)
    steps = {
        "transcripts read": len(everything),
        **{f"left out: {reason}": count for reason, count in reasons.most_common()},
        "transcripts kept": len(coding),
        "transcripts kept that have a sequence": sum(bool(record.mrna) for record in coding),
        "transcripts kept whose CDS is taken to be the longest ORF": sum(r.guessed for r in coding),
        "isoforms": len(isoforms),
        "isoforms with a protein sequence": len(proteins),
        "isoforms whose protein is also another gene's": len(shared),
        "genes": len(symbols),
        "genes with several isoforms": (isoforms["gene_id"].value_counts() > 1).sum(),
    }
    return Reference(
        isoforms=isoforms,
        transcripts=_table(
            [(r.transcript_id, isoform_of.get(r.transcript_id, ""), r.gene_id) for r in everything],
            "transcript_id isoform_id gene_id",
        ),
        aliases=_aliases(coding, symbols),
        proteins=proteins,
        sequences=_table(
            [
                (r.transcript_id, isoform_of.get(r.transcript_id, ""), r.mrna, r.cds)
                for r in everything
                if r.mrna
            ],
            "transcript_id isoform_id mrna cds",
        ),
        shared_proteins=shared,
        summary=pd.DataFrame({"step": list(steps), "count": list(steps.values())}),
    )


def _members(records: Sequence[Record]) -> dict[str, list[Record]]:
    """From sorted records, each isoform's transcripts, with the isoforms by gene, then id."""
    groups = defaultdict(list)
    first: dict[tuple[str, str], str] = {}
    for record in records:
        product = record.protein or record.mrna or record.cds_place or f">{record.transcript_id}"
        name = record.isoform_id or first.setdefault((record.gene_id, product), record.transcript_id)
        groups[record.gene_id, name].append(record)
    if shared := [name for name, uses in Counter(name for _, name in groups).items() if uses > 1]:
        raise InputError(
            f"reference.transcripts: the isoform_id {shared[0]!r} is also the id of a transcript "
            "of another gene. Rename it."
        )
    return {name: groups[gene, name] for gene, name in sorted(groups)}


def _symbols(records: Sequence[Record]) -> dict[str, str]:
    """Each gene's most used symbol, or its id if it has none."""
    uses = Counter(sorted((record.gene_id, record.symbol) for record in records if record.symbol))
    symbols = {record.gene_id: record.gene_id for record in records}
    return symbols | dict(pair for pair, _ in reversed(uses.most_common()))


def _aliases(records: Sequence[Record], symbols: dict[str, str]) -> pd.DataFrame:
    rows = {(gene, name, "gene_id") for gene in symbols for name in (gene, unversioned(gene))}
    for record in records:
        rows.update((record.gene_id, alias, kind) for kind, alias in record.aliases if alias)
        if record.symbol:
            current = record.symbol == symbols[record.gene_id]
            rows.add((record.gene_id, record.symbol, "symbol" if current else "synonym"))
    return _table(sorted(rows), "gene_id alias kind")


def _shared_proteins(leads: dict[str, Record], symbols: dict[str, str]) -> pd.DataFrame:
    """Isoforms of different genes with one protein. With one CDS too, reads hardly tell them apart."""
    by_protein: dict[str, dict[str, Record]] = defaultdict(dict)
    for name, record in leads.items():
        if record.protein:
            by_protein[record.protein][name] = record
    rows = []
    for group in by_protein.values():
        if len({record.gene_id for record in group.values()}) > 1:
            copies = Counter(cds for cds, _ in {(record.cds, record.gene_id) for record in group.values()})
            first = min(group)
            rows += [
                (first, name, r.gene_id, symbols[r.gene_id], copies[r.cds] > 1) for name, r in group.items()
            ]
    return pd.DataFrame(rows, columns=["group", "isoform_id", "gene_id", "symbol", "same_cds"])


def _table(rows: Sequence[tuple[str, ...]], columns: str) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=columns.split(), dtype="str")
