"""From runs of every kind to expression, through the workflow."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

from isofunc.example.sequencing import sequence, write_fastq
from isofunc.formats.results import read_result
from tests.offline import fake_program, go_offline
from tests.workflow.running import ENVIRONMENT, snakemake


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    return go_offline(tmp_path, ENVIRONMENT, monkeypatch)


def project(folder, rows, reference, **settings):
    pd.DataFrame(rows).to_csv(folder / "samples.tsv", sep="\t", index=False)
    return {"name": "run", "samples": "samples.tsv", "reference": reference, **settings}


def arabidopsis(data):
    folder = data / "arabidopsis_reads"
    return folder, {"fasta": str(folder / "cds.fa"), "transcripts": str(folder / "transcripts.tsv")}


def invented_reference(folder):
    rng = np.random.default_rng(0)
    mrnas = {f"t{number}": "".join(rng.choice(list("ACGT"), 900)) for number in range(10)}
    (folder / "mrnas.fa").write_text("".join(f">{name}\n{bases}\n" for name, bases in mrnas.items()))
    (folder / "genes.tsv").write_text("transcript_id\tgene_id\n" + "".join(f"{t}\tg{t}\n" for t in mrnas))
    return mrnas, {"fasta": "mrnas.fa", "transcripts": "genes.tsv"}


def test_real_reads_give_a_network(data, tmp_path):
    folder, reference = arabidopsis(data)
    rows = []
    for run in sorted({path.name[:9] for path in folder.glob("*.fastq.gz")}):
        files = dict(zip(("fq1", "fq2"), sorted(folder.glob(f"{run}*")), strict=False))
        rows.append({"study": "SRP010938", "sample": run, **files})
    snakemake(tmp_path, project(tmp_path, rows, reference), "networks", "expression")

    samples = read_result(tmp_path / "results/run/expression/samples.tsv").set_index("sample")
    single = ["SRR446035", "SRR446044"]
    assert samples["kept"].all() and (samples["fragments"] == 15_000).all()
    assert samples["alignment_rate"][single].between(0.025, 0.06).all()
    assert samples["alignment_rate"].drop(single).between(0.28, 0.37).all()
    network = read_result(tmp_path / "results/run/networks/summary.tsv").iloc[0]
    assert network["samples"] == 7 and 70 < network["nodes"] < 110 and network["edges"] > 100


def test_accessions_archives_fastq_and_quant_files_mix(data, tmp_path, programs):
    folder, reference = arabidopsis(data)
    archives = data / "formats/sra"
    fetch = f"Path('ERR3487613').mkdir(); shutil.copy({str(archives / 'ERR3487613.sra')!r}, 'ERR3487613')"
    fake_program(programs, "prefetch", fetch)
    own = {"my run, $(x).sra": archives / "SRR139146.sra", "it's.fq.gz": folder / "SRR446035.fastq.gz"}
    for name, original in own.items():
        shutil.copy(original, tmp_path / name)
    rows = [
        {"sample": "foreign", "sra": "ERR3487613"},
        {"sample": "foreign", "sra": "my run, $(x).sra"},
        {"sample": "../two single runs", "fq1": "it's.fq.gz"},
        {"sample": "../two single runs", "fq1": folder / "SRR446044.fastq.gz"},
        {"sample": "quantified", "quant": data / "formats/quant/express.results.xprs"},
    ]
    config = project(tmp_path, [{"study": "mix", **row} for row in rows], reference, quantifier="salmon")
    snakemake(tmp_path, config, "expression")

    results = tmp_path / "results/run"
    samples = read_result(results / "expression/samples.tsv").set_index("sample")
    assert samples["kept"].to_dict() == {"foreign": False, "../two single runs": True, "quantified": True}
    assert "3,896 technical reads were left out" in samples.loc["foreign", "note"]
    stats = [json.loads(path.read_text()) for path in results.glob("reads/*/stats.json")]
    assert {sample["layout"]: sample["fragments"] for sample in stats} == {"mixed": 3906, "single": 30_000}
    assert not [*results.rglob("*.fastq*"), *results.rglob("*.sra")]
    assert all((tmp_path / name).read_bytes() == original.read_bytes() for name, original in own.items())
    assert "Nothing to be done" in snakemake(tmp_path, config, "expression")


def test_a_cut_mate_file_stops_the_run_with_a_plain_message(tmp_path):
    mrnas, reference = invented_reference(tmp_path)
    first, second = sequence(np.random.default_rng(0), mrnas, pd.Series(1.0, list(mrnas)), 200)
    write_fastq(first, tmp_path / "1.fq")
    write_fastq(second[:150], tmp_path / "2.fq")
    config = project(tmp_path, [{"study": "a", "sample": "b", "fq1": "1.fq", "fq2": "2.fq"}], reference)
    output = snakemake(tmp_path, config, "expression", fails=True)
    assert "isofunc: 2.fq ends after 150 reads, but its mate 1.fq has more" in output
    assert "Traceback" not in output
    assert not list(tmp_path.glob("results/run/reads/*/abundance.tsv"))
