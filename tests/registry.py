"""Every public transformer, and how to build one for the suites that cover them all."""

import inspect
from functools import cache

import numpy as np
import pytest
from scipy import sparse
from sklearn.base import TransformerMixin

import irofeat
from irofeat.datasets import load_sample

TRANSFORMERS = sorted(
    (
        item
        for item in map(vars(irofeat).get, irofeat.__all__)
        if inspect.isclass(item)
        and issubclass(item, TransformerMixin)
        and not item.__name__.startswith("Base")
    ),
    key=lambda cls: cls.__name__,
)
PER_AUTHOR = {"PerAuthor", "AuthorVocabulary"}
HUB = {"TransformerEmbeddings", "EmotionScores"}


def build(cls, **parameters):
    """Return the transformer with default settings, as far as it has them."""
    if cls.__name__ in HUB:
        pytest.importorskip("transformers", reason="needs the 'neural' extra")
        from hub_models import small_model_arguments

        parameters = small_model_arguments(cls.__name__) | parameters
    if "transformer" in inspect.signature(cls).parameters:
        lang = parameters.pop("lang", "en")
        return cls(irofeat.LexiconSentiment(lang=lang), **parameters)
    return cls(**parameters)


def rows(cls, texts):
    """Put texts in the form that a transformer needs: authors, conversations, or as they are."""
    if cls.__name__ in PER_AUTHOR:
        return [[text] for text in texts]
    if cls.__name__ == "Congruity":
        return [{"text": text, "context": ["so sad"]} for text in texts]
    if cls.__name__ == "IronyTags":
        return [f"{text} #irony" if str(text).count(" ") > 8 else text for text in texts]
    return texts


@cache
def sample(lang="en", n_texts=80):
    frame = load_sample(lang).sample(n_texts, random_state=0).reset_index(drop=True)
    return frame["text"].tolist(), frame["label"].to_numpy(), frame["context"].tolist()


def dense(matrix):
    return matrix.toarray() if sparse.issparse(matrix) else np.asarray(matrix)


def values(transformer, text):
    """Return the features of one text by name."""
    row = dense(transformer.fit_transform([text]))[0]
    return dict(zip(transformer.get_feature_names_out(), row.tolist(), strict=True))


def nonzero(transformer, text):
    return {name: value for name, value in values(transformer, text).items() if value}


HARD_TEXTS = [
    "RT @ann: I don ’ t mind…😂 #sarcasm https://t.co/a :-) &lt;3 #BestDayEver",
    "no sleep\ngreat start - Mr. Fox, jo@clinic.example, **not** ''smart'' /s",
    "sara' bello l'odio, géén zo'n leeeuk idee!!!",
]
