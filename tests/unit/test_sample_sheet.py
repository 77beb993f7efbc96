import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pandas as pd
import pytest

from isofunc.config import defaults
from isofunc.errors import InputError
from isofunc.expression.design import read_design
from isofunc.expression.sample_sheet import COLUMNS, read_sheet, sheet_rows
from isofunc.formats.ena import Ena
from isofunc.formats.results import write_result
from isofunc.formats.sheet import Run, Sample
from isofunc.names import KEY_PATTERN
from tests.faulty_server import serving

HEADER = "study,sample,sra,fq1,fq2,quant\n"
ENA_HEADER = b"run_accession\texperiment_accession\tlibrary_strategy\tlibrary_source\tscientific_name\n"
ENA_ANSWER = ENA_HEADER + (
    b"SRR3\tSRX2\tRNA-Seq\tTRANSCRIPTOMIC\tMus musculus\n"
    b"SRR2\tSRX1\tRNA-Seq\tTRANSCRIPTOMIC\tMus musculus\n"
    b"SRR1\tSRX1\tRNA-Seq\tTRANSCRIPTOMIC\tMus musculus domesticus\n"
    b"SRR4\tSRX3\tChIP-Seq\tGENOMIC\tHomo sapiens\n"
)


@pytest.fixture(autouse=True)
def workdir(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in (
        "a_1.fq",
        "a_2.fq",
        "b.fq",
        "c.sra",
        "salmon/quant.sf",
        "kallisto/abundance.tsv.gz",
        "none/x",
    ):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()


@pytest.fixture
def server():
    with serving(ENA_ANSWER) as server:
        yield server


def read(text, server=None):
    Path("sheet.csv").write_text(text)
    return read_sheet("sheet.csv", server and Ena(f"{server.url}/filereport", Path("ena")))


def runs_by_sample(sheet):
    return {sample.name: [run.sra for run in sample.runs] for sample in sheet.samples.values()}


def test_sources_mix_and_runs_join():
    rows = (
        "s,a,srr1,,,\ns,b,,a_1.fq,a_2.fq,\ns,c,,,,salmon\ns,a,c.sra,,,\ns,b,NA,b.fq,NA,NA\nt,a,,,,kallisto/\n"
    )
    assert list(read(HEADER + rows).samples.values()) == [
        Sample("s", "a", (Run(sra="SRR1"), Run(sra="c.sra"))),
        Sample("s", "b", (Run(fq1="a_1.fq", fq2="a_2.fq"), Run(fq1="b.fq"))),
        Sample("s", "c", quant="salmon/quant.sf"),
        Sample("t", "a", quant="kallisto/abundance.tsv.gz"),
    ]


def test_two_single_end_runs_are_not_a_pair():
    (sample,) = read("study,sample,fq1\ns,a,a_1.fq\ns,a,a_2.fq\n").samples.values()
    assert sample.runs == (Run(fq1="a_1.fq"), Run(fq1="a_2.fq"))


def test_odd_names_stay_text_and_get_safe_keys():
    names = [
        "007",
        "7",
        "1e5",
        "NA",
        "liver/hepato",
        "adrenal gland",
        "1A ",
        "1a",
        "../x",
        "$(id)",
        "=1",
        "it's",
    ]
    sheet = read("study,sample,sra\n" + "".join(f"../s,{name},SRR{n}\n" for n, name in enumerate(names)))
    assert [sample.name for sample in sheet.samples.values()] == [name.strip() for name in names]
    assert all(re.fullmatch(KEY_PATTERN, key) for key in sheet.samples)
    assert len({key.lower() for key in sheet.samples}) == len(names)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADER, "lists no sample"),
        ("study,name,sra\ns,a,SRR1\n", "'sample' is missing"),
        ("study,sample,path\ns,a,b.fq\n", "line 1: add a column sra"),
        ("study,sample,fq1,fastq_2\ns,a,a_1.fq,a_2.fq\n", "line 1: name the column of second mates fq2"),
        (HEADER + "s,a,SRR1\n\n,b,SRR2\n", "line 4: the study has no name"),
        (HEADER + "s,,SRR1\n", "line 2: the sample has no name"),
        (HEADER + "#s,a,SRR1\n", "line 2: the row starts with #"),
        (HEADER + "s,a\n", "line 2: the row names no data"),
        (HEADER + "s,a,SRR1,b.fq\n", "line 2: both sra and fq1"),
        (HEADER + "s,a,,,b.fq\n", "line 2: fq2 is given without fq1"),
        (HEADER + "s,a,,gone.fq\n", "line 2: the fq1 file 'gone.fq' is not there"),
        (HEADER + "s,a,GSE52778\n", "line 2: 'GSE52778' is neither a file nor an accession"),
        (HEADER + "s,a,,,,none\n", "line 2: the folder none holds none of quant.sf"),
        (HEADER + "s,a,,b.fq,./b.fq\n", "line 2: ./b.fq is already listed"),
        (HEADER + "s,a,SRR1\ns,b,SRR1\n", "line 3: SRR1 is already listed .* line 2"),
        (HEADER + "s,a,SRR1\ns,a,,,,salmon\n", "line 3: the sample 'a' already has a row"),
        (HEADER + "liver,a,SRR1\nLiver,b,SRR2\n", "line 3: 'Liver' is spelled 'liver'"),
        (HEADER + "s,a b,SRR1\ns,a\xa0b,SRR2\n", "line 3: .* is spelled 'a b'"),
        ("Run,Organism\nSRR1,Mus musculus\nSRR2,Homo sapiens\n", "line 3: .* both Mus musculus and Homo"),
    ],
)
def test_a_mistake_is_named_with_its_row(text, message):
    with pytest.raises(InputError, match=f"^sheet.csv.*{message}"):
        read(text)


@pytest.mark.parametrize("separator", ",\t")
def test_a_run_selector_table_is_a_sheet(separator):
    text = "Run,Assay Type,Experiment,SRA Study\nSRR1,RNA-Seq,SRX1,SRP1\nSRR2,RNA-Seq,SRX1,SRP1\n"
    sheet = read((text + "SRR3,miRNA-Seq,SRX2,SRP1\n").replace(",", separator))
    assert list(sheet.samples.values()) == [Sample("SRP1", "SRX1", (Run("SRR1"), Run("SRR2")))]
    assert [(row.sra, row.unfit) for row in sheet.left_out] == [("SRR3", "it is miRNA-Seq, not RNA-Seq")]


@pytest.mark.parametrize(
    "name", ["SraRunInfo.csv", "SraRunInfo_SRP033351.csv", "SraRunTable.mouse_brain.txt"]
)
def test_real_run_tables(data, name):
    path = data / "formats/sra_meta" / name
    expected = pd.read_csv(path).groupby("Experiment")["Run"].agg(list).to_dict()
    sheet = read_sheet(path, None)
    assert runs_by_sample(sheet) == expected
    assert all(sample.study.startswith("SRP") for sample in sheet.samples.values())


@pytest.mark.parametrize("name", ["ena_filereport_paired", "ena_filereport_no_fastq"])
def test_a_real_ena_report_of_runs_alone_is_one_study(data, name):
    path = data / f"formats/sra_meta/{name}.tsv"
    (run,) = pd.read_csv(path, sep="\t")["run_accession"]
    assert list(read_sheet(path, None).samples.values()) == [Sample(name, run, (Run(run),))]


def test_a_real_table_of_another_assay_is_refused(data):
    with pytest.raises(InputError, match="line 2: .* ChIP-Seq, not RNA-Seq"):
        read_sheet(data / "formats/sra_meta/SraRunTable.sradownloader.txt", None)


@pytest.mark.parametrize("accession", ["SRP1", "PRJNA1"])
def test_a_study_expands_once_and_never_changes(server, accession):
    sheet = read(HEADER + f"s,,{accession}\n", server)
    assert runs_by_sample(sheet) == {"SRX1": ["SRR1", "SRR2"], "SRX2": ["SRR3"]}
    assert [row.sra for row in sheet.left_out] == ["SRR4"]
    query = parse_qs(urlsplit(server.requests[0][0]).query)
    assert (query["accession"], query["result"]) == ([accession], ["read_run"])
    server.body += b"SRR5\tSRX5\tRNA-Seq\tTRANSCRIPTOMIC\tMus musculus\n"
    assert read(HEADER + f"s,,{accession}\n", server) == sheet
    assert len(server.requests) == 1


def test_an_experiment_is_one_sample_and_the_resolved_sheet_reads_alike(server):
    server.body = b"\n".join(line for line in ENA_ANSWER.split(b"\n") if not re.search(b"SRX[23]", line))
    sheet = read(HEADER + "s,liver,SRX1\ns,b,,a_1.fq,a_2.fq\n", server)
    assert runs_by_sample(sheet)["liver"] == ["SRR1", "SRR2"]
    write_result(pd.DataFrame(sheet_rows(sheet.samples.values()), columns=COLUMNS), "resolved.tsv")
    assert read_sheet("resolved.tsv", None) == sheet


@pytest.mark.parametrize(("fault", "message"), [(ENA_HEADER, "no runs"), (404, "404"), (b"Error", "missing")])
def test_a_useless_answer_is_not_kept(server, fault, message):
    server.faults = [fault]
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        read(HEADER + "s,,SRP1\n", server)
    assert len(read(HEADER + "s,,SRP1\n", server).samples) == 2


def design(samples=None, matrices=()):
    return read_design(
        {"name": "x", "samples": samples, "matrices": matrices, "expression": defaults("expression")}
    )


def test_study_names_must_differ_and_some_study_must_exist():
    with pytest.raises(InputError, match="'s' is used twice"):
        design([{"study": "s", "sample": "a", "fq1": "later.fq"}], [{"study": "s ", "path": "m.tsv"}])
    with pytest.raises(InputError, match="needs expression data"):
        design()


def test_a_matrix_is_split_by_a_sample_attribute():
    Path("m.tsv").write_text("id\ta\tb\tc\td\nt1\t1.5\t2.5\t3.5\t4.5\n")
    Path("t.tsv").write_text("SAMPID\tSMTS\nd\tLung\nz\tSkin\nb\tLiver\nc\t\na\tLung\n")
    entry = {"study": "g", "path": "m.tsv", "split": {"table": "t.tsv", "sample": "SAMPID", "by": "SMTS"}}
    split = design(matrices=[entry])
    parts = {split.studies[key]: part.samples for key, part in split.parts.items()}
    assert parts == {"g: Liver": ["b"], "g: Lung": ["a", "d"]}
    Path("t.tsv").write_text("SAMPID\tSMTS\na\tLung\n")
    with pytest.raises(InputError, match="lacks 3 of the samples .* 'b'"):
        design(matrices=[entry])
