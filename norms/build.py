"""Extend the model-labelled ratings to each vocabulary and write the four tables."""

import argparse
import itertools
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from encoder import encode
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import RidgeCV
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer
from vocabulary import HERE, LANGUAGES, PATTERN, emoji_names, excluded, lemmas, read_rows

FOLDER = HERE.parent / "irofeat/languages"
TABLES = {code: FOLDER / code / "norms.tsv" for code in LANGUAGES}
TABLES["emoji"] = FOLDER / "emoji_norms.tsv"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
ENGLISH = "sentence-transformers/all-mpnet-base-v2"
# Encoder kernel width, weight of spelling, weight of polarities, ridge penalty.
GRID = list(itertools.product((1.5, 2.5), (0.05, 0.15), (0.01, 0.05), (0.03, 0.15)))
# A rated term keeps this much of its rating; the rest, from its neighbours, evens out the integers.
OWN_SHARE = 0.8


def averaged(pairs: Iterable[tuple[str, object]]) -> dict[str, np.ndarray]:
    """Average the values of each term."""
    values = defaultdict(list)
    for term, value in pairs:
        values[term].append(value)
    return {term: np.array(found, dtype=float).mean(axis=0) for term, found in values.items()}


def read_ratings(name: str) -> dict[str, np.ndarray]:
    """Return the valence, arousal and dominance rated for a language or for emoji."""
    pairs = [(term, values) for *values, term in read_rows(HERE / f"ratings/{name}.txt")]
    if name == "emoji":
        return averaged(pairs)
    for *values, concept in read_rows(HERE / "ratings/shared.txt"):
        pairs.append((concept.split("/")[LANGUAGES.index(name)], values))
    skipped = excluded(name) | {""}
    return averaged(pair for pair in pairs if pair[0] not in skipped)


def polarities(language: str) -> list[dict[str, np.ndarray]]:
    """Return Pattern's polarities, and for English VADER's, from -1 to 1."""
    words = ElementTree.parse(PATTERN / f"{language}/{language}-sentiment.xml").iter("word")
    found = [averaged((w.attrib["form"], w.attrib["polarity"]) for w in words)]
    if language == "en":
        found.append(averaged((w, p / 4) for w, p in SentimentIntensityAnalyzer().lexicon.items()))
    return found


def embed(texts: list[str], model: str, cache: Path) -> np.ndarray:
    """Encode texts, with one cache file per model."""
    return encode(texts, model, cache / f"{model.split('/')[1]}.npz")


def polarity_features(texts: list[str], language: str, cache: Path) -> np.ndarray:
    """Return each lexicon's polarity and its strength, and VADER's as the encoder predicts them."""
    columns = np.array([[p.get(text, 0.0) for text in texts] for p in polarities(language)]).T
    # The encoder is multilingual, so this carries VADER over to Dutch and Italian.
    vader, english = polarities("en")[1], lemmas("en")
    target = np.array([vader.get(word, 0.0) for word in english])
    ridge = RidgeCV(alphas=(0.1, 1, 10))
    ridge.fit(embed(english, MULTILINGUAL, cache), np.c_[target, abs(target)])
    return np.c_[columns, abs(columns), 2 * ridge.predict(embed(texts, MULTILINGUAL, cache))]


def extend(texts: list[str], rated: np.ndarray, language: str, cache: Path) -> np.ndarray:
    """Predict every text by kernel ridge regression on the ratings of the first ones."""
    n = len(rated)
    models = (MULTILINGUAL, ENGLISH) if language == "en" else (MULTILINGUAL,)
    vectors = np.hstack([embed(texts, model, cache) for model in models])
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 6)).fit_transform(texts)
    polarity = polarity_features(texts, language, cache)
    meaning = vectors @ vectors[:n].T
    spelling = (grams @ grams[:n].T).toarray()
    sentiment = polarity @ polarity[:n].T

    def kernel(rows: slice, width: float, by_spelling: float, by_sentiment: float) -> np.ndarray:
        return (
            np.exp(width * (meaning[rows] - 1))
            + by_spelling * spelling[rows]
            + by_sentiment * sentiment[rows]
        )

    # Shrinking towards these leaves a term that resembles nothing rated neutral and calm.
    prior = np.array([5.0, 4.0, 5.0])
    fits = []
    for *shape, penalty in GRID:
        inverse = np.linalg.inv(kernel(slice(n), *shape) + penalty * np.eye(n))
        weights = inverse @ (rated - prior)
        errors = weights / np.diag(inverse)[:, None]  # leave-one-out, in closed form
        fits.append(((errors**2).mean(), shape, penalty, weights, rated - errors))
    _, shape, penalty, weights, held_out = min(fits, key=lambda fit: fit[0])
    r = [np.corrcoef(held_out[:, i], rated[:, i])[0, 1] for i in range(3)]
    print(f"{n} rated of {len(texts)}, settings {shape} {penalty}, leave-one-out r", np.round(r, 3))
    values = prior + kernel(slice(None), *shape) @ weights
    values[:n] = OWN_SHARE * rated + (1 - OWN_SHARE) * held_out
    return values.clip(1, 9)


def build_words(language: str, cache: Path) -> dict[str, np.ndarray]:
    """Return the norms of one language."""
    ratings = read_ratings(language)
    words = [*ratings, *(word for word in lemmas(language) if word not in ratings)]
    values = extend(words, np.array(list(ratings.values())), language, cache)
    return dict(zip(words, values, strict=True))


def build_emoji(cache: Path) -> dict[str, np.ndarray]:
    """Return the norms of emoji, learnt from the names of rated emoji and from English words."""
    names, ratings, words = emoji_names(), read_ratings("emoji"), read_ratings("en")
    rest = sorted(names.keys() - ratings.keys())
    texts = [*words, *(names[symbol] for symbol in [*ratings, *rest])]
    values = extend(texts, np.array([*words.values(), *ratings.values()]), "en", cache)
    norms = dict(zip(rest, values[-len(rest) :], strict=True))
    for symbol in rest:
        if "🇦" <= symbol[0] <= "🇿":
            norms[symbol] = ratings["🇳🇱"]  # An encoder's opinion of a country is not a norm.
        elif (base := symbol.removesuffix("\u200d♀").removesuffix("\u200d♂")) != symbol:
            norms[symbol] = ratings[base] if base in ratings else norms[base]
    # A name says little about how a face is used, so rated emoji keep their rating.
    return norms | ratings


def main() -> None:
    """Write the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=Path.home() / ".cache/irofeat-norms")
    cache = parser.parse_args().cache
    for name in TABLES:
        print(name, end=": ", flush=True)
        norms = build_emoji(cache) if name == "emoji" else build_words(name, cache)
        rows = ["\t".join([term, *(f"{x:.1f}" for x in norms[term])]) for term in sorted(norms)]
        text = "\n".join(["term\tvalence\tarousal\tdominance", *rows, ""])
        TABLES[name].write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
