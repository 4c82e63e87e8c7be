"""Time every public transformer, recipe and inspection tool on unseen texts, caches cold.

    python benchmarks/speed/transformers_and_tools.py tweets.txt --dutch nl.txt --italian it.txt

Labels are random, and a long post is 40 texts joined. Without a file for Dutch or Italian, the
built-in sample is used, which is too small to say much.
"""

import argparse
import functools
import inspect
import runpy
import statistics
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
from measuring import print_table, read_lines, seconds
from sklearn.base import TransformerMixin, clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import irofeat
from irofeat import recipes
from irofeat.datasets import load_sample

HUB_MODELS = {
    "TransformerEmbeddings": "sentence-transformers/all-MiniLM-L6-v2",
    "EmotionScores": "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
}
HUB_TEXTS = 500
LONG_RUNS = ["😂", "!", "1", " ", "a.", "a", "#a", "not good ", "'a ", "Aa, but "]


def transformers():
    for name in irofeat.__all__:
        item = getattr(irofeat, name)
        if inspect.isclass(item) and issubclass(item, TransformerMixin) and item.columns:
            yield name, item


def build(name, cls, lang="en"):
    if "transformer" in inspect.signature(cls).parameters:
        return cls(irofeat.LexiconSentiment(lang=lang))
    return cls(lang=lang, **({"model": HUB_MODELS[name]} if name in HUB_MODELS else {}))


def shaped(name, texts, container=list):
    """Make authors of ten texts, or conversations, for the classes that need them."""
    if "Author" in name or "ribeiro" in name:
        return container([texts[start : start + 10] for start in range(0, len(texts), 10)])
    if name == "Congruity":
        frame = pl.DataFrame if container is pl.Series else pd.DataFrame
        return frame({"text": texts, "context": texts[::-1]})
    return container(texts)


def labels(X):
    return np.random.default_rng(0).permutation(np.arange(len(X)) % 2)


def rate(function, X, n_texts):
    return n_texts / seconds(function, X)


def warm(name, cls, texts, lang="en"):
    X = shaped(name, texts[-100:])
    model = build(name, cls, lang)
    model.fit_transform(X, labels(X))
    return model


def transformer_rows(texts, unseen, others, glue_rate):
    for name, cls in transformers():
        if name in HUB_MODELS and not find_spec("transformers"):
            continue
        limit = HUB_TEXTS if name in HUB_MODELS else None
        train, test = texts[:limit], unseen[:limit]
        model, X = warm(name, cls, texts), shaped(name, train)
        fit = rate(functools.partial(model.fit_transform, y=labels(X)), X, len(train))
        rates = [
            rate(model.transform, shaped(name, test, c), len(test))
            for c in (list, pd.Series, pl.Series)
        ]
        batch = statistics.median(
            rate(model.transform, shaped(name, test[i : i + 1000]), len(test[i : i + 1000]))
            for i in range(0, min(len(test), 5000), 1000)
        )
        one = statistics.median(seconds(model.transform, shaped(name, [t])) for t in test[:50])
        posts = [" ".join(test[i : i + 40]) for i in range(0, min(len(test), 40_000), 40)]
        cells = [fit, *rates, batch, rate(model.transform, shaped(name, posts), len(posts))]
        foreign = [foreign_rate(name, cls, others[lang][:limit], lang) for lang in others]
        ratio = (
            f"{rates[0] / glue_rate:.2g}x"
            if rates[0] < 10 * glue_rate
            else f"{rates[0] / glue_rate:.0f}x"
        )
        yield [name, *(f"{cell:,.0f}" for cell in cells), *foreign, f"{one * 1000:.1f}", ratio]


def foreign_rate(name, cls, texts, lang):
    if cls.languages and lang not in cls.languages:
        return "–"
    try:
        model = warm(name, cls, texts, lang)
    except LookupError:
        return "no wordnet"
    return f"{rate(model.transform, shaped(name, texts), len(texts)):,.0f}"


def long_text_rows(texts):
    """Time the slowest of several awkward texts; ten times the length should take ten times."""
    for name, cls in transformers():
        if name not in HUB_MODELS:
            model = warm(name, cls, texts)
            times = [
                max(
                    seconds(model.transform, shaped(name, [run * (size // len(run))]))
                    for run in LONG_RUNS
                )
                for size in (100_000, 1_000_000)
            ]
            yield [name, *(f"{time:.3f} s" for time in times)]


def tool_rows(texts):
    X, y = texts[:4000], labels(texts[:4000])
    for name in recipes.__all__:
        if "ortega" not in name or find_spec("skorch"):
            rows = shaped(name, X)
            yield [
                f"{name}().fit",
                f"{seconds(getattr(recipes, name)().fit, rows, labels(rows)):.2f} s",
            ]
    model = make_pipeline(irofeat.IronyFeatures(), LogisticRegression(class_weight="balanced"))
    systems = {"TF-IDF": irofeat.make_tfidf_baseline(), "default": model}
    on_all_cores = recipes.make_ducret2020().set_params(randomforestclassifier__n_jobs=-1)
    jobs = {
        "make_ducret2020().fit, its forest with n_jobs=-1": (on_all_cores.fit, X, y),
        "default model, fit": (model.fit, X, y),
        "TF-IDF baseline, fit": (irofeat.make_tfidf_baseline().fit, X, y),
        "make_maladry2023(classifier='vote').fit": (
            recipes.make_maladry2023(classifier="vote").fit,
            X,
            y,
        ),
        "IronyClassifier().fit": (irofeat.IronyClassifier().fit, X, y),
        "extract_features": (irofeat.extract_features, X),
        "explain, one text": (irofeat.explain, model, texts[-1]),
        "explain, 1,000 texts": (irofeat.explain, model, texts[-1000:]),
        "ablate": (irofeat.ablate, clone(model), X, y),
        "feature_importance": (irofeat.feature_importance, clone(model), X, y),
        "compare_systems, TF-IDF and default": (
            irofeat.compare_systems,
            systems,
            (X, y),
            (texts[-1000:], y[:1000]),
        ),
        "audit": (irofeat.audit, X, y),
    }
    for name, job in jobs.items():
        yield [name, f"{seconds(*job):.2f} s"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", help="English texts, one a line")
    parser.add_argument("--unseen", nargs="*", default=[], help="more texts, for transform only")
    parser.add_argument("--texts", type=int, default=100_000)
    parser.add_argument("--dutch", nargs="*")
    parser.add_argument("--italian", nargs="*")
    parser.add_argument("--glue", default=str(Path(__file__).with_name("glue.py")))
    options = parser.parse_args()
    irofeat.set_progress(False)

    lines, extra = read_lines(options.files), read_lines(options.unseen)
    size = min(options.texts, len(lines) if extra else len(lines) // 2)
    texts, unseen = lines[:size], (lines[size:] + extra)[:size]
    others = {
        lang: read_lines(files) if files else load_sample(lang)["text"].tolist()
        for lang, files in (("nl", options.dutch), ("it", options.italian))
    }
    glue = runpy.run_path(options.glue)["Glue"]()
    glue.fit_transform(texts[:10_000])
    glue_rate = rate(glue.transform, unseen[:10_000], len(unseen[:10_000]))
    print(
        f"Texts per second. Fit: {len(texts):,} texts; transform: {len(unseen):,}. "
        f"Glue transforms {glue_rate:,.0f}."
    )
    header = ["Transformer", "Fit", "List", "pandas", "polars", "1,000 texts", "Long posts"]
    header += ["Dutch", "Italian", "One text, ms", "List / Glue"]
    print_table(header, transformer_rows(texts, unseen, others, glue_rate))
    print_table(["One awkward text", "100,000 characters", "1,000,000"], long_text_rows(texts))
    print_table(["On 4,000 texts", "Time"], tool_rows(texts))


if __name__ == "__main__":
    main()
