import pytest

from isofunc.errors import InputError
from isofunc.formats.obo import read_obo
from isofunc.formats.termlist import read_terms
from isofunc.ontology.graph import Ontology
from isofunc.ontology.settings import names_a_file
from tests.toy_go import ANTI, DEATH, GROWTH, ONTOLOGY, PRO, ROOT, STEP, STRONG, gaf_row, write


def go(number):
    return f"GO:{number:07}"


def stanza(number, *lines):
    return "\n".join(
        ["[Term]", f"id: {go(number)}", f"name: t{number}", "namespace: biological_process", *lines]
    )


def obo(tmp_path, *stanzas):
    return read_obo(write(tmp_path / "go.obo", "data-version: releases/2020-02-02", *stanzas))


def test_only_is_a_and_part_of_are_followed(tmp_path):
    links = [
        f"is_a: {go(1)} ! one",
        f'relationship: part_of {go(2)} {{source="x"}} ! two',
        "is_a: BFO:0000015",
    ]
    links += [f"relationship: {name} {go(3)}" for name in ("regulates", "has_part", "positively_regulates")]
    links += [f"intersection_of: part_of {go(3)}"]
    ontology = obo(tmp_path, stanza(1), stanza(2), stanza(3), stanza(4, *links), "[Typedef]\nid: part_of")
    assert ontology.ancestors(go(4)) == {go(1), go(2)}
    assert (ontology.release, len(ontology.names)) == ("2020-02-02", 4)


def test_old_ids_lead_to_the_current_term(tmp_path):
    obsolete = "is_obsolete: true"
    ontology = obo(
        tmp_path,
        stanza(1, f"alt_id: {go(2)}", f"alt_id: {go(9)}"),
        stanza(3, obsolete, f"replaced_by: {go(4)}", f"alt_id: {go(10)}"),
        stanza(4, obsolete, f"replaced_by: {go(2)}"),
        stanza(5, obsolete, f"consider: {go(1)}"),
        stanza(6, obsolete, f"replaced_by: {go(6)}"),
        stanza(7),
        stanza(8, obsolete, f"replaced_by: {go(1)}", f"replaced_by: {go(7)}"),
        stanza(9, obsolete),
    )
    assert [ontology.resolve(go(n)) for n in (1, 2, 3, 4, 9, 10)] == [go(1)] * 6
    assert [ontology.resolve(go(n)) for n in (5, 6, 8, 99)] == [None] * 4


@pytest.mark.parametrize(
    ("stanzas", "cause"),
    [
        ([stanza(1, f"is_a: {go(2)}"), stanza(2, f"is_a: {go(1)}")], "cycle"),
        ([stanza(1, f"is_a: {go(2)}")], "GO:0000002, a parent of GO:0000001, is missing"),
        (["[Term]\nid: GO:0000001"], "no GO namespace"),
        (["<html>Not found</html>"], "no GO term"),
        ([gaf_row("A", PRO)], "no GO term"),
    ],
)
def test_a_broken_ontology_is_refused(tmp_path, stanzas, cause):
    with pytest.raises(InputError, match=cause):
        obo(tmp_path, *stanzas)


def test_ancestry_holds_through_terms_that_are_left_out():
    assert ONTOLOGY.ancestry([STRONG, ROOT, STEP]).toarray().tolist() == [[1, 1, 0], [0, 1, 0], [0, 1, 1]]


def test_an_ontology_is_the_same_after_saving(tmp_path):
    ONTOLOGY.save(tmp_path / "go.json")
    assert Ontology.load(tmp_path / "go.json") == ONTOLOGY


@pytest.mark.parametrize("name", ["go-basic.excerpt", "go-nucleus", "goslim_generic", "viral_gene_silence"])
def test_real_ontologies_are_read_as_goatools_reads_them(data, name, tmp_path):
    from goatools.obo_parser import OBOReader

    path = data / f"formats/go/{name}.obo"
    only_terms = write(tmp_path / "terms.obo", path.read_text().partition("[Typedef]")[0])
    terms = [
        t
        for t in OBOReader(str(only_terms), {"relationship"})
        if t.id.startswith("GO:") and not t.is_obsolete
    ]
    ontology = read_obo(path)
    assert ontology.names == {term.id: term.name for term in terms}
    for term in terms:
        parents = term._parents | set(term.relationship.get("part_of", ()))
        assert set(ontology.parents(term.id)) == {parent for parent in parents if parent.startswith("GO:")}
        assert all(ontology.resolve(old) == term.id for old in term.alt_ids)


@pytest.mark.parametrize(
    "text",
    [
        f"{PRO}\n{STEP}\n{PRO}\n",
        f"\ufeffMy terms of 2020\r\n\r\nterm\r\n go:0000003 \r\n# {GROWTH}\r\nGO_0000006 # a remark\r\n",
        f"{PRO}, {STEP}",
        f'id;name\n"{PRO}";"pro-death"\n;\nGO: 0000006;step',
        f"pro-death ({PRO})\nhttp://purl.obolibrary.org/obo/GO_0000006",
        "Term name\nPro-death\nstep, first",
        f"format-version: 1.2\n[Term]\nid: {PRO} ! pro\nis_a: {DEATH}\n[Term]\nid: {STEP}",
    ],
)
def test_a_list_of_terms_as_people_type_it(tmp_path, text):
    assert read_terms(write(tmp_path / "terms.txt", text), ONTOLOGY) == [PRO, STEP]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"GO:000003\n{ANTI}", "line 1.*not a GO id"),
        (f"{ANTI}\n3", "line 2.*not a GO id"),
        (f"{ANTI}\nG0:0000003", "line 2.*not a GO id"),
        (f"{ANTI}\ngrwoth", "line 2.*neither"),
        ("grwoth\ndeath", "line 1.*neither"),
        (f"{PRO} is a child of {DEATH}", "several GO ids"),
        ("", "no GO term"),
    ],
)
def test_a_doubtful_list_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read_terms(write(tmp_path / "terms.txt", text), ONTOLOGY)


def test_terms_name_a_file_only_if_they_can_be_nothing_else(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "mine", PRO)
    assert all(map(names_a_file, ["mine", "absent.txt", "lists/terms", "https://example.org/terms"]))
    assert not any(map(names_a_file, ["all", "goslim_generic", PRO, [PRO]]))
