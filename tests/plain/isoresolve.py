"""IsoResolve for one term, step by step on the data matrices, to test and time the batched one against."""

import numpy as np


def coefficients(x, y, genes, isoforms, penalty, k):
    """(k, features) b with 1 to k components. The matrices are taken as given."""
    weights, loadings, slopes, found = [], [], [], []
    for _ in range(k):
        gap = genes.T @ genes / (len(genes) - 1) - isoforms.T @ isoforms / (len(isoforms) - 1)
        w = np.linalg.solve(np.eye(len(gap)) + penalty / (2 * y @ y) * gap, x.T @ y)
        w /= np.linalg.norm(w)
        t = x @ w
        weights.append(w)
        loadings.append(x.T @ t / (t @ t))
        slopes.append(y @ t / (t @ t))
        y = y - slopes[-1] * t
        x, genes, isoforms = (deflate(rows, w) for rows in (x, genes, isoforms))
        found.append(np.transpose(weights) @ np.linalg.solve(loadings @ np.transpose(weights), slopes))
    return np.array(found)


def deflate(rows, w):
    t = rows @ w
    return rows - np.outer(t, rows.T @ t / (t @ t))


def scores(features, gene_of, positive, training, penalty, k):
    """(isoforms,) from masks over the genes, with everything centred as the workflow does."""
    genes = np.zeros((len(training), features.shape[1]))
    np.add.at(genes, gene_of, features)
    isoforms = features[training[gene_of]]
    alone = (training & (np.bincount(gene_of) == 1))[gene_of]
    x = np.vstack([genes[training], features[alone]])
    y = np.concatenate([positive[training], positive[gene_of][alone]]).astype(float)
    centred = (part - part.mean(axis=0) for part in (x, y, genes[training], isoforms))
    return (features - isoforms.mean(axis=0)) @ coefficients(*centred, penalty, k)[-1]
