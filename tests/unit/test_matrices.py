import numpy as np
import pandas as pd
import pytest

from isofunc.errors import InputError
from isofunc.expression.from_matrix import matrix_study
from isofunc.expression.preview import preview_matrix

IDS = [f"ENST{number:011}" for number in range(400)]
ISOFORMS = pd.Index([f"i{number:03}" for number in range(200)])
TRANSCRIPTS = pd.DataFrame(
    {"transcript_id": IDS, "isoform_id": ISOFORMS.repeat(2), "gene_id": ISOFORMS.repeat(2) + "g"}
)
SAMPLES = ["007", "7", "1e5", "NA", "liver/hepato", "adrenal gland"]
FPKM = pd.DataFrame(np.random.default_rng(0).lognormal(2, 2, (400, 6)).round(2), IDS, SAMPLES)
FPKM = FPKM.rename_axis("transcript_id")
SUMS = FPKM.to_numpy().reshape(200, 2, 6).sum(axis=1)
GENES = TRANSCRIPTS["gene_id"].to_numpy()


def tsv(table, **options):
    return table.to_csv(sep="\t", **options)


def with_cell(value):
    table = FPKM.astype(object)
    table.iloc[2, 1] = value
    return tsv(table)


def with_total(table, label="Total"):
    return pd.concat([table, table.sum().to_frame(label).T]).rename_axis("transcript_id")


@pytest.fixture
def read(tmp_path):
    def read(text, **entry):
        (path := tmp_path / "matrix.txt").write_bytes(text.encode())
        return matrix_study({"study": "s", "path": path, **entry}, TRANSCRIPTS, ISOFORMS)

    return read


SAVED = {
    "clean": tsv(FPKM),
    "excel": "\ufeffTable S1,,,,,,\r\n,,,,,,\r\n" + FPKM.to_csv(lineterminator="\r\n") + ",,,,,,\r\n",
    "decimal commas": FPKM.to_csv(sep=";", decimal=","),
    "quoted decimal commas": FPKM.to_csv(decimal=","),
    "R's short header": tsv(FPKM, index_label=False),
    "R's write.table": FPKM.to_csv(sep=" ", index_label=False, quoting=2),
    "R's write.csv": FPKM.rename_axis("").to_csv(quoting=2),
    "row numbers": FPKM.reset_index().to_csv(),
    "GTEx": "#1.2\n400\t6\n"
    + tsv(FPKM.set_index(GENES, append=True).rename_axis(["transcript_id", "gene_id"])),
    "gene first": tsv(FPKM.reset_index().set_index(pd.Index(GENES, name="Gene name"))),
    "descriptions last": tsv(FPKM.assign(what="a kinase, putative", Entrez=7157, Length=1500.5, Mean=3.5)),
    "shuffled": tsv(FPKM.sample(frac=1, random_state=0)),
    "versions": tsv(FPKM.rename(index="{}.3".format)),
    "GENCODE headers": tsv(FPKM.rename(index="{}.3|ENSG1.1|-|-|A-201|A|1500|".format)),
    "exact repeats": tsv(pd.concat([FPKM, FPKM[:9]])),
    "_PAR_Y": tsv(pd.concat([FPKM, 0 * FPKM[:2].rename(index="{}.1_PAR_Y".format)])),
    "unknown ids": tsv(pd.concat([FPKM, FPKM[:9].rename(index=lambda _: "spike")])),
    "sums last": tsv(FPKM.assign(**{"Total": FPKM.sum(axis=1), "StDev": FPKM.std(axis=1)})),
    "trailing tabs": tsv(FPKM).replace("\n", "\t\n"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_matrix_reads_alike_however_it_was_saved(read, form):
    table, _ = read(SAVED[form])
    assert list(table.columns) == SAMPLES
    np.testing.assert_allclose(table, SUMS, rtol=1e-6)


@pytest.mark.parametrize("label", ["Total", "SUM:", "Grand total", ""])
def test_a_row_of_totals_changes_nothing(read, label):
    tpm = 1e6 * FPKM / FPKM.sum()
    assert read(tsv(with_total(tpm, label)))[1] == read(tsv(tpm))[1]
    with pytest.raises(InputError, match="looks log-scaled"):
        read(tsv(with_total(np.log2(FPKM + 1), label)))
    table, _ = read(tsv(with_total(np.log2(FPKM + 1), label)), scale="log2")
    np.testing.assert_allclose(table, SUMS, rtol=1e-5)


def test_a_sample_of_total_rna_is_kept(read):
    table, _ = read(tsv(FPKM.rename(columns={"007": "Total"})))
    np.testing.assert_allclose(table, SUMS, rtol=1e-6)


def test_a_sample_before_the_ids_is_not_lost(read):
    table, _ = read(tsv(FPKM.reset_index().set_index("007")))
    np.testing.assert_allclose(table, SUMS, rtol=1e-6)


def test_a_sample_may_be_named_like_an_annotation(read):
    table, record = read(tsv(FPKM.rename(columns={"007": "start"}).assign(end=range(400))))
    assert list(table.columns) == ["start", *SAMPLES[1:]]
    assert record.notes == ["columns not taken as samples: end"]


ESTIMATED_COUNTS = FPKM.mask(np.random.default_rng(1).random(FPKM.shape) < 0.15, FPKM.round())
REFUSED = {
    "transposed": (tsv(FPKM.T), "is transposed"),
    "no header": (tsv(FPKM, header=False), "Add a header"),
    "log": (tsv(np.log2(FPKM + 1)), "looks log-scaled. Set its `scale`"),
    "negative": (with_cell(-0.5), "line 4: -0.5 in column '7' is negative"),
    "infinite": (with_cell("Inf"), "line 4: inf in column '7' is too large"),
    "counts": (tsv(FPKM.round().astype(int)), "100% of the values are whole .* read counts"),
    "deep estimated counts": (tsv(FPKM * 1000.1), "sums to about .* read counts"),
    "shallow estimated counts": (tsv(ESTIMATED_COUNTS), "from 2 to 9 are whole .* read counts"),
    "a column of another kind": (tsv(FPKM.assign(exons=range(1, 401))), "'exons' holds only whole"),
    "repeated id": (tsv(pd.concat([FPKM, 2 * FPKM[:1]])), "line 402: .* also on line 2"),
    "repeated sample": (tsv(FPKM.rename(columns={"7": "NA"})), "2 columns are named 'NA'"),
    "nameless sample": (tsv(FPKM.rename(columns={"7": ""})), "column 3 has no name"),
    "header lacks a sample": (tsv(FPKM).replace("\t1e5", "", 1), "column 7 has no name"),
    "text among samples": (tsv(FPKM.assign(**{"7": "low"})), "'7' stands among the samples"),
    "text cell": (with_cell("#DIV/0!"), "line 4: '#DIV/0!' in column '7'"),
    "thousands or decimals": (with_cell("1,234"), "line 4: '1,234' in column '7'"),
    "truncated": (tsv(FPKM)[:-20], "line 401: .* cut short"),
    "header only": (tsv(FPKM[:0]), "no rows"),
    "all zero": (tsv(0 * FPKM), "every value is zero"),
    "foreign ids": (
        tsv(FPKM.rename(index=lambda name: f"NM_{name[4:]}")),
        "'NM_00000000000'.*'ENST00000000000'",
    ),
    "gene ids": (tsv(FPKM[::2].set_axis(GENES[::2])), "gene ids"),
    "a quant file": (f"Name\tLength\tTPM\tNumReads\n{IDS[0]}\t9\t55.5\t9.5\n", "under `quant`"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_fault_is_named(read, fault):
    text, message = REFUSED[fault]
    with pytest.raises(InputError, match=f"matrix.txt.*{message}"):
        read(text)


def test_one_log_scaled_sample_is_named(read):
    many = pd.concat([FPKM, *(FPKM.rename(index=f"{copy}{{}}".format) for copy in "ab")])
    with pytest.raises(InputError, match="'NA' has no value above 30"):
        read(tsv(many.assign(NA=np.log2(many["NA"] + 1))))


@pytest.mark.parametrize(("scale", "log"), [("log2", np.log2), ("ln", np.log), ("log10", np.log10)])
@pytest.mark.parametrize("pseudocount", [1, 0.01])
def test_a_named_logarithm_is_undone_before_summing(read, scale, log, pseudocount):
    table, record = read(tsv(log(FPKM + pseudocount)), scale=scale, pseudocount=pseudocount)
    np.testing.assert_allclose(table, SUMS, rtol=1e-5)
    assert scale in record.notes[0]


def test_a_wrong_setting_is_noticed(read):
    with pytest.raises(InputError, match="too large for `scale: log2`"):
        read(tsv(FPKM), scale="log2")
    with pytest.raises(InputError, match="Set `pseudocount`"):
        read(tsv(np.log2(FPKM + 0.01)), scale="log2")
    with pytest.raises(InputError, match="read counts"):
        read(tsv(np.log2(FPKM * 1000 + 1)), scale="log2")


def test_users_can_vouch_for_odd_values(read):
    assert read(tsv(FPKM.round()), unit="fpkm")[1].unit == "FPKM"
    np.testing.assert_allclose(read(tsv(FPKM / 1e4), scale="linear")[0], SUMS / 1e4, rtol=1e-6)


def test_rounded_tpm_prove_themselves_by_their_sum(read):
    assert read(tsv((FPKM / FPKM.sum() * 1e6).round()))[1].unit == "TPM"


def test_missing_values_are_never_zeros(read):
    gaps = FPKM.copy()
    gaps.iloc[0, 1] = gaps.iloc[2] = gaps.iloc[4:6] = gaps.iloc[:, 5] = np.nan
    table, record = read(tsv(gaps, na_rep="NA"))
    expected = SUMS[:, :5].copy()
    expected[0, 1], expected[1], expected[2] = np.nan, FPKM.iloc[3, :5], np.nan
    np.testing.assert_allclose(table, expected, rtol=1e-6)
    assert [bool(sample.reason) for sample in record.samples] == [False] * 5 + [True]
    assert record.notes == ["isoforms that lack a value in some sample: 1"]


def test_a_quarter_of_the_reference_runs_and_is_reported(read, tmp_path):
    table, record = read(tsv(FPKM[:100]))
    assert table[50:].isna().all(axis=None)
    assert (record.isoforms_measured, record.share_measured, record.share_matched) == (50, 0.25, 1)
    line = preview_matrix({"study": "s", "path": str(tmp_path / "matrix.txt")}, TRANSCRIPTS)
    assert "6 samples" in line and "50 of 200 isoforms" in line


def test_body_map_equals_a_plain_sum(data):
    transcripts = pd.read_csv(data / "human/transcripts_ccds.tsv.gz", sep="\t", dtype=str)
    path = data / "human/studies/body_map.tsv.gz"
    isoforms = pd.Index(transcripts["isoform_id"].unique())
    table, record = matrix_study({"study": "s", "path": path}, transcripts, isoforms)
    plain = pd.read_csv(path, sep="\t", index_col=0)
    plain = plain.groupby(transcripts.set_index("transcript_id")["isoform_id"]).sum().reindex(isoforms)
    assert list(table.columns) == list(plain.columns)
    np.testing.assert_allclose(table, plain, rtol=1e-6)
    assert len(isoforms) - record.isoforms_measured == 7636
