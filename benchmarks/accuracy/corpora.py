"""The corpora of the results page: their splits, metrics and published figures."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pandas as pd

from irofeat import datasets

TEXTS_PER_AUTHOR = 200
# The share of ironic tweets in the timeline of each class of author.
IRONIC_SHARE = {0: 0.1, 1: 0.3}


@dataclass(frozen=True)
class Benchmark:
    title: str
    load: Callable[..., pd.DataFrame]
    lang: str
    metric: str
    note: str
    published: dict[str, float] = field(default_factory=dict)
    #: Its name among the corpora of fetch_detector.
    in_detector: str | None = None

    def split(self, subset: str) -> tuple[pd.DataFrame, np.ndarray]:
        frame = self.load(subset=subset)
        return frame.filter(["text", "context", "texts"]), frame["label"].to_numpy()


def replies(lang: str, subset: str) -> pd.DataFrame:
    return datasets.fetch_multipico(lang=lang, subset="dev" if subset == "train" else "test")


def headlines(subset: str) -> pd.DataFrame:
    frame = datasets.fetch_dutch_headlines().drop_duplicates("text")
    return frame[(np.arange(len(frame)) % 5 == 0) == (subset == "test")]


def without_word_lists(name: str, lang: str, sizes: str) -> Benchmark:
    note = (
        f"{name} replies with their post: {sizes}. irofeat has no word lists for {name}, so its "
        "models use n-grams, style and context alone."
    )
    return Benchmark(f"MultiPICo, {name}", partial(replies, lang), lang, "macro-F1", note)


def assembled_authors(subset: str) -> pd.DataFrame:
    """Draw 420 training or 180 test timelines, as PAN has, from tweets that the other lacks."""
    tweets = datasets.fetch_ghosh2016().drop_duplicates("text")
    is_test = np.arange(len(tweets)) % 10 < 3
    tweets = tweets[is_test == (subset == "test")]
    random = np.random.default_rng(0)
    pools = [tweets.loc[tweets["label"] == label, "text"].to_numpy(object) for label in (0, 1)]
    labels = np.arange(180 if subset == "test" else 420) % 2
    timelines = []
    for label in labels:
        n_ironic = random.binomial(TEXTS_PER_AUTHOR, IRONIC_SHARE[label])
        sincere = random.choice(pools[0], TEXTS_PER_AUTHOR - n_ironic, replace=False)
        timelines.append([*sincere, *random.choice(pools[1], n_ironic, replace=False)])
    return pd.DataFrame({"texts": timelines, "label": labels})


BENCHMARKS = {
    "semeval": Benchmark(
        "SemEval-2018 task 3A",
        datasets.fetch_semeval2018,
        "en",
        "F1",
        "English tweets: 3,834 for training and 784 for testing.",
        {"Features and an MLP": 0.648, "Task winner": 0.705},
        "semeval2018",
    ),
    "semeval-b": Benchmark(
        "SemEval-2018 task 3B",
        partial(datasets.fetch_semeval2018, task="B"),
        "en",
        "macro-F1",
        "The same tweets in four classes: three kinds of irony, and none.",
        {"Task winner": 0.507},
        "semeval2018",
    ),
    "ironita": Benchmark(
        "IronITA task A",
        datasets.fetch_ironita,
        "it",
        "macro-F1",
        "Italian tweets: 3,977 for training and 872 for testing.",
        {
            "Ortega-Bueno and Medina Pagola, these training texts only": 0.629,
            "Ortega-Bueno and Medina Pagola, with further texts": 0.651,
            "Task winner": 0.731,
        },
    ),
    "ironita-b": Benchmark(
        "IronITA task B",
        partial(datasets.fetch_ironita, task="B"),
        "it",
        "macro-F1",
        "The same tweets in three classes: sarcasm, other irony, and none.",
    ),
    "figlang-twitter": Benchmark(
        "FigLang 2020, Twitter",
        partial(datasets.fetch_figlang2020, source="twitter"),
        "en",
        "macro-F1",
        "English replies with their context: 5,000 for training and 1,800 for testing.",
        {
            "Ducret et al., text only": 0.67,
            "Ducret et al.": 0.70,
            "A fine-tuned transformer": 0.790,
        },
        "figlang-twitter",
    ),
    "figlang-reddit": Benchmark(
        "FigLang 2020, Reddit",
        partial(datasets.fetch_figlang2020, source="reddit"),
        "en",
        "macro-F1",
        "English replies with their context: 4,400 for training and 1,800 for testing.",
        {"A fine-tuned transformer": 0.750},
        "figlang-reddit",
    ),
    "isarcasmeval": Benchmark(
        "iSarcasmEval task A",
        datasets.fetch_isarcasmeval,
        "en",
        "F1",
        "English tweets, labelled by their authors: 3,468 for training and 1,400 for testing.",
        {"Task winner, with other corpora": 0.605},
        "isarcasmeval",
    ),
    "csc": Benchmark(
        "Conversational Sarcasm Corpus",
        datasets.fetch_csc,
        "en",
        "macro-F1",
        "English replies to described situations. A third of the situations are for testing. "
        "These replies helped to choose irofeat's weights, so its scores may be optimistic.",
    ),
    "dutch-headlines": Benchmark(
        "Dutch headlines",
        headlines,
        "nl",
        "macro-F1",
        "Satire against news, with every fifth headline for testing. Each class is one site, so "
        "a model also learns that site's style.",
    ),
    "multipico-nl": Benchmark(
        "MultiPICo, Dutch",
        partial(replies, "nl"),
        "nl",
        "macro-F1",
        "A smoke test: 363 replies with their post, the development set for training and the "
        "test set for testing. That shows that the systems run in Dutch, and cannot rank them. "
        "The Dutch corpus of Maladry et al. is not public.",
    ),
    "multipico-es": without_word_lists("Spanish", "es", "756 for training and 953 for testing"),
    "multipico-de": without_word_lists("German", "de", "358 for training and 504 for testing"),
    "multipico-fr": without_word_lists("French", "fr", "276 for training and 347 for testing"),
    "authors": Benchmark(
        "Assembled authors",
        assembled_authors,
        "en",
        "accuracy",
        "PAN gives its corpus out on request only, so these authors are made up: 420 for "
        f"training and 180 for testing, each {TEXTS_PER_AUTHOR} tweets drawn from Ghosh and Veale "
        f"(2016). A tweet is ironic with probability {IRONIC_SHARE[1]} for an ironic author and "
        f"{IRONIC_SHARE[0]} for another. No tweet is on both sides. Such authors have no style of "
        "their own, so the scores say nothing about the 0.956 that Ribeiro et al. reached on PAN.",
    ),
}


ENGLISH_TRAINING_SETS = (
    "semeval2018",
    "isarcasmeval",
    "figlang-twitter",
    "figlang-reddit",
    "ghosh2016",
    "filatova",
)


def corpora_besides(benchmark: Benchmark) -> list[str]:
    return [name for name in ENGLISH_TRAINING_SETS if name != benchmark.in_detector]
