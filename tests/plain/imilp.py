"""The iMILP paper's steps for one term, as written: sparse matrices, float64, and nothing shared."""

import numpy as np
from scipy import sparse
from sklearn.metrics import roc_auc_score


def passing(values, settings):
    """The rows of (isoforms, samples) that become nodes."""
    return [
        row
        for row, profile in enumerate(np.asarray(values, float))
        if (profile >= settings["min_level"]).sum() >= settings["min_level_samples"]
        and profile.std(ddof=1) / profile.mean() >= settings["min_cv"]
    ]


def weights(profiles, min_weight):
    """The dense (nodes, nodes) network."""
    z = np.arctanh(np.clip(np.corrcoef(profiles), -0.9999, 0.9999))
    pairs = z[np.triu(np.ones(z.shape, bool), 1)]
    normalised = np.tanh((z - pairs.mean()) / pairs.std())
    normalised[normalised < min_weight] = 0
    np.fill_diagonal(normalised, 0)
    return normalised


def laplacian(weights, nodes, isoforms):
    """D^-1/2 W D^-1/2 as CSR over all isoforms."""
    degrees = weights.sum(axis=1)
    edges = sparse.coo_array(weights)
    values = edges.data / np.sqrt(degrees[edges.row] * degrees[edges.col])
    nodes = np.asarray(nodes, np.int32)
    return sparse.csr_array((values, (nodes[edges.row], nodes[edges.col])), shape=(isoforms, isoforms))


def propagate(operator, nodes, gene_of, labels, settings):
    """The scores of all isoforms. `labels` is 1, -1 or 0 per gene."""
    y = np.zeros(len(gene_of))
    y[nodes] = labels[gene_of[nodes]]
    bag = np.where(y == 0, len(labels), gene_of)
    epsilon = settings["epsilon"] / np.sqrt(np.bincount(gene_of)[gene_of])
    f, last = y, np.zeros(len(y))
    for _ in range(settings["max_iterations"]):
        f = np.where(y > 0, np.where(f > epsilon, f, 0), np.where(y < 0, -1, f))
        norms = np.sqrt(np.bincount(bag, f**2))[bag]
        f = np.divide(f, norms, out=np.zeros(len(f)), where=norms > 0)
        f[y == 0] *= settings["unlabelled_norm"]
        if settings["balance"] and (y < 0).any():
            f[y < 0] *= f[y > 0].sum() / abs(f[y < 0].sum())
        f = operator @ f
        if np.linalg.norm(f - last) < settings["tolerance"] * np.linalg.norm(f):
            break
        last = f
    return f


def predict(networks, gene_of, labels, settings):
    """On the mean of some networks, each given as (operator, nodes)."""
    operator = sum(operator for operator, _ in networks) / len(networks)
    nodes = np.unique(np.concatenate([nodes for _, nodes in networks]))
    return propagate(operator, nodes, gene_of, labels, settings)


def cross_validate(networks, gene_of, labels, fold_of, folds, settings):
    """The AUC over the pooled `folds`, each fold's scores scaled to unit length."""
    scores = np.zeros(len(gene_of))
    for fold in folds:
        f = predict(networks, gene_of, np.where(fold_of == fold, 0, labels), settings)
        held = fold_of[gene_of] == fold
        scores[held] = f[held] / (np.linalg.norm(f) or 1)
    y, single = labels[gene_of], np.bincount(gene_of)[gene_of] == 1
    tested = (y > 0) & single | (y < 0) & (single | (settings["selection_subset"] == "all"))
    return roc_auc_score(y[tested], scores[tested])


def select(networks, gene_of, labels, fold_of, folds, settings):
    """The greedy search: the chosen positions, their AUC, and each network's own."""

    def performance(subset):
        return cross_validate([networks[i] for i in subset], gene_of, labels, fold_of, folds, settings)

    alone = [performance([index]) for index in range(len(networks))]
    first, *others = sorted(range(len(networks)), key=lambda index: -round(alone[index], 12))
    chosen, best = [first], alone[first]
    for index in others:
        auc = performance([*chosen, index])
        if auc <= best + 1e-12:
            break
        chosen, best = [*chosen, index], auc
    return tuple(sorted(chosen)), best, alone
