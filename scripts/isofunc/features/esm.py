"""ESM-2 embeddings of proteins (Lin et al. 2023). Needs the `esm` extra."""

import hashlib
import math
from pathlib import Path

import numpy as np
import pandas as pd

from isofunc.errors import InputError
from isofunc.features.cache import cached_vectors

try:
    import torch
    from transformers import AutoConfig, AutoTokenizer, EsmModel
except ImportError:
    raise InputError(
        "features.esm.model needs torch and transformers. "
        "Install isofunc with its `esm` extra, or run with --sdm conda."
    ) from None

WINDOW = 1022  # the most residues that ESM-2 was trained on at once


class Embedder:
    """The last layer, averaged over a protein's residues."""

    def __init__(self, model: str) -> None:
        try:
            if AutoConfig.from_pretrained(model).model_type != "esm":
                raise InputError(f"features.esm.model: {model!r} is not an ESM model. Name an ESM-2 model.")
            self.tokenizer = AutoTokenizer.from_pretrained(model)
            self.model = EsmModel.from_pretrained(model, add_pooling_layer=False).float().eval()
        except (OSError, ValueError) as error:
            raise InputError(
                f"features.esm.model: {model!r} cannot be loaded. Check its name and the network, "
                f"or give the folder of a downloaded copy. {error}"
            ) from None

    def __call__(self, sequence: str) -> np.ndarray:
        """(dimensions,). A long protein goes in equal pieces. Unbatched, so that no protein moves another."""
        tokens = np.array(self.tokenizer.convert_tokens_to_ids(list(sequence)))
        total = 0
        with torch.inference_mode():
            for piece in np.array_split(tokens, math.ceil(len(tokens) / WINDOW)):
                framed = torch.tensor([[self.tokenizer.cls_token_id, *piece, self.tokenizer.eos_token_id]])
                states = self.model(framed, attention_mask=torch.ones_like(framed)).last_hidden_state
                total += states[0, 1:-1].sum(0).numpy()
        return np.asarray(total / len(tokens), dtype=np.float32)

    def fingerprint(self) -> str:
        """Of the weights, since one name may stand for different ones over time."""
        digest = hashlib.sha256()
        for name, weights in sorted(self.model.named_parameters()):
            if name.startswith(("encoder.", "embeddings.word_embeddings.")):
                digest.update(weights.detach().contiguous().numpy().data)
        return digest.hexdigest()[:16]


def embed(proteins: pd.DataFrame, model: str, cache: str | Path, threads: int = 1) -> pd.DataFrame:
    """`isoform_id`, then one float32 column per dimension, for the isoforms that have a protein."""
    torch.set_num_threads(threads)
    embedder = Embedder(model)
    vectors = cached_vectors(proteins["sequence"].tolist(), embedder, Path(cache) / embedder.fingerprint())
    table = pd.DataFrame(vectors).add_prefix("esm_")
    return pd.concat([proteins[["isoform_id"]].reset_index(drop=True), table], axis=1)
