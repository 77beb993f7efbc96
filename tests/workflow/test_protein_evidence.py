import pandas as pd

from tests.references import genbank_record, profile, protein
from tests.workflow.running import snakemake


def test_searched_and_listed_domains_are_pooled(tmp_path):
    domain = protein(1)
    long, short = protein(2) + domain, protein(2)
    (tmp_path / "rna.gbff").write_text(genbank_record("NM_1.1", 1, long) + genbank_record("NM_2.1", 1, short))
    (tmp_path / "profiles.hmm").write_bytes(profile("searched", domain))
    (tmp_path / "domains.csv").write_text("transcript_id,domain\nNM_2,listed\n")
    features = {"hmm": "profiles.hmm", "domains": "domains.csv"}
    config = {"name": "p", "reference": {"genbank": "rna.gbff"}, "features": features}
    snakemake(tmp_path, config, "results/p/features/domains.parquet")
    found = pd.read_parquet(tmp_path / "results/p/features/domains.parquet")
    assert found[["isoform_id", "domain"]].to_numpy().tolist() == [
        ["NM_1.1", "searched"],
        ["NM_2.1", "listed"],
    ]
