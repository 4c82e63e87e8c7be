"""Time TransformerEmbeddings against a plain float32 loop, and measure how its rows differ."""

import argparse

import numpy as np
import torch
import transformers
from measuring import print_table, read_lines, seconds
from sklearn.preprocessing import normalize

from irofeat import Corpus, TransformerEmbeddings, clear_caches
from irofeat.hub import prepare_for_model, resolve_precision

N_COMPARED = 64


def plain_loop(tokenizer, network, texts, layer):
    """The usual way: all layers, in batches of 32 texts sorted by length."""
    order = np.argsort([len(text) for text in texts])
    vectors = np.empty((len(texts), network.config.hidden_size), np.float32)
    with torch.inference_mode():
        for start in range(0, len(texts), 32):
            rows = order[start : start + 32]
            batch = [texts[row] for row in rows]
            inputs = tokenizer(
                batch, padding=True, truncation=True, max_length=128, return_tensors="pt"
            )
            states = network(**inputs, output_hidden_states=True).hidden_states[layer]
            mask = inputs["attention_mask"][:, :, None]
            vectors[rows] = (states * mask).sum(dim=1) / mask.sum(dim=1)
    return vectors


def lowest_cosine(first, second):
    cosines = (normalize(first.astype(float)) * normalize(second.astype(float))).sum(axis=1)
    return f"{cosines.min():.6f}"


def difference_rows(model, texts, exact):
    for precision in ("float32", "bfloat16"):
        clear_caches()
        together = model.set_params(precision=precision, batch_size=32).transform(texts)
        clear_caches()
        alone = model.set_params(batch_size=1).transform(texts)
        yield [precision, lowest_cosine(together, exact), lowest_cosine(together, alone)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="files with one text a line")
    parser.add_argument("--texts", type=int, default=1000)
    parser.add_argument("--model", default="FacebookAI/roberta-base")
    parser.add_argument("--layer", type=int, default=8)
    options = parser.parse_args()
    texts = read_lines(options.files)[: options.texts]
    prepared = prepare_for_model(Corpus(texts).texts)
    tokenizer = transformers.AutoTokenizer.from_pretrained(options.model)
    network = transformers.AutoModel.from_pretrained(options.model, dtype=torch.float32)
    model = TransformerEmbeddings(model=options.model, layer=options.layer).fit(texts)

    exact = plain_loop(tokenizer, network, prepared[:N_COMPARED], options.layer)
    plain = seconds(plain_loop, tokenizer, network, prepared, options.layer)
    ours = seconds(model.transform, texts)
    times = [
        resolve_precision("auto", "cpu", network.config.model_type),
        f"{plain:.1f} s",
        f"{ours:.1f} s",
        f"{plain / ours:.2f}x",
    ]
    print_table(["Precision", "Plain loop", "irofeat", "Ratio"], [times])
    header = ["Precision", "Lowest cosine to the plain loop", "To the same text run alone"]
    print_table(header, difference_rows(model, texts[:N_COMPARED], exact))


if __name__ == "__main__":
    main()
