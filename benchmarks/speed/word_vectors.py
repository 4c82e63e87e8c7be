"""Compare the word vectors that irofeat trains with gensim's CBOW, both on one thread.

gensim has no build for this Python, so it runs in another: --gensim-python .venv-3.13/bin/python
"""

import argparse
import json
import subprocess
import time

import numpy as np
from measuring import print_table, read_lines
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import KFold, cross_val_predict

from irofeat import Corpus, WordEmbeddings, fetch_lexicon

SEEDS = range(3)
GENSIM = """
import json, sys, time
from gensim.models import Word2Vec
sentences, settings = json.load(sys.stdin)
start = time.perf_counter()
keyed = Word2Vec(sentences, workers=1, **settings).wv
json.dump([time.perf_counter() - start, keyed.index_to_key, keyed.vectors.tolist()], sys.stdout)
"""


def train_gensim(python, corpus, seed):
    sentences = [[token.lower() for token in text] for text in corpus.tokens()]
    epochs = WordEmbeddings()._n_epochs(len(corpus.type_ids))  # noqa: SLF001
    job = json.dumps([sentences, {"min_count": 2, "epochs": epochs, "seed": seed}])
    return json.loads(subprocess.check_output([python, "-c", GENSIM], input=job, text=True))


def train_irofeat(corpus, seed):
    start = time.perf_counter()
    model = WordEmbeddings(random_state=seed).fit(corpus)
    return time.perf_counter() - start, model.words_.words, model.vectors_[model.words_.numbers]


def valence_agreement(words, vectors, valence):
    """Return r between the words' valence and its cross-validated prediction by their vectors."""
    by_word = dict(zip(words, vectors, strict=True))
    rated = valence[valence.index.isin(words)]
    X = np.array([by_word[word] for word in rated.index], float)
    folds = KFold(5, shuffle=True, random_state=0)
    predicted = cross_val_predict(RidgeCV(np.logspace(-3, 3, 7)), X, rated, cv=folds)
    return np.corrcoef(predicted, rated)[0, 1]


def summary(runs, valence):
    """Return the best time and the mean agreement."""
    agreements = [valence_agreement(words, vectors, valence) for _, words, vectors in runs]
    return min(run[0] for run in runs), np.mean(agreements)


def rows(texts, sizes, python):
    valence = fetch_lexicon("warriner").to_frame()["valence"]
    for size in sizes:
        # Both sides start from tokens.
        corpus = Corpus(texts[:size])
        their_time, their_r = summary([train_gensim(python, corpus, s) for s in SEEDS], valence)
        our_time, our_r = summary([train_irofeat(corpus, s) for s in SEEDS], valence)
        times = f"{their_time:.2f} s", f"{our_time:.2f} s", f"{their_time / our_time:.1f}x"
        yield [f"{size:,}", *times, f"{their_r:.3f}", f"{our_r:.3f}"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", help="files with one English text a line")
    parser.add_argument("--gensim-python", required=True, help="a Python that has gensim")
    parser.add_argument("--sizes", type=int, nargs="+", default=[4000, 40_000, 100_000])
    options = parser.parse_args()
    header = ["Tweets", "gensim", "irofeat", "Ratio", "r, gensim", "r, irofeat"]
    print_table(header, rows(read_lines(options.files), options.sizes, options.gensim_python))


if __name__ == "__main__":
    main()
