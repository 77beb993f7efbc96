import json

import numpy as np
import pandas as pd
import pytest

from isofunc.config import defaults
from isofunc.errors import InputError
from isofunc.expression.design import Design
from isofunc.expression.from_samples import Source, samples_study, why_left_out
from isofunc.expression.preview import preview
from isofunc.expression.records import StudyRecord, samples_table, save, summary_table
from isofunc.expression.studies import load_studies
from isofunc.formats.quant import read_quant
from isofunc.formats.sheet import Sample

ISOFORMS = pd.Index(["a", "b", "c"])
TRANSCRIPTS = pd.DataFrame(
    {"transcript_id": ["t1", "t2", "t3", "t4"], "isoform_id": list("aabc"), "gene_id": "g"}
)
SALMON = "Name\tLength\tEffectiveLength\tTPM\tNumReads\n"
ROWS = [
    "t1\t9\t8\t100000\t50.5\n",
    "t2\t9\t8\t200000\t100\n",
    "t3\t9\t8\t300000\t150\n",
    "x\t9\t8\t400000\t9\n",
]


@pytest.fixture
def quant(tmp_path):
    def quant(name, rows=ROWS, header=SALMON):
        (tmp_path / name).mkdir()
        (path := tmp_path / name / "quant.sf").write_text(header + "".join(rows))
        return Source(name, "quant", str(path))

    return quant


@pytest.fixture
def aligned(tmp_path):
    def aligned(name, rows, fragments, count):
        (folder := tmp_path / name).mkdir()
        (folder / "abundance.tsv").write_text("transcript_id\tabundance\n" + rows)
        stats = {"unit": "FPKM", "layout": "paired", "strand": "unstranded", "notes": []}
        (folder / "stats.json").write_text(json.dumps({"fragments": fragments, "aligned": count, **stats}))
        return Source(name, "fastq", str(folder / "abundance.tsv"))

    return aligned


def study(*sources):
    return samples_study("s", sources, TRANSCRIPTS, ISOFORMS, defaults("expression"))


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("salmon.airway.quant.sf", ["Name", "TPM", "NumReads"]),
        ("kallisto.abundance.tsv", ["target_id", "tpm", "est_counts"]),
        ("rsem.isoforms.results", ["transcript_id", "TPM", "expected_count"]),
        ("express.results.xprs", ["target_id", "tpm", "est_counts"]),
    ],
)
def test_real_files(data, name, columns):
    ids, tpm, counts = (pd.read_csv(data / "formats/quant" / name, sep="\t")[column] for column in columns)
    quant = read_quant(data / "formats/quant" / name)
    assert list(quant.abundance.index) == list(ids)
    np.testing.assert_allclose(quant.abundance, tpm)
    assert (quant.aligned, quant.unit) == (pytest.approx(counts.sum()), "TPM")


@pytest.mark.parametrize("row", ["Total\t36\t32\t1e6\t309.5\n", "\t\t\t1e6\t309.5\n", "Sum\t\t\t1e6\t\n"])
def test_a_row_of_totals_is_no_transcript(quant, row):
    found = read_quant(quant("a", [*ROWS, row]).path)
    assert (found.aligned, list(found.abundance.index)) == (309.5, ["t1", "t2", "t3", "x"])


def test_files_are_joined_by_id(quant):
    kallisto = "target_id\tlength\teff_length\test_counts\ttpm\n"
    versions = [
        "x.1\t9\t8\t9\t4e5\n",
        "t3.1\t9\t8\t99\t3e5\n",
        "t2.4\t9\t8\t99\t2e5\n",
        "t1.1\t9\t8\t9\t1e5\n",
    ]
    table, record = study(quant("7"), quant("007", ROWS[::-1]), quant("NA", versions, kallisto))
    assert list(table.columns) == ["7", "007", "NA"]
    np.testing.assert_array_equal(table.T, [[3e5, 3e5, np.nan]] * 3)
    assert (record.share_matched, record.isoforms_measured) == (0.75, 2)


@pytest.mark.parametrize("rows", [1, 2])
def test_a_truncated_file_is_named(quant, rows):
    with pytest.raises(InputError, match="^[^ ]*/odd/quant.sf: it lists other transcripts"):
        study(quant("odd", ROWS[:rows]), quant("sound"))


def test_a_lone_partial_file_is_noted_and_leaves_no_zeros(quant):
    table, record = study(quant("a", ROWS[:2]))
    assert table["a"].isna().tolist() == [False, True, True]
    assert record.notes == ["a: its TPM sum to 300,000, so rows are missing"]


@pytest.mark.parametrize(
    ("header", "rows", "message"),
    [
        (SALMON, [], "no transcripts"),
        (SALMON, [ROWS[0], "t2\t9\t8\t20"], "line 3: the row is cut short"),
        (SALMON, ROWS + ROWS[:1], "line 6: 't1' is there twice"),
        (SALMON, ["t1\t9\t8\t-1\t500\n"], "line 2: '-1' in column TPM"),
        (SALMON, ["t1\t9\t8\t1,5\t500\n"], "line 2: '1,5' in column TPM"),
        (SALMON, ["y\t9\t8\t1e6\t500\n"], "'y'.*'t1'"),
        ("gene_id\ttranscript_id(s)\texpected_count\tTPM\n", ["g\tt1,t2\t5\t5\n"], "not genes.results"),
    ],
)
def test_a_fault_is_named(quant, header, rows, message):
    with pytest.raises(InputError, match=f"quant.sf.*{message}"):
        study(quant("a", rows, header))


def test_poor_samples_are_left_out_with_the_reason(quant, aligned, tmp_path):
    sources = [aligned("good", "t1\t5\n", 1000, 100), aligned("empty", "", 0, 0), quant("diluted")]
    (tmp_path / "diluted/aux_info").mkdir()
    (tmp_path / "diluted/aux_info/meta_info.json").write_text('{"num_processed": 62000, "num_mapped": 310}')
    table, record = study(*sources)
    assert list(table.columns) == ["good"]
    samples = samples_table([record], [("s", "SRR1", "it is WGS")])
    assert samples["kept"].tolist() == [True, False, False, False]
    np.testing.assert_allclose(samples["alignment_rate"], [0.1, np.nan, 0.005, np.nan])
    assert "under 100" in samples["reason"][1] and "0.50% aligned, under 1%" in samples["reason"][2]
    assert summary_table([record]).loc[0, ["samples", "samples_kept", "unit"]].tolist() == [3, 1, "FPKM"]


def test_the_isoresolve_papers_limits():
    limits = defaults("expression", min_fragments=10_000_000, min_alignment_rate=0.5)
    assert why_left_out(10_000_000, 5_000_000, limits) == ""
    assert "min_fragments" in why_left_out(9_999_999, 9_000_000, limits)
    assert "min_alignment_rate" in why_left_out(10_000_000, 4_999_999, limits)


def test_units_never_mix_in_a_study(quant, aligned):
    table, record = study(quant("a"), aligned("b", "t1\t1\nt2\t2\nt3\t3\nx\t4\n", 500, 400))
    np.testing.assert_allclose(table["b"], table["a"])
    assert record.unit == "TPM"


def test_a_study_with_no_sample_left_is_saved_but_not_loaded(aligned, tmp_path):
    table, record = study(aligned("empty", "", 50, 0))
    save(table, record, tmp_path / "s.parquet", tmp_path / "s.json")
    assert StudyRecord.load(tmp_path / "s.json") == record
    assert len(pd.read_parquet(tmp_path / "s.parquet")) == 3
    assert load_studies([tmp_path / "s.parquet"]) == {}


def test_the_preview_tells_how_ids_join(quant):
    (line,) = preview(Design(members={"s": [Sample("s", "a", quant=quant("a").path)]}), TRANSCRIPTS)
    assert "75% of the ids" in line and "2 of 3 isoforms" in line
