from isofunc.example.simulation import matrix_example
from isofunc.formats.results import read_result
from isofunc.ontology.labels import Labels
from tests.workflow.running import snakemake


def test_other_terms_do_not_read_the_annotations_again(tmp_path):
    example = matrix_example(tmp_path / "inputs")
    config = {key: example[key] for key in ("name", "reference", "go")}
    folder = tmp_path / "results" / config["name"] / "labels"
    snakemake(tmp_path, config, "labels")
    terms = read_result(folder / "terms.tsv")["term"].tolist()
    read_at = (folder / "annotations.parquet").stat().st_mtime_ns

    (tmp_path / "my terms.txt").write_text("\n".join(terms[:2]))
    snakemake(tmp_path, config | {"go": config["go"] | {"terms": "my terms.txt"}}, "labels")
    assert len(terms) > 2
    assert Labels.load(folder / "labels.npz").terms.tolist() == terms[:2]
    assert (folder / "annotations.parquet").stat().st_mtime_ns == read_at
