"""Fit and score a trigram model with LanguageModelFeature and with nltk.lm, side by side.

    python benchmarks/speed/language_model.py TEXTS.txt

The file has one text a line. Fitting is timed from the raw texts, each side with its own
tokeniser, and again from texts that are already tokenised. NLTK's Kneser-Ney walks through
every context to score a token, so it scores only as many texts as fit in ``--seconds``.
"""

import argparse
import time
from pathlib import Path

from measuring import print_table
from nltk.lm import KneserNeyInterpolated
from nltk.lm.preprocessing import pad_both_ends, padded_everygram_pipeline
from nltk.tokenize import TweetTokenizer
from nltk.util import ngrams

from irofeat import Corpus, LanguageModelFeature, clear_caches

ORDER = 3


def lower_tokens(texts):
    return TweetTokenizer(preserve_case=False, match_phone_numbers=False).tokenize_sents(texts)


def fit_nltk(sentences):
    model = KneserNeyInterpolated(ORDER)
    model.fit(*padded_everygram_pipeline(ORDER, sentences))
    return model


def rate(function, items):
    """Return the items per CPU second of one call, with nothing cached."""
    clear_caches()
    start = time.process_time()
    function(items)
    return len(items) / (time.process_time() - start)


def nltk_scoring_rate(model, sentences, seconds):
    start, n_scored = time.process_time(), 0
    while n_scored < len(sentences) and time.process_time() - start < seconds:
        model.entropy(ngrams(pad_both_ends(sentences[n_scored], ORDER), ORDER))
        n_scored += 1
    return n_scored / (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--texts", type=int, default=40_000, help="half to fit, half to score")
    parser.add_argument("--seconds", type=float, default=15, help="NLTK's time for scoring")
    arguments = parser.parse_args()
    texts = arguments.file.read_text("utf-8").splitlines()[: arguments.texts]
    training, test = texts[::2], texts[1::2]

    ours = LanguageModelFeature(order=ORDER).fit(training[:10])
    corpus, sentences = Corpus(training), lower_tokens(training)
    corpus.tokens()
    rates = {
        "fit, from texts": (
            rate(ours.fit, training),
            rate(lambda texts: fit_nltk(lower_tokens(texts)), training),
        ),
        "fit, from tokens": (rate(ours.fit, corpus), rate(fit_nltk, sentences)),
        "score": (
            rate(ours.transform, test),
            nltk_scoring_rate(fit_nltk(sentences), lower_tokens(test), arguments.seconds),
        ),
    }
    rows = (
        [name, f"{ours:,.0f}", f"{theirs:,.1f}", f"{ours / theirs:,.0f}x"]
        for name, (ours, theirs) in rates.items()
    )
    print_table(["Texts per CPU second", "irofeat", "nltk.lm", "Ratio"], rows)


if __name__ == "__main__":
    main()
