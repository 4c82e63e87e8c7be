"""Other languages and users' own transformers in the ready unions."""

import pickle

import numpy as np
import pandas as pd
import pytest
from pipelines import with_spacy
from registry import sample
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer

import irofeat
from irofeat import IronyFeatures, Language, Lexicon, LexiconCategories, extract_features
from irofeat.compose._usable import _tell_once

TEXTS, LABELS, _ = sample()
GERMAN = [
    "Ich liebe Verspätung, ja klar!",
    "Das ist nicht gut.",
    "Das ist gut, aber er hat schlecht geschlafen.",
    "Ich warte #ausgründen",
]
LISTS = {
    "negations": ["nicht"],
    "lexicons": Lexicon({"gut": 1, "schlecht": -1}, name="mine"),
    "norms": Lexicon({"gut": {"valence": 8}}, scale=(1, 9)),
    "categories": Lexicon({"bahn": ["verspätung"]}),
    "markers": Lexicon({"mock_agreement": ["ja klar"]}),
    "evaluations": Lexicon({"liebe": 1}),
    "situations": Lexicon({"verspätung": 1}),
}


def test_without_word_lists_the_other_members_are_used_and_named(caplog):
    _tell_once.cache_clear()
    union = IronyFeatures(lang="de").fit(GERMAN).fit(GERMAN)
    assert {name.partition(":")[0] for name in union.used_} == {"ngrams", "style"}
    assert union.left_out_["sentiment: LexiconSentiment"] == ["lexicons", "negations"]
    assert "PosCounts (needs spacy)" in caplog.text
    assert len(caplog.records) == 1
    assert {name.partition("__")[0] for name in extract_features(GERMAN, "de")} == {
        "style",
        "platform",
    }
    with pytest.raises(ValueError, match=r"nothing for the group 'syntax'.*needs spacy"):
        IronyFeatures(lang="de", groups=["style", "syntax"]).fit(GERMAN)


def test_a_languages_lists_bring_their_members_in():
    german = Language("de", irony_tags=["#ausgründen"], **LISTS)
    table = extract_features(GERMAN, german)
    assert table["sentiment__mine_score"].tolist() == [0, -1, 0, 0]
    assert table["sentiment__valence"].tolist() == [5, 8, 8, 5]
    assert table["sentiment__category_bahn"].tolist() == pytest.approx([0.2, 0, 0, 0])
    assert table["markers__mock_agreement"].tolist() == [1, 0, 0, 0]
    assert not table["platform__hashtags"].any()
    union = IronyFeatures(lang=german).fit(GERMAN)
    assert (pickle.loads(pickle.dumps(union)).transform(GERMAN) != union.transform(GERMAN)).nnz == 0


def test_spacy_brings_the_rest_in():
    german = Language("de", spacy=with_spacy("de").spacy, **LISTS)
    assert list(IronyFeatures(lang=german).fit(GERMAN).left_out_) == ["sentiment: VaderScores"]
    table = extract_features(GERMAN, german)
    assert table["contrast__clash_opposed"].tolist() == [1, 0, 0, 0]
    assert table["contrast__extremes_contrast"].tolist() == [0, 0, 2, 0]
    assert table.loc[2, ["syntax__present_verbs", "syntax__past_verbs"]].tolist() == [1, 1]


def test_a_languages_lists_replace_the_built_in_ones():
    english = Language("en", lexicons=["vader", Lexicon({"meh": -1}, name="mine")])
    names = irofeat.LexiconSentiment(lang=english).fit(["meh"]).get_feature_names_out()
    assert {name.partition("_")[0] for name in names} == {"vader", "mine"}
    with pytest.raises(TypeError, match="norms takes a Lexicon"):
        Language("de", norms={"gut": 8})


def test_a_dict_of_lists_makes_categories():
    lexicon = Lexicon({"complaint": ["delay", "late", "Late"], "time": {"late", "on time"}})
    values = LexiconCategories(lexicon=lexicon).fit_transform(["late again", "delays on time now"])
    assert values.tolist() == [[0.5, 0.5], [0.25, 0.5]]
    with pytest.raises(ValueError, match="'b' must be a list of terms"):
        Lexicon({"a": ["x"], "b": 1})


def test_categories_may_have_the_names_of_built_in_columns():
    english = Language("en", categories=Lexicon({"pos": ["love"], "valence": ["hate"]}))
    assert extract_features(["love it"], english)["sentiment__category_pos"].item() == 0.5


def test_an_extra_members_parameters_can_be_searched():
    union = IronyFeatures(groups=[], extra={"a": CountVectorizer()})
    union.set_params(extra__a__min_df=2)
    assert union.get_params()["extra__a__min_df"] == 2
    assert union.fit(["oh no", "oh yes"]).get_feature_names_out().tolist() == ["a__oh"]
    assert union.used_ == ["a: CountVectorizer"]


def test_extra_members_can_read_fields():
    extra = {
        "a": make_union(irofeat.Congruity(irofeat.LiX(), turns=1)),
        "b": make_column_transformer((CountVectorizer(), "text")),
    }
    rows = pd.DataFrame({"text": ["oh", "no"], "context": ["well", None]})
    names = IronyFeatures(groups=[], extra=extra).fit(rows).get_feature_names_out()
    assert {"a__congruity__turn1_exists", "b__countvectorizer__oh"} <= set(names)


def length_of_each(texts):
    return np.array([[len(text)] for text in texts])


@pytest.mark.parametrize(
    "transformer", [irofeat.LiX(), CountVectorizer(), FunctionTransformer(length_of_each)]
)
def test_an_extra_member_is_scaled_and_leaves_the_others_alone(transformer):
    plain = IronyFeatures().fit_transform(TEXTS)
    union = IronyFeatures(extra={"mine": transformer}, weights={"mine": 2})
    values = union.fit_transform(TEXTS)
    assert (values[:, : plain.shape[1]] != plain).nnz == 0
    own = values[:, plain.shape[1] :]
    assert np.sqrt(own.power(2).sum() / len(TEXTS)) == pytest.approx(0.6, abs=0.02)
    assert union.get_feature_names_out()[-1].startswith("mine__")
    assert abs(pickle.loads(pickle.dumps(union)).transform(TEXTS) - values).max() < 1e-6


def test_an_extra_member_takes_the_language_and_is_explained():
    mine = LexiconCategories(lexicon=Lexicon({"klacht": ["vertraging"]}))
    union = IronyFeatures(lang="nl", groups=[], extra={"mine": mine})
    model = make_pipeline(union, LogisticRegression()).fit(["vertragingen", "koffie"], [1, 0])
    found = irofeat.explain(model, "Weer vertragingen").features
    assert found[["feature", "words", "group"]].to_numpy().tolist() == [
        ["mine__klacht", "vertragingen", "mine"]
    ]
    assert mine.lang == "en"


def test_irony_tags_do_not_reach_an_extra_member():
    union = IronyFeatures(groups=[], extra={"words": CountVectorizer()}).fit(["fun #sarcasm", "ok"])
    assert union.get_feature_names_out().tolist() == ["words__fun", "words__ok"]


def test_an_extra_member_does_not_leak_an_authors_label():
    authors = [[f"word{n} and word{n} number {k}" for k in range(4)] for n in range(60)]
    labels = np.random.default_rng(0).integers(2, size=60)
    union = IronyFeatures(
        groups=[], extra={"lm": irofeat.LanguageModelFeature()}, sparse_output=False
    )
    values = irofeat.PerAuthor(union).fit_transform(authors, labels)
    assert max(abs(roc_auc_score(labels, column) - 0.5) for column in values.T) < 0.25


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ([irofeat.LiX()], "must be a dict"),
        ({"style": irofeat.LiX()}, "cannot name"),
        ({"a": len}, "FunctionTransformer"),
    ],
)
def test_bad_extras_are_named(extra, message):
    with pytest.raises((TypeError, ValueError), match=message):
        IronyFeatures(extra=extra).fit(TEXTS)


def test_a_foreign_member_is_described_by_its_own_class():
    features = IronyFeatures(groups=[], extra={"mine": CountVectorizer()}).fit(sample()[0])
    assert set(irofeat.describe_features(features)["transformer"]) == {"CountVectorizer"}


class StopWords(TransformerMixin, BaseEstimator):
    """Not irofeat's, though it has attributes of the same names."""

    def __init__(self, lang="en"):
        self.lang = lang

    @property
    def languages(self):
        return {"en": "the", "english": "the"}

    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return np.array([[text.split().count(self.languages[self.lang])] for text in X])


def test_the_lang_of_a_foreign_transformer_is_its_own():
    texts = ["the the end", "an end"]
    features = IronyFeatures(groups=[], extra={"mine": StopWords()}).fit(texts)
    assert irofeat.describe_features(features)["transformer"].tolist() == ["StopWords"]
    assert irofeat.PerAuthor(StopWords("english")).fit_transform([texts])[0, 0] == 1


def test_a_member_keeps_the_language_that_it_was_given():
    extra = {"given": irofeat.LiX(lang="en"), "unset": irofeat.LiX()}
    union = IronyFeatures(lang="nl", groups=["style"], extra=extra)
    for version in (union, clone(union), pickle.loads(pickle.dumps(union))):
        members = dict(version.fit(sample("nl")[0]).column_members())
        assert [members[name].language_.code for name in extra] == ["en", "nl"]
