"""Sentence-encoder vectors for single terms, cached on disk."""

from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

BATCH = 128


def encode(texts: list[str], name: str, cache: Path) -> np.ndarray:
    """Return one unit-length, mean-pooled vector per text."""
    known: dict[str, np.ndarray] = {}
    if cache.exists():
        with np.load(cache) as stored:
            known.update(zip(stored["texts"].tolist(), stored["vectors"], strict=True))
    if missing := sorted(set(texts) - known.keys()):
        tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
        # Batches of equal length need no padding.
        by_length = defaultdict(list)
        for text, ids in zip(missing, tokenizer(missing).input_ids, strict=True):
            by_length[len(ids)].append(text)
        for group in by_length.values():
            for start in range(0, len(group), BATCH):
                batch = group[start : start + BATCH]
                with torch.inference_mode():
                    states = model(**tokenizer(batch, return_tensors="pt")).last_hidden_state
                known.update(zip(batch, states.mean(dim=1).numpy(), strict=True))
        cache.parent.mkdir(parents=True, exist_ok=True)
        np.savez(cache, texts=list(known), vectors=np.array(list(known.values())))
    vectors = np.array([known[text] for text in texts], dtype=np.float64)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
