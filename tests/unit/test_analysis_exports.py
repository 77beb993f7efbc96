from dataclasses import replace
from datetime import date

import pandas as pd
import pytest

from isofunc.analysis.exports import background_lines, gaf_lines, gmt_lines
from isofunc.analysis.query import query
from isofunc.errors import InputError
from isofunc.formats.results import write_result
from tests.toy_go import (
    ALT,
    ANTI,
    BINDING,
    DEATH,
    GROWTH,
    ONTOLOGY,
    PRO,
    STRONG,
    aliases,
    isoform_table,
    make_calls,
)


def test_a_gmt_has_the_unmodelled_ancestors():
    calls = make_calls(
        {"a1": [PRO], "a2": [], "b1": []}, {"a2": {ANTI: 0.7}}, [PRO, ANTI, GROWTH], unscored=["b1"]
    )
    assert "".join(gmt_lines(calls)).splitlines() == [
        "GO:0000001\tprocess (modelled descendants only)\ta1\ta2",
        "GO:0000002\tdeath (modelled descendants only)\ta1\ta2",
        "GO:0000003\tpro-death\ta1",
        "GO:0000004\tanti-death\ta2",
    ]
    assert list(background_lines(calls)) == ["a1\n", "a2\n"]


def test_a_gaf_has_the_most_specific_terms_and_is_valid(tmp_path):
    from goatools.anno.gaf_reader import GafReader

    calls = make_calls({"a1": [DEATH], "b1": [BINDING]}, {"a1": {STRONG: 0.7}})
    ids = {"isoform_id": ["NM_1.2", "my iso|1"], "gene_id": ["7157", "ENSG01"], "symbol": ["A|B", ""]}
    path = tmp_path / "calls.gaf"
    path.write_text("".join(gaf_lines(replace(calls, isoforms=pd.DataFrame(ids)), "9606", date(2020, 3, 4))))
    lines = path.read_text().splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("!")]
    assert lines[:3] == ["!gaf-version: 2.2", "!generated-by: isofunc", "!date-generated: 2020-03-04"]
    assert rows[0] == [
        *("NCBIGene", "7157", "A_B", "involved_in", DEATH, "isofunc:imilp", "IEA", "isofunc:inherited", "P"),
        *("", "", "protein", "taxon:9606", "20200304", "isofunc", "", "RefSeq:NM_1.2"),
    ]
    assert [(row[2], row[3], row[4], row[7], row[16]) for row in rows[1:]] == [
        ("A_B", "involved_in", STRONG, "isofunc:de_novo", "RefSeq:NM_1.2"),
        ("ENSG01", "involved_in", GROWTH, "isofunc:inherited", "isofunc:my%20iso%7C1"),
        ("ENSG01", "enables", BINDING, "isofunc:inherited", "isofunc:my%20iso%7C1"),
    ]
    assert [row.GO_ID for row in GafReader(str(path)).associations] == [row[4] for row in rows]


@pytest.mark.parametrize("terms", [[PRO], []])
def test_exports_without_calls(terms):
    calls = make_calls({"a1": []}, terms=terms)
    assert list(gmt_lines(calls)) == []
    assert {line[0] for line in "".join(gaf_lines(calls, "1", date(2020, 1, 1))).splitlines()} == {"!"}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    for name in ("reference", "labels", "evaluation", "calls"):
        (folder / name).mkdir()
    isoforms = isoform_table(["a1", "a2", "b1", "c1"])
    isoforms.to_parquet(folder / "reference/isoforms.parquet")
    isoforms.assign(transcript_id=[f"NM_{n}.1" for n in range(4)]).to_parquet(
        folder / "reference/transcripts.parquet"
    )
    aliases(a={"symbol": "A", "synonym": "p53"}, b={}, c={}).to_parquet(folder / "reference/aliases.parquet")
    ONTOLOGY.save(folder / "labels/ontology.json")
    write_result(pd.DataFrame({"name": ["pro-death", "death"]}), folder / "labels/terms.tsv")
    write_result(pd.DataFrame({"method": ["imilp", "fusion"], "term": PRO}), folder / "evaluation/terms.tsv")
    calls = pd.DataFrame(
        [["a1", DEATH, None, "unresolved"], ["a2", PRO, None, "resolved"], ["b1", PRO, 0.9, "single"]],
        columns=["isoform_id", "term", "probability", "resolution"],
    ).merge(isoforms)
    calls = calls.assign(term_name="name", kind="inherited", score=1.0, term_auc=0.8)
    # isoresolve's file is left over from an earlier config.
    for method, rows in {"fusion": calls, "imilp": calls[:0], "isoresolve": calls}.items():
        typed = rows.assign(method=method).astype(
            dict.fromkeys(["gene_id", "term", "isoform_id"], "category")
        )
        typed.to_parquet(folder / f"calls/{method}.parquet")
    write_result(calls, folder / "predictions.tsv.gz")
    return folder


@pytest.mark.parametrize(
    ("text", "isoforms"),
    [
        *((name, ["a2", "a1"]) for name in ("A", " a ", "P53")),
        *((name, ["a2"]) for name in ("a2", "NM_1", "NM_1.3")),
        *((name, ["b1", "a2"]) for name in (PRO, ALT.lower(), "Pro-death")),
        ("c", []),
    ],
)
def test_a_query_gives_the_most_telling_calls_first(results, text, isoforms):
    assert query(results, text).calls["isoform_id"].tolist() == isoforms


def test_a_query_explains_itself(results):
    assert query(results, "A").text(limit=1).endswith("2 calls, 1 shown.")
    assert query(results, "A", "imilp").text().endswith("No calls.")
    assert "was not modelled" in query(results, "growth").text()
    for arguments, cause in [
        ((results, "pro-d"), "Did you mean: pro-death"),
        ((results, "A", "isoresolve"), "fusion, imilp"),
        ((results / "calls", "A"), "no predictions"),
    ]:
        with pytest.raises(InputError, match=cause):
            query(*arguments)
