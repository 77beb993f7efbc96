"""One whole run with awkward names, on one core and in small blocks, against the plain run."""

from pathlib import Path

import pytest

from isofunc.example.simulation import matrix_example
from isofunc.formats.results import read_result
from isofunc.provenance import sha256
from tests.workflow.running import assert_same_results, snakemake

# In the order of the names that they replace, since studies are taken in that order.
STUDIES = {
    "sim_stress": '../it\'s a "study" $(touch made) {x}',
    "sim_time_course": "<script>alert(1)</script>",
    "sim_tissues": "=1+1",
}
SAMPLES = ["007", "=SUM(A1)", "liver/hepato", "<b>NA</b>", "$(touch made)", "it's 1e5"]


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    workdir = tmp_path_factory.mktemp("names") / "it's a $(touch made) folder"
    inputs = workdir.parent / "my 'inputs' $(touch made)"
    config = {**matrix_example(inputs), "block_size": 14}
    config["analysis"]["tissue_study"] = STUDIES["sim_tissues"]
    for matrix in config["matrices"]:
        matrix["study"] = STUDIES[matrix["study"]]
        rows = Path(matrix["path"]).read_text().partition("\n")[2]
        Path(matrix["path"]).write_text("\t".join(["transcript_id", *SAMPLES]) + "\n" + rows)
    before = {path: sha256(path) for path in inputs.rglob("*.*")}
    snakemake(workdir, config, cores=1)
    return workdir / "results" / "example", before


def test_results_do_not_depend_on_names_cores_or_blocks(awkward, matrix_run):
    assert len(list((awkward[0] / "fits/isoresolve/genes.0").iterdir())) > 1
    assert_same_results(awkward[0], matrix_run)


def test_inputs_are_unchanged(awkward):
    assert awkward[1]
    assert all(sha256(path) == checksum for path, checksum in awkward[1].items())


def test_names_stay_text(awkward):
    run = awkward[0]
    samples = read_result(run / "expression/samples.tsv")
    assert (set(samples["study"]), set(samples["sample"])) == (set(STUDIES.values()), set(SAMPLES))
    assert not list(run.parents[2].rglob("made"))
    assert [path.name for path in run.parent.iterdir()] == ["example"]
    for table in run.rglob("*.tsv"):
        assert "\t=" not in table.read_text().replace("\n", "\t"), table
    page = (run / "report.html").read_text()
    assert "alert(1)" in page
    assert "<script>alert(1)" not in page
    assert "<b>NA</b>" not in page
