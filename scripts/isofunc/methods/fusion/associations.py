"""What the training genes of each term have in common."""

import numpy as np
from scipy import sparse

from isofunc.methods.fusion.domains import Domains
from isofunc.methods.fusion.expression import Expression


class Associations:
    """Each method takes `positive`, (terms, training genes) ones and zeros."""

    def __init__(self, expression: Expression, domains: Domains, training: np.ndarray) -> None:
        self.domains = domains.present[training]
        shapes = expression.gene_shape[training]
        centre = shapes.mean(axis=0)
        variances, axes = np.linalg.eigh((shapes - centre).T @ (shapes - centre) / len(shapes))
        # Partial whitening: the faintest axes are mostly noise.
        scale = (variances + 0.3 * variances.mean() + 1e-9) ** -0.5
        self.shapes = (shapes - centre) @ axes * scale
        self.isoform_shapes = ((expression.isoform_shape - centre) @ axes * scale).astype(np.float32)
        self.noise = (variances * scale**2).sum()

    def domain_precision(self, positive: sparse.csr_array) -> np.ndarray:
        """(terms, domains) the share of a domain's genes that have the term, drawn towards 0."""
        return (positive @ self.domains).toarray() / (self.domains.sum(axis=0) + 1)

    def direction(self, positive: sparse.csr_array) -> np.ndarray:
        """(terms, axes) the linear discriminant, shrunk by how long chance alone would make it."""
        count = np.maximum(positive.sum(axis=1), 1)[:, None]
        mean = positive @ self.shapes / count
        strength = (mean**2).sum(axis=1, keepdims=True) * count
        return (mean * strength / (strength + 2 * self.noise + 1e-9)).astype(np.float32)

    def expression_fit(self, direction: np.ndarray, isoforms: np.ndarray) -> np.ndarray:
        """(terms, isoforms) the log-likelihood ratio that each is expressed where the term's genes are."""
        return direction @ self.isoform_shapes[isoforms].T - (direction**2).sum(axis=1, keepdims=True) / 2
