"""The fitted models that each format keeps in tests/saved, and the command that writes them.

``python tests/saved_models.py`` saves those that have no file for the current format yet.
"""

import gzip
import os
import pickle
from functools import partial
from pathlib import Path

import pandas as pd
from hub_models import EMOTIONS, save_model
from pipelines import with_spacy
from registry import HUB, PER_AUTHOR, TRANSFORMERS, build, dense, sample
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union

import irofeat
from irofeat import Corpus, IronyFeatures, Language, Lexicon, models, recipes
from irofeat.classifier._reading import Reading
from irofeat.utils._migrations import FORMAT_VERSION

FOLDER = Path(__file__).parent / "saved"
# Relative to FOLDER, since a saved transformer holds the name that it was given.
ENCODER, CLASSIFIER = "hub/encoder", "hub/emotions"
VECTORS = {"love": [1.0, 2.0], "the": [0.5, 0.0], "il": [0.0, 1.0], "che": [2.0, 1.0]}
OWN_PARAMETERS = {
    "LexiconSentiment": lambda: {"lexicons": {"mine": Lexicon({"love": 1}), "vader": "vader"}},
    "SentimentClash": lambda: {"background": Corpus(sample()[0])},
    "WordEmbeddings": lambda: {"vectors": VECTORS},
}


def transformer(cls):
    return build(cls, **OWN_PARAMETERS.get(cls.__name__, dict)())


def linear(*steps):
    return make_pipeline(*steps, LogisticRegression())


def small(model):
    """Shrink a recipe's forest, vectors and network, to keep its file small."""
    sizes = {"n_estimators": 5, "vector_size": 4, "hidden_size": 4}
    names = {name: name.split("__")[-1] for name in model.get_params()}
    return model.set_params(**{name: sizes[last] for name, last in names.items() if last in sizes})


def parsed(code):
    lang = with_spacy(code)
    members = (irofeat.PosCounts, irofeat.GrammarFeatures, irofeat.SentimentClash)
    return make_union(*(member(lang=lang) for member in members), IronyFeatures(lang=lang))


def vote():
    members = [("words", linear(irofeat.NgramFeatures())), ("lix", linear(irofeat.LiX()))]
    return models.F1WeightedVote(members, cv=2, refit=False)


def network(**parameters):
    return small(models.HybridNetworkClassifier(irofeat.StyleCounts(), **parameters))


def whole_classifier():
    texts, labels, _ = sample()
    prior = irofeat.IronyClassifier().fit(texts[30:60], labels[30:60])
    # As fetch_detector gives it.
    prior.reading_ = Reading(8, -0.5, irofeat.IronyTags().fit(texts), 12.0)
    return irofeat.IronyClassifier(
        encoder=ENCODER, fine_tune=True, prior=prior, precision="float32"
    )


#: Each file's name, and a function that returns its unfitted model. A name's ending may tell
#: the language of the texts.
MODELS = {
    **{cls.__name__: partial(transformer, cls) for cls in TRANSFORMERS if cls.__name__ not in HUB},
    "TransformerEmbeddings-folder": lambda: irofeat.TransformerEmbeddings(
        model=ENCODER, layer=1, precision="float32"
    ),
    "EmotionScores-folder": lambda: irofeat.EmotionScores(model=CLASSIFIER, precision="float32"),
    "F1WeightedVote": vote,
    "MutualInformationSelector": lambda: linear(
        irofeat.NgramFeatures(), models.MutualInformationSelector(k=20)
    ),
    "RbfSVM": lambda: make_pipeline(irofeat.StyleCounts(), models.RbfSVM()),
    "ShapSelector": lambda: linear(irofeat.StyleCounts(), models.ShapSelector(k=3)),
    "HybridNetworkClassifier": network,
    "HybridNetworkClassifier-svm": partial(network, head="svm"),
    "TransformerClassifier": lambda: models.TransformerClassifier(
        model=ENCODER, epochs=1, precision="float32"
    ),
    "IronyClassifier-it": lambda: irofeat.IronyClassifier(lang="it"),
    "IronyClassifier-whole": whole_classifier,
    "IronyClassifier-features": lambda: irofeat.IronyClassifier(
        features=make_union(irofeat.LiX(), CountVectorizer()), pos_label=0
    ),
    "make_tfidf_baseline": irofeat.make_tfidf_baseline,
    "make_maladry2023-svm-nl": lambda: recipes.make_maladry2023(lang="nl"),
    "make_maladry2023-tree": lambda: recipes.make_maladry2023(classifier="tree"),
    "make_maladry2023-vote": lambda: recipes.make_maladry2023(classifier="vote").set_params(cv=2),
    "make_ribeiro2022": lambda: small(recipes.make_ribeiro2022(profanity=["love", "great"])),
    "make_ducret2020": lambda: small(recipes.make_ducret2020()),
    "make_ortega2018-it": lambda: small(recipes.make_ortega2018(lang="it")),
    "own-parts": lambda: IronyFeatures(
        lang=Language("und", negations=["not"], lexicons=Lexicon({"love": 1})),
        extra={"words": CountVectorizer()},
    ),
    "default-nl": lambda: linear(IronyFeatures(lang="nl")),
    "default-it": lambda: linear(IronyFeatures(lang="it")),
    "own-irony-tags": lambda: irofeat.NgramFeatures(lang=Language("en", irony_tags=["#fun"])),
    **{f"spacy-{code}": partial(parsed, code) for code in ("en", "nl", "it")},
}


def outcome(model, X, method="predict_proba"):
    """Return a transformer's columns and values, or a classifier's classes and scores."""
    if not hasattr(model, "predict"):
        return model.get_feature_names_out().tolist(), dense(model.transform(X)).tolist()
    if not hasattr(model, method):
        method = "decision_function"
    return model.classes_.tolist(), getattr(model, method)(X).tolist()


def path_of(name, suffix=".pkl.gz"):
    return FOLDER / f"format{FORMAT_VERSION}" / f"{name}{suffix}"


def save(name):
    code = name[-2:] if name.endswith(("-nl", "-it")) else "en"
    texts, labels, contexts = sample(code, n_texts=30)
    # The hub's models read mentions and links in a way of their own.
    texts = [*texts[:-1], f"@ann {texts[-1]} https://example.com"]
    X = pd.DataFrame({"text": texts, "context": contexts}).to_dict("records")
    if name in {*PER_AUTHOR, "make_ribeiro2022"}:
        X = [[text, texts[0]] for text in texts]
    model = MODELS[name]().fit(X[:24], labels[:24])
    record = model, X[20:], *outcome(model, X[20:])
    path_of(name).parent.mkdir(exist_ok=True)
    path_of(name).write_bytes(gzip.compress(pickle.dumps(record, protocol=5), mtime=0))
    irofeat.save_model(record, path_of(name, ".irofeat"))


if __name__ == "__main__":
    os.chdir(FOLDER)
    for folder, labels in {ENCODER: None, CLASSIFIER: EMOTIONS}.items():
        if not Path(folder).exists():
            Path(folder).mkdir(parents=True)
            save_model(folder, labels)
    for name in MODELS:
        if not path_of(name).exists():
            save(name)
