import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from isofunc.config import defaults
from isofunc.errors import InputError
from isofunc.formats.obo import read_obo
from isofunc.ontology.annotations import annotate
from isofunc.ontology.graph import Ontology
from isofunc.ontology.selection import select
from tests.toy_go import ACTIVITY, ALT, ANTI, DEATH, GONE, GROWTH, ONTOLOGY, PRO, ROOT, STEP, STRONG, write

GENES = pd.Index([f"g{n:02}" for n in range(30)])
DIRECT = {STRONG: range(3), PRO: range(3, 6), ANTI: range(5, 15), STEP: range(5, 10), GROWTH: range(15, 20)}
DIRECT[ACTIVITY] = range(20, 25)


def run(direct=DIRECT, ontology=ONTOLOGY, terms_file=None, curated=(), **settings):
    pairs = pd.DataFrame(
        [(GENES[n], term) for term in direct for n in direct[term]], columns=["gene_id", "term"]
    )
    return select(pairs, GENES, ontology, defaults("go", **settings), terms_file, curated)


def members(matrix, row):
    return set(matrix[[row]].indices)


def test_labels_of_a_small_case():
    selection = run(min_genes=5, max_genes=15)
    labels, table = selection.labels, selection.terms.set_index("term")
    assert labels.terms.tolist() == [DEATH, PRO, ANTI, STEP, GROWTH, ACTIVITY]
    assert members(labels.positive, 1) == set(range(6))
    assert members(labels.negative, 1) == set(range(6, 15))
    assert labels.labelled.tolist() == [True] * 25 + [False] * 5
    assert table["sibling_share"].tolist() == pytest.approx([0, 1 / 6, 1 / 2, 1, 0, 0])
    assert table["imilp_skip"][table["imilp_skip"] != ""].to_dict() == {
        STEP: "shares over 95% of its genes with its siblings",
        ACTIVITY: "fewer than 5 negative genes",
    }
    assert selection.dropped.to_numpy().tolist() == [
        [ROOT, "20 genes, more than 15"],
        [STRONG, "3 genes, fewer than 5"],
    ]


def test_limits_apply_to_a_subset_but_not_to_a_list(tmp_path):
    assert run(terms="goslim_toy").labels.terms.tolist() == [DEATH]
    listed = [ROOT, ALT, PRO, STRONG, GONE, "GO:0000099"]
    for way in {"terms": listed}, {"terms_file": write(tmp_path / "terms.txt", *listed)}:
        selection = run(max_genes=15, **way)
        assert selection.labels.terms.tolist() == [ROOT, PRO]
        assert selection.dropped["reason"].tolist() == [
            "3 genes, fewer than 5",
            "obsolete, with no replacement",
            "not in the ontology",
        ]


def test_a_term_without_negatives_is_dropped():
    selection = run({PRO: range(10), GROWTH: range(10, 20)})
    assert selection.dropped.to_numpy().tolist() == [[ROOT, "every annotated gene has it"]]


def test_curated_terms_are_modelled_whatever_their_size_but_not_selected():
    table = run({PRO: range(10), GROWTH: range(10, 12)}, terms=PRO, curated=[GROWTH, ANTI, PRO]).terms
    assert table[["term", "n_genes", "selected"]].to_numpy().tolist() == [
        [PRO, 10, True],
        [ANTI, 0, False],
        [GROWTH, 2, False],
    ]


@pytest.mark.parametrize(("terms", "cause"), [("goslim_typo", "all, goslim_toy"), ([STRONG], "fewer than 5")])
def test_a_choice_that_gives_no_term_is_refused(terms, cause):
    with pytest.raises(InputError, match=cause):
        run(terms=terms)


@given(
    st.lists(st.sets(st.integers(0, 7), max_size=3), min_size=8, max_size=8),
    st.lists(st.sets(st.integers(2, 29), max_size=5), min_size=8, max_size=8),
)
def test_labels_equal_the_definitions_on_any_graph(links, genes):
    parents = {f"t{n}": [f"t{parent}" for parent in links[n] if parent < n] for n in range(8)} | {
        "u": [],
        "v": [],
    }
    direct = dict(zip(parents, [*genes, {0, 1}, {2}], strict=True))
    ontology = Ontology("", dict.fromkeys(parents, ""), dict.fromkeys(parents, "BP"), parents, {})

    def descends(term, ancestor):
        return term == ancestor or any(descends(parent, ancestor) for parent in parents[term])

    positive = {
        term: {g for other in parents if descends(other, term) for g in direct[other]} for term in parents
    }
    labels = run(direct, ontology, min_genes=2).labels
    for row, term in enumerate(labels.terms):
        sharing = [other for other in parents if set(parents[other]) & set(parents[term])]
        siblings = [other for other in sharing if not descends(other, term) and not descends(term, other)]
        assert members(labels.positive, row) == positive[term]
        assert (
            members(labels.negative, row)
            == {g for other in siblings for g in positive[other]} - positive[term]
        )


def test_the_human_labels_match_an_independent_implementation(data):
    genes = pd.read_csv(data / "human/transcripts_ccds.tsv.gz", sep="\t", dtype=str).drop_duplicates(
        "gene_id"
    )
    aliases = genes.assign(gene=genes["gene_id"]).melt("gene", ["gene_id", "symbol"], "kind", "alias")
    ontology, settings = read_obo(data / "human/go.obo.gz"), defaults("go", min_genes=5)
    found = annotate(
        data / "human/goa_human.gaf.gz", ontology, aliases.rename(columns={"gene": "gene_id"}), settings
    )
    selection = select(found.pairs, pd.Index(genes["gene_id"]), ontology, settings)
    assert selection.labels.labelled.sum() == 16_623
    assert len(selection.terms) == 10_078
    assert np.sum(selection.terms["n_genes"] >= 10) == 7_016
    assert np.sum(selection.terms["imilp_skip"] == "") == 6_421
    slim = select(
        found.pairs, pd.Index(genes["gene_id"]), ontology, settings, data / "human/slim_terms.txt"
    ).terms
    assert (len(slim), np.sum(slim["imilp_skip"] != "")) == (96, 26)
