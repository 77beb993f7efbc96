import logging

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isofunc.errors import InputError
from isofunc.reference.ids import match_ids, to_isoforms

TRANSCRIPTS = pd.DataFrame(
    {
        "transcript_id": ["NM_1.1", "NM_2.1", "NR_3.1"],
        "isoform_id": ["CCDS1", "CCDS1", ""],
        "gene_id": ["G1", "G1", "G2"],
    }
)


@pytest.mark.parametrize(
    ("ids", "known", "positions"),
    [
        (["ENST02.1", "ENST01.7"], ["ENST01", "ENST02"], [1, 0]),
        (["ENST02", "ENST03"], ["ENST01.7", "ENST02.1"], [1, -1]),
        (["NM_1.3"], ["NM_1.4"], [0]),
        (["NM_1"], ["NM_1.10", "NM_1.9"], [0]),
        (["NM_1.1", "NM_1.2"], ["NM_1.2"], [-1, 0]),
        (["tx1.2", "tx2.1"], ["tx2", "tx1"], [1, 0]),
        (["ENST01.2_4"], ["ENST01.2"], [0]),
        (["ENST01.2|ENSG01.1|-|-|A-201|A|90|CDS:1-90|"], ["ENST01"], [0]),
        (["ENST01"], ["ENST01.2|ENSG01.1|-|-|A-201|A|90|CDS:1-90|"], [0]),
        (["gi|12|ref|NM_2.1|", "gi|13|ref|NM_1.1|"], ["NM_1.1", "NM_2"], [1, 0]),
        (["transcript:ENST01", "rna-NM_1.1"], ["NM_1.1", "ENST01.4"], [1, 0]),
        (["ENST01.2", "ENST01.2_PAR_Y", "ENSTR01.2"], ["ENST001.2", "ENST01.2"], [1, 1, 0]),
        (["a"], [], [-1]),
        ([], ["a"], []),
    ],
)
def test_spellings_of_one_id_match(ids, known, positions):
    assert match_ids(ids, known).positions.tolist() == positions


@pytest.mark.parametrize(
    ("ids", "known", "positions"),
    [
        (["AT1G01020.2", "AT1G01020.1"], ["AT1G01020.1", "AT1G01020.2"], [1, 0]),
        (["AT1G01020.2"], ["AT1G01020.1"], [-1]),
        (["AT1G01010", "AT1G01020"], ["AT1G01010.1", "AT1G01020.1", "AT1G01020.2"], [-1, -1]),
        (["F54D7.7.1", "F54D7.7.2"], ["F54D7.7"], [-1, -1]),
        (["F54D7.7", "F54D7.7.1"], ["F54D7.7"], [0, -1]),
        (["F54D7.7"], ["F54D7.6"], [-1]),
        (["TR1|c0_g1_i2"], ["TR1|c0_g1_i1", "TR1|c0_g1_i3"], [-1]),
        (["TR2|c0_g1_i2"], ["TR1|c0_g1_i1", "TR1|c0_g1_i2", "TR2|c0_g1_i1"], [-1]),
    ],
)
def test_distinct_ids_are_never_merged(ids, known, positions):
    assert match_ids(ids, known).positions.tolist() == positions


@given(st.lists(st.text("AT12._|", max_size=6), unique=True), st.randoms())
def test_an_exact_match_always_wins(known, random):
    order = random.sample(range(len(known)), len(known))
    assert match_ids([known[at] for at in order] + ["other"], known).positions.tolist() == [*order, -1]


def test_isoforms_are_found_by_transcript_or_by_their_own_id_and_the_log_says_how(caplog):
    with caplog.at_level(logging.INFO, "isofunc"):
        found = to_isoforms(["NM_1.1", "NM_2", "CCDS1", "NR_3.1", "NM_9"], TRANSCRIPTS, "m.tsv")
    assert found.tolist() == ["CCDS1", "CCDS1", "CCDS1", "", ""]
    assert "m.tsv: 4 of 5 ids match: 3 exactly, 1 without versions" in caplog.text


@pytest.mark.parametrize(("name", "mend"), [("ENST1", "one annotation"), ("G1", "gene ids")])
def test_no_match_shows_both_sides(name, mend):
    with pytest.raises(InputError, match=f"m.tsv.*'{name}'.*'NM_1.1'.*{mend}"):
        to_isoforms([name], TRANSCRIPTS, "m.tsv")
