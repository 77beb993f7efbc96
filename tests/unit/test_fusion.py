import numpy as np
import pandas as pd
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel

from isofunc.bags import Bags
from isofunc.evaluation.folds import Folds
from isofunc.evaluation.metrics import measure
from isofunc.evaluation.nested import held_out_scores
from isofunc.methods.fusion import method as fusion_module
from isofunc.methods.fusion.domains import Domains
from isofunc.methods.fusion.expression import Expression
from isofunc.methods.fusion.isoforms import WEIGHTS
from isofunc.methods.fusion.kernel import RIDGE, Ridge
from isofunc.methods.fusion.method import Fusion
from isofunc.methods.fusion.sequences import Sequences
from tests.planted import labels_of, plant

WORLD, FOLDS = plant(), Folds.draw(np.arange(300), 3, 1, 0)
BAGS, EVERY_GENE = WORLD.bags, np.ones(300, bool)
NOISE = plant(studies=1, seed=0).studies["study0"].apply(np.random.default_rng(0).permutation)


def held_out_auc(fusion, labels=WORLD.labels):
    scores = held_out_scores(fusion, fusion.tune(labels, FOLDS).settings, BAGS, labels, FOLDS)
    return measure(scores, BAGS, labels, FOLDS).query("protocol == 'genes' and subset == 'all'")["auc"].mean()


def final_scores(fusion):
    return fusion.score(WORLD.labels, fusion.tune(WORLD.labels, FOLDS).settings[-1], EVERY_GENE)


def protein_families():
    rng = np.random.default_rng(0)
    residues = rng.choice(list("ACDEFGHIKLMNPQRSTVWY"), (len(BAGS.isoforms), 120))
    terms, isoforms = np.nonzero(WORLD.carries)
    residues[isoforms, 50:70] = residues[terms, :20]
    proteins = pd.DataFrame({"isoform_id": BAGS.isoforms, "sequence": ["".join(row) for row in residues]})
    proteins.loc[isoforms, "sequence"] += "A"  # the carrier is the longest, so it describes its gene
    return proteins


def embeddings():
    vectors = np.random.default_rng(0).normal(BAGS.best(WORLD.carries).T[BAGS.gene_of], 0.3)
    return pd.DataFrame(vectors, BAGS.isoforms).reset_index()


@pytest.mark.parametrize(
    "evidence",
    [
        {"studies": WORLD.studies},
        {"studies": {"noise": NOISE}, "domains": WORLD.domains},
        {"studies": {"noise": NOISE}, "proteins": protein_families()},
        {"studies": {"noise": NOISE}, "embeddings": embeddings()},
    ],
    ids=["expression", "domains", "proteins", "embeddings"],
)
def test_each_kind_of_evidence_alone_finds_the_genes(evidence):
    assert held_out_auc(Fusion(WORLD.isoforms, **evidence)) > 0.9


def test_shuffled_labels_give_chance():
    order = np.random.default_rng(0).permutation(300)
    labels = labels_of(WORLD.labels.positive.toarray()[:, order], WORLD.labels.labelled[order])
    assert held_out_auc(Fusion(WORLD.isoforms, WORLD.studies, WORLD.domains), labels) == pytest.approx(
        0.5, abs=0.07
    )


@pytest.mark.parametrize("evidence", [(WORLD.studies, None), ({"noise": NOISE}, WORLD.domains)])
def test_the_planted_isoform_ranks_first_and_every_gene_keeps_one(evidence):
    fusion = Fusion(WORLD.isoforms, *evidence)
    scores = final_scores(fusion)
    first = scores == BAGS.best(scores)[:, BAGS.gene_of]
    assert first[WORLD.carries & (BAGS.sizes > 1)[BAGS.gene_of]].mean() > 0.9
    assert BAGS.best(fusion.inherits(scores)).all()


def test_a_genome_dealt_to_several_models_is_still_learned(monkeypatch):
    monkeypatch.setattr(fusion_module, "GENES_PER_MODEL", 100)
    assert held_out_auc(Fusion(WORLD.isoforms, WORLD.studies)) > 0.9


def test_isoforms_with_no_evidence_are_scored_and_not_told_apart():
    gene = np.flatnonzero(BAGS.sizes == 3)[0]
    unseen = BAGS.gene_of == gene
    studies = {name: table[~unseen].reindex(BAGS.isoforms) for name, table in WORLD.studies.items()}
    domains = WORLD.domains[~WORLD.domains["isoform_id"].isin(BAGS.isoforms[unseen])]
    fusion = Fusion(WORLD.isoforms, studies, domains, protein_families()[~unseen])
    scores = final_scores(fusion)
    assert np.isfinite(scores).all() and fusion.inherits(scores)[:, unseen].all()


def test_users_isoform_labels_are_honoured_and_learned_from_but_never_in_their_own_fold():
    # These labels name the least expressed isoform, against the fixed weights.
    genes = np.flatnonzero((BAGS.sizes > 1) & WORLD.labels.labelled)
    least = NOISE.mean(axis=1).groupby(BAGS.gene_of).idxmin()[genes]
    terms = WORLD.labels.positive.toarray().argmax(axis=0)[genes]
    known = pd.DataFrame({"isoform_id": least, "term": WORLD.labels.terms[terms], "has_function": True})
    fusion = Fusion(WORLD.isoforms, {"noise": NOISE}, isoform_labels=known)
    settings = fusion.tune(WORLD.labels, FOLDS).settings
    scores = fusion.score(WORLD.labels, settings[-1], EVERY_GENE)
    assert (scores[terms, BAGS.isoforms.get_indexer(least)] == BAGS.best(scores)[terms, genes]).all()
    assert settings[-1].weights[0] < WEIGHTS.iloc[0] / 2

    fewer = Fusion(WORLD.isoforms, {"noise": NOISE}, isoform_labels=known[~FOLDS.genes(0)[genes]])
    other = fewer.tune(WORLD.labels, FOLDS).settings[0]
    np.testing.assert_array_equal(settings[0].weights, other.weights)
    pd.testing.assert_frame_equal(settings[0].known, other.known)


@pytest.mark.parametrize("declared_targets", [1, 1000])
def test_ridge_equals_scikit_learns_on_the_documented_kernel(declared_targets):
    kernel = Fusion(WORLD.isoforms, WORLD.studies, WORLD.domains).kernel
    gaussian, shared = (
        rbf_kernel(kernel.features, gamma=1),
        (kernel.signatures @ kernel.signatures.T).toarray(),
    )
    whole, targets = (
        gaussian + shared * (0.6 + 1.2 * gaussian),
        np.random.default_rng(0).normal(size=(3, 200)),
    )
    expected = (
        KernelRidge(alpha=RIDGE, kernel="precomputed")
        .fit(whole[:200, :200], targets.T)
        .predict(whole[200:, :200])
    )
    found = Ridge(kernel, np.arange(200), np.arange(200, 300), declared_targets).predict(targets)
    np.testing.assert_allclose(found, expected.T, atol=1e-4)


PAIR = Bags.from_table(pd.DataFrame({"isoform_id": list("abcd"), "gene_id": list("gggh")}))


def test_a_truncated_domain_is_partly_lost():
    hits = pd.DataFrame({"isoform_id": list("aab"), "domain": list("xyx"), "start": 1, "end": [100, 50, 25]})
    assert Domains.of(hits, PAIR).lost.toarray().tolist() == [[0, 0], [0.75, 1], [1, 1], [0, 0]]


def test_an_isoform_without_a_sequence_is_not_taken_for_a_short_one():
    proteins = pd.DataFrame({"isoform_id": ["a", "b"], "sequence": ["M" * 40, "M" * 10]})
    assert Sequences.of(proteins, None, PAIR).missing.tolist() == [0, 0.75, 0.375, 0]


def length_clue(hits, proteins=None):
    isoforms = pd.DataFrame({"isoform_id": list("abcd"), "gene_id": list("gggh")})
    studies = {"study": pd.DataFrame(np.arange(8.0).reshape(4, 2), PAIR.isoforms)}
    return Fusion(isoforms, studies, hits, proteins).isoform_clues.general[
        WEIGHTS.index.get_loc("length kept")
    ]


def test_the_ends_of_domains_stand_in_for_length_unless_proteins_give_it():
    hits = pd.DataFrame({"isoform_id": list("aab"), "domain": list("xyx"), "start": 1, "end": [49, 99, 24]})
    proteins = pd.DataFrame({"isoform_id": list("abc"), "sequence": ["M" * 100, "M" * 200, "M" * 50]})
    assert length_clue(hits) == pytest.approx([0, -0.75, -0.99, 0])
    assert length_clue(hits, proteins) == pytest.approx([-0.5, 0, -0.75, 0])


@pytest.mark.parametrize("ends", [[None, None], [99, None]])
def test_a_domain_without_a_position_does_not_make_its_isoform_short(ends):
    hits = pd.DataFrame({"isoform_id": list("ab"), "domain": "x", "start": 1, "end": ends})
    assert not length_clue(hits).any()


def test_peaks_come_from_the_studies_that_measured_an_isoform():
    first = pd.DataFrame([[8.9, 0.9], [4.9, 4.9], [np.nan] * 2, [1, 3]], PAIR.isoforms)
    second = pd.DataFrame([[1.9, 1.9], [7.9, 7.9], [np.nan] * 2, [np.nan] * 2], PAIR.isoforms)
    expression = Expression.of({"first": first, "second": second}, PAIR)
    assert expression.peak_share == pytest.approx([5 / 10.1, 8 / 10.1, 1 / 3, 1])
    assert np.expm1(expression.peak_level) == pytest.approx([8.9, 7.9, 0, 3])


def test_a_lost_domain_costs_an_isoform_the_terms_of_that_domain_and_no_others():
    # Each gene has a long and a short isoform. The long one of the first 150 has a domain that marks term 0.
    genes = np.repeat([f"g{n:03}" for n in range(300)], 2)
    isoforms = pd.DataFrame({"isoform_id": genes + np.tile([".long", ".short"], 300), "gene_id": genes})
    levels = np.repeat(np.random.default_rng(0).lognormal(size=(300, 8)), 2, axis=0)
    hits = pd.DataFrame({"isoform_id": isoforms["isoform_id"][:300:2], "domain": "kinase"})
    labels = labels_of(np.array([np.arange(300) < 150, np.arange(300) % 10 == 0]), EVERY_GENE)
    fusion = Fusion(isoforms, {"study": pd.DataFrame(levels, isoforms["isoform_id"])}, hits)
    inherits = fusion.inherits(fusion.score(labels, fusion.tune(labels, FOLDS).settings[-1], EVERY_GENE))
    assert inherits[:, :2].tolist() == [[True, False], [True, True]]
