"""What protein domains say about genes, and about the isoforms within each."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from isofunc.bags import Bags
from isofunc.methods.fusion.scaling import standard, unit_rows


@dataclass(frozen=True)
class Domains:
    present: sparse.csr_array  # (genes, domains) 1 if any isoform has the domain
    lost: sparse.csr_array  # (isoforms, domains) the share of the gene's fullest version that is missing
    layout: np.ndarray  # (genes, 3) where the domains end and start, and how many there are
    missing: np.ndarray  # (isoforms,) the share by which its domains end earlier than the gene's furthest

    @classmethod
    def of(cls, hits: pd.DataFrame, bags: Bags) -> "Domains":
        """`hits` has `isoform_id` and `domain`; `start` and `end` may be absent or empty."""
        isoform = bags.isoforms.get_indexer(hits["isoform_id"])
        domain, names = pd.factorize(hits["domain"], sort=True)
        hits = hits.reindex(columns=["start", "end"]).astype(float)
        hits = hits.assign(isoform=isoform, gene=bags.gene_of[isoform], domain=domain).drop_duplicates()
        placed = hits["start"].notna() & hits["end"].notna()
        comparable = placed.groupby([hits["gene"], hits["domain"]]).transform("all")
        hits["residues"] = (hits["end"] - hits["start"] + 1).clip(lower=1).where(comparable, 1)

        held = hits.groupby(["gene", "domain", "isoform"], as_index=False)["residues"].sum()
        kept = held["residues"] / held.groupby(["gene", "domain"])["residues"].transform("max")
        keeps = sparse.csr_array((kept, (held["isoform"], held["domain"])), (len(bags.isoforms), len(names)))
        present = (bags.members @ keeps > 0).astype(np.float32)

        genes = hits.groupby("gene")
        counts = hits.groupby(["gene", "isoform"]).size().groupby("gene").max()
        layout = pd.DataFrame({"end": genes["end"].max(), "count": counts, "start": genes["start"].min() + 9})
        layout = layout.reindex(range(len(bags.genes))).fillna({"count": 0}).to_numpy(float)
        layout = standard(np.log1p(layout)) * [1, 0.7, 0.5]

        ends = hits[placed.groupby(hits["gene"]).transform("all")].groupby("isoform")["end"].max()
        reach = ends.reindex(range(len(bags.isoforms)), fill_value=0).to_numpy() + 1
        return cls(present, present[bags.gene_of] - keeps, layout, 1 - reach / bags.best(reach)[bags.gene_of])

    def signature(self) -> sparse.csr_array:
        """(genes, 2 domains) unit rows: the gene's domains, rare ones weighing more, and their partners."""
        rarity = np.log((self.present.shape[0] + 1) / self.present.sum(axis=0))
        own = unit_rows(sparse.csr_array(self.present * rarity))
        partners = unit_rows(sparse.csr_array(own.T @ own))
        partners = partners * (partners > 0.05)  # the faint links would only make the kernel dense
        return sparse.hstack([own, unit_rows(own @ partners)], format="csr") * np.float32(0.5**0.5)

    def family_mean(self, features: np.ndarray) -> np.ndarray:
        """(genes, features) averaged over the genes that share a domain, which is steadier than one gene."""
        by_domain = (self.present.T @ features) / (self.present.sum(axis=0)[:, None] + 1)
        return unit_rows(self.present) @ by_domain
