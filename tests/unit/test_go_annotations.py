import csv
import tracemalloc

import pandas as pd
import pytest

from isofunc.config import defaults
from isofunc.errors import InputError
from isofunc.formats import gaf
from isofunc.formats.gaf import read_annotations
from isofunc.formats.idmapping import read_id_mapping
from isofunc.ontology.annotations import annotate
from isofunc.ontology.curated import read_isoform_annotations
from tests.toy_go import ALT, ANTI, GONE, GROWTH, ONTOLOGY, PRO, REPLACED, aliases, gaf_row, write

GENES = aliases(g1={"symbol": "A", "entrez": "11"}, g2={"symbol": "B", "entrez": "12"})


@pytest.fixture
def read(tmp_path):
    def read(*lines, genes=GENES, id_mapping=None, **settings):
        return annotate(
            write(tmp_path / "a.gaf", *lines), ONTOLOGY, genes, defaults("go", **settings), id_mapping
        )

    return read


def pairs(annotations):
    return set(annotations.pairs.itertuples(index=False, name=None))


def gene2go_row(gene, term, qualifier="-", evidence="IDA", taxon=9606):
    return f"{taxon}\t{gene}\t{term}\t{evidence}\t{qualifier}\tname\t1|2\tProcess"


@pytest.mark.parametrize("qualifier", ["NOT", "NOT|enables", "NOT contributes_to", "not|involved_in"])
def test_not_is_never_positive(read, qualifier):
    assert pairs(read(gaf_row("A", PRO, qualifier), gaf_row("B", PRO))) == {("g2", PRO)}
    assert pairs(read(gene2go_row(11, PRO, qualifier), gene2go_row(12, PRO))) == {("g2", PRO)}


@pytest.mark.parametrize("qualifier", ["", "enables", "contributes_to", "acts_upstream_of_negative_effect"])
def test_other_qualifiers_are_not_negation(read, qualifier):
    assert (
        pairs(read(gaf_row("A", PRO, qualifier)))
        == pairs(read(gene2go_row(11, PRO, qualifier)))
        == {("g1", PRO)}
    )


def test_the_evidence_filter(read):
    rows = gaf_row("A", PRO, evidence="IEA"), gaf_row("A", GROWTH, evidence="ND"), gaf_row("B", ANTI)
    assert pairs(read(*rows)) == {("g2", ANTI)}
    assert pairs(read(*rows, exclude_evidence=["nd"])) == {("g1", PRO), ("g2", ANTI)}
    with pytest.raises(InputError, match="go.exclude_evidence"):
        read(*rows[:2])


def test_old_ids_are_followed_or_counted(read):
    found = read(gaf_row("A", ALT), gaf_row("A", REPLACED), gaf_row("B", GONE), gaf_row("B", "GO:0000099"))
    assert pairs(found) == {("g1", PRO), ("g1", ANTI)}
    assert [count for step, count in found.counts.items() if "term" in step] == [2, 1, 1]


def test_an_ontology_that_lacks_the_annotated_terms_is_refused(read):
    with pytest.raises(InputError, match="50% .* GO:0000099.* slim"):
        read(gaf_row("A", PRO), gaf_row("B", "GO:0000099"))


@pytest.mark.parametrize(
    ("reference", "row", "key"),
    [
        ({"symbol": "A"}, {}, "symbol"),
        ({"xref": "Q99999"}, {"id": "Q99999"}, "id"),
        ({"xref": "MGI:5", "symbol": "A"}, {"id": "MGI:5"}, "id"),
        ({"xref": "ENSG01.4"}, {"id": "ENSG01"}, "id"),
        ({"xref": "YAL001C"}, {"synonyms": "X|YAL001C"}, "synonyms"),
        ({"symbol": "NEW", "synonym": "A"}, {}, "symbol"),
    ],
)
def test_each_kind_of_key_joins_and_gives_its_share(read, reference, row, key):
    found = read(gaf_row("A", PRO, **row), gaf_row("OTHER", ANTI), genes=aliases(g1=reference))
    assert pairs(found) == {("g1", PRO)}
    assert f"joins by {key}: 1 of its 2 gene products (50%)" in found.notes[0]


@pytest.mark.parametrize("id", ["11", "MGI:11"])
def test_another_database_s_number_is_not_an_entrez_id(read, id):
    with pytest.raises(InputError, match="only 0 of"):
        read(gaf_row("X", PRO, id=id))
    assert pairs(read(gaf_row("X", PRO, id="11").replace("DB", "NCBIGene"))) == {("g1", PRO)}


def test_one_key_serves_the_whole_file(read):
    rows = gaf_row("A", PRO), gaf_row("B", PRO), gaf_row("C", ANTI, id="g1", synonyms="A|g2")
    assert pairs(read(*rows)) == {("g1", PRO), ("g2", PRO)}
    assert pairs(read(*rows, join="id")) == {("g1", ANTI)}


def test_a_doubtful_synonym_is_not_guessed(read):
    genes = aliases(
        g1={"symbol": "A", "synonym": "B OWN"}, g2={"symbol": "B"}, g3={"synonym": "X"}, g4={"synonym": "X"}
    )
    found = read(
        gaf_row("A", PRO), gaf_row("B", ANTI), gaf_row("X", PRO), gaf_row("OWN", GROWTH), genes=genes
    )
    assert pairs(found) == {("g1", PRO), ("g2", ANTI)}
    assert "2 ambiguous names were left out: OWN, X." in found.notes


def test_a_uniprot_id_mapping_joins(read, tmp_path):
    rows = gaf_row("X", PRO, id="Q00001"), gaf_row("Y", ANTI, id="Q00002")
    selected = ["\t".join([id, "X_HUMAN", genes, *[""] * 19]) for id, genes in [("Q00001", "11; 12")]]
    found = read(*rows, id_mapping=write(tmp_path / "selected.tab", *selected))
    assert pairs(found) == {("g1", PRO), ("g2", PRO)}
    found = read(*rows, id_mapping=write(tmp_path / "map.dat", "Q00001\tGeneID\t11", "Q00002\tGI\t12"))
    assert pairs(found) == {("g1", PRO)}
    with pytest.raises(InputError, match="not a UniProt id mapping"):
        read(*rows, id_mapping=tmp_path / "a.gaf")


def test_another_species_is_refused_with_names_from_both_sides(read):
    genes = aliases(**{f"g{n}": {"symbol": f"ABC{n}"} for n in range(20)})
    with pytest.raises(InputError, match="only 1 of.*Abc1.*ABC1.*species"):
        read(gaf_row("ABC0", PRO), *(gaf_row(f"Abc{n}", PRO) for n in range(1, 20)), genes=genes)


def test_a_gaf_of_several_species_needs_the_taxon(read):
    rows = gaf_row("A", PRO), gaf_row("A", ANTI, id="Q", taxon=9913)
    with pytest.raises(InputError, match="go.taxon.*9606, 9913"):
        read(*rows)
    assert pairs(read(*rows, taxon=9913)) == {("g1", ANTI)}


def test_gene2go_of_all_species_is_read_in_bounded_memory(tmp_path):
    others = [gene2go_row(taxon * 1000 + n, PRO, taxon=taxon) for taxon in range(1, 101) for n in range(200)]
    others = [row.replace("name", "x" * 1000) for row in others]
    ours = gene2go_row(11, PRO), gene2go_row(13, ANTI)
    path = write(tmp_path / "gene2go", "#tax_id\tGeneID\tGO_ID", *others[:10_000], *ours, *others[10_000:])
    tracemalloc.start()
    rows = read_annotations(path, {"11"}).rows
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert rows["id"].tolist() == ["11", "13"]
    assert peak < path.stat().st_size / 2
    found = annotate(path, ONTOLOGY, GENES, defaults("go"))
    assert (pairs(found), found.taxon) == ({("g1", PRO)}, "9606")


def test_gene2go_without_entrez_ids_in_the_reference_is_refused(read):
    with pytest.raises(InputError, match="Entrez"):
        read(gene2go_row(99, PRO))


def test_a_few_malformed_rows_are_skipped_and_many_stop(read):
    good, cut = gaf_row("A", PRO), gaf_row("B", PRO)[:40]
    found = read("!gaf-version: 2.1", *[good] * 20, cut, gaf_row("B", "GO:12"))
    assert pairs(found) == {("g1", PRO)}
    assert "Malformed rows were skipped, at lines 22, 23." in found.notes
    with pytest.raises(InputError, match="2 of 3 rows.*lines 2, 3"):
        read(good, cut, cut)
    with pytest.raises(InputError, match="neither a GAF"):
        read("<html>", "Not found")


def test_a_file_over_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(gaf, "MAX_ROWS", 3)
    with pytest.raises(InputError, match="over 3 annotations"):
        read(*[gaf_row("A", PRO)] * 4)


def test_symbols_that_became_dates_are_named_and_not_guessed(read):
    rows = gaf_row("A", PRO), gaf_row("sep-1", PRO)
    assert pairs(read(*rows)) == {("g1", PRO)}
    with pytest.raises(InputError, match="into dates: 2-Sep, 1-Mar"):
        read(*rows, gaf_row("2-Sep", PRO), gaf_row("1-Mar", PRO))


@pytest.mark.parametrize("separator", "\t,;")
@pytest.mark.parametrize(("row", "names"), [(gaf_row, "AB"), (gene2go_row, (11, 12))])
def test_a_file_saved_from_a_spreadsheet(tmp_path, separator, row, names):
    rows = [["My annotations"], [], ["DB", "id"], row(names[0], PRO.lower()).split("\t"), [""] * 17]
    with (tmp_path / "a.csv").open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream, delimiter=separator).writerows([*rows, row(names[1], ANTI, "NOT").split("\t")])
    found = annotate(tmp_path / "a.csv", ONTOLOGY, GENES, defaults("go"))
    assert (pairs(found), found.counts["malformed rows, skipped"]) == ({("g1", PRO)}, 0)


@pytest.mark.parametrize(
    ("name", "count", "negated", "taxon"),
    [
        ("goa_yeast.gaf", 587, 0, "559292"),
        ("human_uniprot_2.2_noheader.gaf", 232, 1, "9606"),
        ("mgi.gaf", 105, 0, "10090"),
        ("pombase.gaf", 370, 0, "4896"),
        ("qualifiers-2.2.gaf", 9, 2, "4896"),
        ("gene2go.gemma.tsv", 61, 0, "9606"),
    ],
)
def test_real_annotation_files(data, name, count, negated, taxon):
    file = read_annotations(data / "formats/go" / name, {"2683"})
    assert (len(file.rows), file.rows["negated"].sum(), file.malformed) == (count, negated, [])
    assert file.rows["taxon"].mode()[0] == taxon


def test_a_real_id_mapping_serves_as_one_but_not_as_annotations(data):
    path = data / "formats/go/idmapping_selected.old23col.tab"
    assert read_id_mapping(path, {"P15711", "Q43495"}) == {"P15711": {"3500484"}, "Q43495": set()}
    with pytest.raises(InputError, match="go.id_mapping"):
        read_annotations(path, set())


TRANSCRIPTS = pd.DataFrame(
    {"transcript_id": ["t1", "t2", "t3"], "isoform_id": ["i1", "i1", "i2"], "gene_id": "g"}
)
HEADER = "Transcript ID,Term,Has function"


def test_isoform_annotations_are_resolved_and_contradictions_left_out(tmp_path):
    rows = f"t1,{ALT},TRUE", f"t2,{PRO},1", f"t3,{PRO.lower()},no", f"t1,{ANTI},1", f"t2,{ANTI},0"
    path = write(tmp_path / "a.csv", HEADER, *rows, f"t1,{GONE},1", f"t9,{PRO},1")
    table = read_isoform_annotations(path, TRANSCRIPTS, ONTOLOGY)
    assert table.to_numpy().tolist() == [["i1", PRO, True], ["i2", PRO, False]]
    assert read_isoform_annotations(None, TRANSCRIPTS, ONTOLOGY).dtypes.equals(table.dtypes)


@pytest.mark.parametrize(
    ("row", "cause"), [(f"t1,{PRO},", "line 2: has_function"), ("t1,death,1", "line 2: term")]
)
def test_a_doubtful_isoform_annotation_is_refused(tmp_path, row, cause):
    with pytest.raises(InputError, match=cause):
        read_isoform_annotations(write(tmp_path / "a.csv", HEADER, row), TRANSCRIPTS, ONTOLOGY)
