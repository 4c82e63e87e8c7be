"""Measure how far bfloat16 moves each architecture's vectors, at its worst pooling and layer."""

import argparse

import numpy as np
from measuring import print_table, read_lines
from sklearn.preprocessing import normalize

from irofeat import TransformerEmbeddings
from irofeat.hub import count_layers

MODELS = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "distilbert/distilbert-base-uncased",
    "sentence-transformers/all-mpnet-base-v2",
    "FacebookAI/roberta-base",
    "FacebookAI/xlm-roberta-base",
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    "answerdotai/ModernBERT-base",
]


def lowest_cosine(texts, **settings):
    exact, rounded = (
        normalize(TransformerEmbeddings(precision=precision, **settings).fit_transform(texts))
        for precision in ("float32", "bfloat16")
    )
    return np.vecdot(exact, rounded).min()


def row(model, texts):
    layers = round(0.75 * count_layers(model)), -1
    cosines = (
        min(lowest_cosine(texts, model=model, layer=layer, pooling=pooling) for layer in layers)
        for pooling in ("mean", "cls", "max")
    )
    return [f"`{model.partition('/')[2]}`", *(f"{cosine:.4f}" for cosine in cosines)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="files with one text a line")
    parser.add_argument("--texts", type=int, default=8, help="emulated bfloat16 is very slow")
    parser.add_argument("--models", nargs="+", default=MODELS)
    options = parser.parse_args()
    texts = read_lines(options.files)[: options.texts]
    print_table(
        ["Model", "Mean", "First token", "Maximum"], (row(m, texts) for m in options.models)
    )


if __name__ == "__main__":
    main()
