import re

import numpy as np
import pandas as pd
import pytest

from isofunc.expression.studies import load_studies
from isofunc.formats.results import read_result
from tests.faulty_server import serving
from tests.workflow.running import snakemake

ODD = "=$(touch x) '{a}' ../<b>"


@pytest.fixture
def config(tmp_path):
    (tmp_path / "transcripts.tsv").write_text("transcript_id\tgene_id\nt1\tg1\nt2\tg1\n")
    (tmp_path / "matrix.csv").write_text("id,007,7,NA\nt1,50.5,60.5,70.5\nt2,1.5,2.5,3.5\n")
    (tmp_path / "tissues.csv").write_text("id,tissue\n007,lung\n7,skin\nNA,lung\n")
    (tmp_path / "out").mkdir()
    (tmp_path / "out/quant.sf").write_text("Name\tTPM\tNumReads\nt2\t250000\t100\nt1\t750000\t300\n")
    (tmp_path / "sheet.csv").write_text(f"study,sample,quant\n{ODD},{ODD},out\n")
    split = {"table": "tissues.csv", "sample": "id", "by": "tissue"}
    return {
        "name": "run",
        "samples": "sheet.csv",
        "matrices": [{"study": "atlas", "path": "matrix.csv", "split": split}],
        "reference": {"transcripts": "transcripts.tsv"},
    }


def jobs(output):
    return sorted(re.findall(r"^(?:local)?rule (\w+):", output, re.MULTILINE))


def test_sheets_and_split_matrices_become_studies_and_a_new_study_costs_one_job(tmp_path, config):
    snakemake(tmp_path, config, "expression")
    folder = tmp_path / "results/run/expression"
    studies = load_studies(folder.glob("studies/*.parquet"))
    assert {name: list(table) for name, table in studies.items()} == {
        ODD: [ODD],
        "atlas: lung": ["007", "NA"],
        "atlas: skin": ["7"],
    }
    np.testing.assert_array_equal(
        pd.concat(studies, axis=1), [[750000, 50.5, 70.5, 60.5], [250000, 1.5, 3.5, 2.5]]
    )
    assert read_result(folder / "samples.tsv")["sample"].tolist() == [ODD, "007", "NA", "7"]
    assert read_result(folder / "summary.tsv")["samples_kept"].tolist() == [1, 2, 1]

    config["matrices"].append({"study": "new", "path": "matrix.csv"})
    with (tmp_path / "sheet.csv").open("a") as sheet:
        sheet.write("newer,a,out\n")
    redone = ["expression", "expression_summary", "resolved_sheet", "study_from_matrix", "study_from_samples"]
    assert jobs(snakemake(tmp_path, config, "-n", "expression")) == redone


def test_a_wrong_sheet_stops_only_the_targets_that_need_it(tmp_path, config):
    (tmp_path / "sheet.csv").write_text("study,sample,fq1\ns,a,gone.fq\n")
    output = snakemake(tmp_path, config, "networks", fails=True)
    assert "sheet.csv, line 2: the fq1 file 'gone.fq' is not there" in output
    assert "Traceback" not in output and not jobs(output)
    assert jobs(snakemake(tmp_path, config, "-n", "results/run/isoforms.tsv")) == ["reference"]


def test_ena_is_asked_at_the_configured_address(tmp_path, config):
    (tmp_path / "sheet.csv").write_text("study,sample,sra\ns,,SRP1\n")
    with serving(b"run_accession\texperiment_accession\nSRR1\tSRX1\nSRR2\tSRX1\n") as server:
        snakemake(tmp_path, {**config, "expression": {"ena": server.url}}, "results/run/samples/resolved.tsv")
    resolved = read_result(tmp_path / "results/run/samples/resolved.tsv")
    assert resolved[["sample", "sra"]].to_numpy().tolist() == [["SRX1", "SRR1"], ["SRX1", "SRR2"]]
    assert len(server.requests) == 1
