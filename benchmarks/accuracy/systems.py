"""The systems of the results page, and the corpora that each one runs on."""

from collections.abc import Callable
from dataclasses import dataclass

import pandas as pd
from corpora import BENCHMARKS, Benchmark, corpora_besides
from scores import SCORERS
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import irofeat
from irofeat import recipes
from irofeat.inputs import read_context
from irofeat.inspection import surface_rules

CLASSES = [name for name in BENCHMARKS if name != "authors"]
SHARED_TASKS = ["semeval", "ironita", "figlang-twitter", "figlang-reddit", "isarcasmeval"]
TEXTS = [*SHARED_TASKS, "multipico-nl"]
ENGLISH = [name for name in CLASSES if BENCHMARKS[name].in_detector]
CONVERSATIONS = ["figlang-twitter", "figlang-reddit", "multipico-nl"]


@dataclass(frozen=True)
class Setting:
    benchmark: Benchmark
    device: str

    @property
    def lang(self) -> str:
        return self.benchmark.lang


@dataclass(frozen=True)
class System:
    title: str
    build: Callable[[Setting], BaseEstimator]
    corpora: list[str]


class OneRule(ClassifierMixin, BaseEstimator):
    """Of the surface rules that ``audit`` tries, the one that scores best on the training rows.

    The rules are listed from the training and test texts together, since their thresholds are
    deciles. No test label is used.
    """

    def __init__(self, lang, metric):
        self.lang = lang
        self.metric = metric

    def fit(self, X, y):
        self.train_, self.labels_ = X, y
        return self

    def predict(self, X):
        rows, n_train = pd.concat([self.train_, X]), len(self.train_)
        turns = read_context(rows) or [()] * len(rows)
        language = irofeat.Language(self.lang)
        options = {
            f"texts that {rule.wording} are {verdict}": rule.matches == is_ironic
            for rule in surface_rules(rows["text"].tolist(), turns, pd.DataFrame(), language)
            for verdict, is_ironic in {
                "ironic": True,
                "not ironic, and all others are": False,
            }.items()
        }
        average = {"F1": "binary", "macro-F1": "macro"}[self.metric]
        self.rule_ = max(
            options, key=lambda o: f1_score(self.labels_, options[o][:n_train], average=average)
        )
        return options[self.rule_][n_train:].astype(int)


def only_text(X: pd.DataFrame) -> pd.Series:
    return X["text"]


def tfidf(setting: Setting):
    return make_pipeline(FunctionTransformer(only_text), irofeat.make_tfidf_baseline())


def default_model(setting: Setting):
    features = irofeat.IronyFeatures(lang=setting.lang)
    return make_pipeline(features, LogisticRegression(class_weight="balanced", solver="lbfgs"))


def classifier(*, others: bool = False, **parameters):
    def build(setting: Setting) -> irofeat.IronyClassifier:
        scoring = SCORERS[setting.benchmark.metric]
        model = irofeat.IronyClassifier(
            lang=setting.lang, scoring=scoring, device=setting.device, **parameters
        )
        if others:
            corpora = corpora_besides(setting.benchmark)
            model.prior = irofeat.fetch_detector("en", True, corpora=corpora, device=setting.device)
        return model

    return build


def maladry(classifier: str):
    return lambda setting: recipes.make_maladry2023(lang=setting.lang, classifier=classifier)


SYSTEMS = {
    "tfidf": System("TF-IDF, text only", tfidf, CLASSES),
    "rule": System("Best one-rule shortcut", lambda s: OneRule(s.lang, s.benchmark.metric), TEXTS),
    "maladry-svm": System("`make_maladry2023`, SVM", maladry("svm"), TEXTS),
    "maladry-tree": System("`make_maladry2023`, tree", maladry("tree"), TEXTS),
    "maladry-vote": System("`make_maladry2023`, vote", maladry("vote"), TEXTS),
    "ducret-text": System(
        "`make_ducret2020`, text only",
        lambda s: recipes.make_ducret2020(lang=s.lang, context=False),
        TEXTS,
    ),
    "ducret": System(
        "`make_ducret2020`", lambda s: recipes.make_ducret2020(lang=s.lang), CONVERSATIONS
    ),
    "ortega": System(
        "`make_ortega2018`", lambda s: recipes.make_ortega2018(lang=s.lang, device=s.device), TEXTS
    ),
    "ribeiro": System(
        "`make_ribeiro2022`, with its profanity list",
        lambda s: recipes.make_ribeiro2022(profanity=irofeat.fetch_lexicon("profane_words")),
        ["authors"],
    ),
    "default": System("Default model", default_model, CLASSES),
    "classifier": System("`IronyClassifier()`", classifier(), CLASSES),
    "encoder": System("`encoder=True`", classifier(encoder=True), [*TEXTS, "semeval-b"]),
    "prior": System(
        "`encoder=True`, with other corpora", classifier(encoder=True, others=True), ENGLISH
    ),
    "tuned": System(
        "`encoder=True, fine_tune=True`", classifier(encoder=True, fine_tune=True), SHARED_TASKS
    ),
}
