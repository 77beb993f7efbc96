import gzip
import hashlib

import numpy as np
import pandas as pd
import pytest

from isofunc.errors import InputError
from isofunc.features.cache import cached_vectors
from isofunc.features.domains import merge_domains, read_domains
from isofunc.features.hmm import search_domains
from isofunc.features.proteins import merge_proteins, read_proteins
from tests.references import build, cds_of, fasta, profile, protein

MODEL = "facebook/esm2_t6_8M_UR50D"
A, B = protein(1), protein(2)
TRANSCRIPTS = pd.DataFrame(
    {"transcript_id": ["ENST01", "ENST02", "ENST03"], "isoform_id": ["i1", "i1", "i2"], "gene_id": "g"}
)
PROTEINS = pd.DataFrame({"isoform_id": ["i1", "i2"], "sequence": [A, B]})


def rows(table):
    return table.astype(object).where(table.notna(), None).to_numpy().tolist()


def domains(folder, text, proteins=PROTEINS):
    (folder / "domains.tsv").write_text(text, encoding="utf-8", newline="")
    return rows(merge_domains([read_domains(folder / "domains.tsv", TRANSCRIPTS, proteins)]))


def scanned(name, sequence, domain):
    digest = hashlib.md5(sequence.encode()).hexdigest()
    return (
        f'{name}\t{digest}\t60\tPfam\t{domain}\tA "b", c\t5\t40\t1E-9\tT\t01-01-2020\tIPR1\tx\tGO:0000001\n'
    )


def test_a_table_of_domains(tmp_path):
    lines = ["ENST01.4,d,1,9", "ENST02,d,1,9", "ENST02,d,20,29", "i2,e,NA,", "ENST09,f,1,2", "i2,,,"]
    text = "\n".join(["transcript_id,domain,start,end", *lines])
    assert domains(tmp_path, text) == [["i1", "d", 1, 9], ["i1", "d", 20, 29], ["i2", "e", None, None]]
    assert domains(tmp_path, "transcript_id\tdomain\nENST03\td\n") == [["i2", "d", None, None]]
    assert list(merge_domains([])) == ["isoform_id", "domain", "start", "end"]


def test_interproscan_joins_by_sequence_or_else_by_name(tmp_path):
    text = "\ufeff" + scanned("NP_1.1", A, "PF1") + "\r\n" + scanned("ENST03.2", B + "A", "PF2")
    assert domains(tmp_path, text) == [["i1", "PF1", 5, 40], ["i2", "PF2", 5, 40]]
    assert domains(tmp_path, text, PROTEINS[:0]) == [["i2", "PF2", 5, 40]]
    assert domains(tmp_path, scanned("NP_1.1", A, "PF1")) == [["i1", "PF1", 5, 40]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("transcript_id\tdomain\tstart\nENST01\td\tten\n", "line 2: start is 'ten'"),
        ("transcript_id\tdomain\nNM_1\td\n", "'NM_1'.*'ENST01'"),
        ("transcript_id\tdomain\nENST01\t\n", "lists no domain"),
        (scanned("ENST01", A, "PF1") + scanned("ENST03", B, "PF2")[:50], "line 2"),
        (scanned("ENST01", A, "PF1").replace("\t60", "\tNA") + scanned("ENST03", B, "PF2"), "line 1"),
    ],
    ids=range(5),
)
def test_bad_domains_are_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        domains(tmp_path, text)


@pytest.mark.parametrize(
    "header",
    [
        "ENST03.1",
        "i2 a description",
        "ENSP07.1 pep chromosome:GRCh38:1:1:9:1 gene:ENSG01.1 transcript:ENST03.5",
        "ENSP07.1|ENST03.5|ENSG01.1|-|-|A-201|A|60",
        "ENST03.5|ENSG01.1|-|-|A-201|A|60",
    ],
)
def test_given_proteins_replace_the_references(tmp_path, header):
    path = tmp_path / "proteins.fa"
    path.write_text(fasta({header: "MKWVLEE*QQF*", "unknown": A}))
    merged = merge_proteins(PROTEINS, PROTEINS[::-1], read_proteins(path, TRANSCRIPTS))
    assert rows(merged) == [["i1", A], ["i2", "MKWVLEEXQQF"]]


def test_nucleotides_are_not_proteins(tmp_path):
    (tmp_path / "proteins.fa").write_text(fasta({"i1": cds_of(A)}))
    with pytest.raises(InputError, match="nucleotides"):
        read_proteins(tmp_path / "proteins.fa", TRANSCRIPTS)


def test_real_ensembl_proteins(data, tmp_path):
    reference = build(tmp_path, transcripts=data / "human/transcripts_ccds.tsv.gz")
    found = read_proteins(data / "human/tf_proteins.fa.gz", reference.transcripts).set_index("isoform_id")
    assert len(found.loc["CCDS11118", "sequence"]) == 393  # p53


def test_the_search_finds_planted_domains_by_each_profiles_own_threshold(tmp_path):
    path = tmp_path / "profiles.hmm.gz"
    path.write_bytes(gzip.compress(profile("a", A, 25) + profile("b", B) + profile("strict", A, 1000)))
    both = protein(3, 100) + A + protein(4, 40) + B
    proteins = pd.DataFrame(
        {"isoform_id": ["both", "copy", "lost", "none"], "sequence": [both, both, B, protein(5)]}
    )
    found = merge_domains([search_domains(proteins, path, 1e-5)])
    assert rows(found[["isoform_id", "domain"]]) == [
        ["both", "PF_a"],
        ["both", "b"],
        ["copy", "PF_a"],
        ["copy", "b"],
        ["lost", "b"],
    ]
    assert np.abs(found[["start", "end"]][:2].to_numpy(int) - [[101, 160], [201, 260]]).max() <= 5
    assert merge_domains([search_domains(proteins, path, 1e-5, threads=2)]).equals(found)
    assert merge_domains([search_domains(proteins[3:], path, 1e-5)]).empty


@pytest.mark.parametrize("damage", ["empty", "text", "cut", "cut gzip"])
def test_a_damaged_hmm_file_is_refused(tmp_path, damage):
    whole = profile("a", A) + profile("b", B)
    content = {"empty": b"", "text": b"hello\n", "cut": whole[:-900], "cut gzip": gzip.compress(whole)[:-200]}
    (tmp_path / "bad.hmm").write_bytes(content[damage])
    with pytest.raises(InputError, match="bad.hmm"):
        search_domains(PROTEINS, tmp_path / "bad.hmm", 1e-5)


def test_a_stopped_run_resumes_and_no_sequence_is_computed_twice(tmp_path):
    done = []

    def compute(sequence):
        if len(done) == stop_at:
            raise KeyboardInterrupt
        done.append(sequence)
        return np.float32([len(sequence), 1])

    sequences, stop_at = ["A", "AAA", "AA", "A"], 2
    with pytest.raises(KeyboardInterrupt):
        cached_vectors(sequences, compute, tmp_path, save_every=0)
    stop_at = None
    for _ in range(2):
        vectors = cached_vectors(sequences, compute, tmp_path)
        assert vectors.tolist() == [[1, 1], [3, 1], [2, 1], [1, 1]] and vectors.dtype == np.float32
    assert sorted(done) == ["A", "AA", "AAA"]


def test_esm_equals_the_mean_of_the_models_own_output(tmp_path, monkeypatch):
    hub = pytest.importorskip("huggingface_hub")
    weights = hub.try_to_load_from_cache(MODEL, "model.safetensors")
    if not isinstance(weights, str):
        pytest.skip(f"{MODEL} has not been downloaded")
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    from isofunc.features import esm

    folder = weights.removesuffix("model.safetensors")
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.EsmModel.from_pretrained(folder).eval()
    with torch.no_grad():
        plain = [model(**tokenizer(text, return_tensors="pt"))[0][0, 1:-1].mean(0).numpy() for text in (A, B)]
    monkeypatch.setattr(esm, "WINDOW", 100)
    table = esm.embed(PROTEINS.assign(sequence=[A, A + B]), folder, tmp_path)
    assert table.shape == (2, 321) and set(table.dtypes[1:]) == {np.dtype("float32")}
    np.testing.assert_allclose(table.iloc[:, 1:], [plain[0], np.mean(plain, axis=0)], atol=1e-5)
    with pytest.raises(InputError, match="cannot be loaded"):
        esm.embed(PROTEINS, str(tmp_path), tmp_path)
