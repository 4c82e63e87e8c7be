"""Tiny random models, built offline, that stand in for those on the hub."""

import atexit
import shutil
import string
import tempfile
from functools import cache
from pathlib import Path

EMOTIONS = ("sadness", "joy", "love", "anger", "fear", "surprise")


def save_model(folder, labels=None, seed=0, **settings):
    """Save a BERT of two layers that reads letter by letter; with labels, as a classifier."""
    import torch
    import transformers

    characters = string.ascii_lowercase + string.digits + string.punctuation
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    tokens += [f"##{character}" for character in characters]
    Path(folder, "vocab.txt").write_text("\n".join(tokens))
    config = transformers.BertConfig(
        vocab_size=len(tokens),
        hidden_size=8,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=16,
        initializer_range=0.5,
        id2label=labels and dict(enumerate(labels)),
        label2id=labels and {label: index for index, label in enumerate(labels)},
        **settings,
    )
    torch.manual_seed(seed)
    network = transformers.BertForSequenceClassification if labels else transformers.BertModel
    network(config).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(folder, model_max_length=512).save_pretrained(folder)
    return str(folder)


@cache
def _saved(labels):
    folder = tempfile.mkdtemp(prefix="irofeat-model-")
    atexit.register(shutil.rmtree, folder)
    return save_model(folder, labels)


def small_model_arguments(class_name):
    """Return constructor arguments that make a hub transformer quick and offline."""
    labels = EMOTIONS if class_name == "EmotionScores" else None
    return {"model": _saved(labels), "precision": "float32"}
