from isofunc.formats.results import read_result
from tests.workflow.running import snakemake

NODES = {
    "airway_epithelium": 9766,
    "airway_muscle": 2181,
    "body_map": 13142,
    "colon": 10955,
    "ipsc": 1219,
    "lymphoblastoid": 2686,
    "macrophage": 9685,
}


def test_the_human_studies_give_the_known_networks(tmp_path, data):
    config = {
        "name": "human",
        "matrices": [{"study": name, "path": str(data / f"human/studies/{name}.tsv.gz")} for name in NODES],
        "reference": {"transcripts": str(data / "human/transcripts_ccds.tsv.gz")},
    }
    snakemake(tmp_path, config, "networks", "results/human/networks/ipsc.edges.tsv.gz")
    folder = tmp_path / "results/human/networks"
    summary = read_result(folder / "summary.tsv").set_index("study")
    assert summary["nodes"].to_dict() == NODES
    assert summary["density"].between(0.25, 0.32).all()
    assert len(read_result(folder / "ipsc.edges.tsv.gz")) == summary.loc["ipsc", "edges"]
