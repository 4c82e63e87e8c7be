import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from pipelines import with_spacy
from registry import HARD_TEXTS, sample
from sklearn.compose import ColumnTransformer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import FeatureUnion, make_pipeline
from sklearn.preprocessing import StandardScaler

import irofeat
from irofeat import (
    BaseTextTransformer,
    IronyMarkers,
    PunctuationCounts,
    evidence,
    highlight,
    passages,
)

COUNTERS = """FloodingCounter PunctuationCounts PlatformCounts LexiconSentiment IronyMarkers
    SentimentClash"""
SCORERS = """StyleCounts LiX Misspellings PosCounts GrammarFeatures VaderScores VadScores
    VadCongruity LexiconCategories PolarityContrast LanguageModelFeature IronyFeatures"""
TEXTS = [*sample()[0], *HARD_TEXTS]


class EveryToken(BaseTextTransformer):
    columns = {"tokens": "Tokens"}

    def mark(self, corpus):
        return {"tokens": np.ones(len(corpus.type_ids), bool)}


def words(transformer, text, feature=None):
    table = evidence(transformer, [text])
    return table.loc[table["feature"] == (feature or table["feature"]), "words"].tolist()


@pytest.mark.parametrize("name", COUNTERS.split())
def test_values_add_up_to_each_count(name):
    transformer = getattr(irofeat, name)().fit(TEXTS).set_output(transform="pandas")
    counts = transformer.transform(TEXTS)
    sums = evidence(transformer, TEXTS).groupby(["row", "feature"])["value"].sum().unstack()
    assert_allclose(sums.reindex_like(counts).astype(float).fillna(0), counts, atol=1e-5)


@pytest.mark.parametrize("name", COUNTERS.split() + SCORERS.split())
def test_words_stand_where_the_table_says(name):
    table = evidence(getattr(irofeat, name)(), TEXTS)
    assert list(table) == ["row", "feature", "words", "start", "end", "value"]
    assert len(table)
    assert table["row"].is_monotonic_increasing
    assert [TEXTS[r.row][r.start : r.end] for r in table.itertuples()] == table["words"].tolist()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  don’t\n“stop”… ", ["don’t", "“", "stop", "”", "…"]),
        ("@great,great http://x.co/great", ["@great", ",", "great", "http://x.co/great"]),
        ("#not not fun #sarcasm fun", ["#not", "not", "fun", "fun"]),
        ("R&amp;D &lt;3", ["R&amp;D", "&lt;3"]),
        ("I don ’ t care", ["I", "don ’ t", "care"]),
        ("𝐒𝐨 go\u200bod<br>yes", ["𝐒𝐨", "go\u200bod", "yes"]),
        ("call +31 6 1234 5678 now", ["call", "+31 6 1234 5678", "now"]),
        ("fun\\nday", ["fun\\n", "day"]),
    ],
)
def test_words_are_quoted_as_written(text, expected):
    assert words(EveryToken(), text) == expected


PARTS = [*" \n'’.!@#&;/\\<>a1é😂\u200b…", "&amp;", "#not", "/s", "http://a.b", "<br>", "n't", "fun"]


@given(st.lists(st.lists(st.sampled_from(PARTS), max_size=10).map("".join), min_size=1, max_size=3))
def test_every_token_gets_a_place_in_order(texts):
    table = evidence(EveryToken(), texts)
    assert len(table) == len(irofeat.Corpus(texts).type_ids)
    assert (table["start"] < table["end"]).all()
    assert [texts[r.row][r.start : r.end] for r in table.itertuples()] == table["words"].tolist()


def test_what_counts_once_is_listed_once():
    flooding = irofeat.FloodingCounter()
    assert words(flooding, "no no no 😂😂😂 ok") == ["no no no", "😂😂😂"]
    assert words(PunctuationCounts(), 'a "very good" day') == ['"very good"']
    assert (
        words(irofeat.LexiconSentiment(lexicons={"mine": {"fed up": -1}}), "Fed up")
        == ["Fed up"] * 2
    )
    entities = irofeat.PosCounts(lang=with_spacy("en"))
    assert words(entities, "We flew to New York today", "entity_GPE_count") == ["New York"]


def test_words_that_came_to_nothing_are_left_out():
    assert words(irofeat.GrammarFeatures(), "She sings", "temporal_clash") == []
    assert words(irofeat.GrammarFeatures(), "She sings and sang", "temporal_clash") == [
        "sings",
        "sang",
    ]


def test_a_mean_lists_its_ratings():
    norms = irofeat.Lexicon({"sun": {"valence": 8}, "mud": {"valence": 3}}, scale=(1, 9))
    table = evidence(irofeat.VadScores(norms=norms), ["sun and mud"]).query("feature == 'valence'")
    assert table["value"].tolist() == [8, 3]


def test_unions_and_pipelines_keep_their_column_names():
    union = FeatureUnion([("marks", PunctuationCounts()), ("terms", TfidfVectorizer())])
    texts = pd.Series(["fine!", "hm, well"], index=[7, 3])
    model = make_pipeline(union, StandardScaler(with_mean=False), LogisticRegression())
    table = evidence(model.fit(texts, [0, 1]), texts)
    assert table[["row", "feature"]].to_numpy().tolist() == [
        [0, "marks__exclaimed_words"],
        [0, "marks__exclamation_single"],
        [1, "marks__commas"],
    ]
    by_column = ColumnTransformer([("body", PunctuationCounts(), "body")])
    assert evidence(by_column, pd.DataFrame({"body": ["a, b"]}))["start"].tolist() == [1]


def test_an_unfitted_transformer_stays_unfitted_and_no_hit_gives_no_line():
    markers = IronyMarkers()
    assert evidence(markers, ["table", None, ""]).empty
    assert not hasattr(markers, "n_features_out_")


def test_a_transformer_without_words_is_refused():
    with pytest.raises(TypeError, match="counts or scores tokens"):
        evidence(TfidfVectorizer(), ["some text"])


def test_highlighted_text_stays_text():
    texts = ["<script>x</script> yeah right $5", "table"]
    shown = highlight(evidence(IronyMarkers(), texts).query("feature == 'mock_agreement'"), texts)
    assert repr(shown) == "0: <script>x</script> [yeah right: mock_agreement] $5"
    assert "<script>" not in shown._repr_html_()
    assert "mock_agreement" in shown._repr_html_()


def test_highlight_says_what_it_hides_and_refuses_other_texts():
    table = evidence(PunctuationCounts(), ["a, b"] * 3)
    assert "1 more texts" in repr(highlight(table, ["a, b"] * 3, max_texts=2))
    with pytest.raises(ValueError, match="the X that evidence got"):
        highlight(table, ["other"] * 3)


def test_scored_passages_are_shown_in_their_texts():
    texts = ["<script>x</script> broke. Well done! Bye", None, "Fine"]
    table = passages(texts).assign(irony=[0.25, 1, None, 0.5, 0])
    shown = highlight(table, texts)
    assert repr(shown).splitlines() == [
        "0: [<script>x</script> broke.: 0.25] [Well done!: 1.00] Bye",
        "1: ",
        "2: [Fine: 0.00]",
    ]
    assert "<script>" not in shown._repr_html_()
    assert re.findall(r"background:#\w{6}(\w\w)", shown._repr_html_()) == ["1c", "70", "00"]
    assert r"\textbf{Well done!}" in shown.to_latex()
    best = table.nlargest(1, "irony").assign(stars=3)
    assert repr(highlight(best, texts, score="stars")).endswith("broke. [Well done!: 3.00] Bye")


def test_passages_need_one_score_and_their_own_texts():
    table = passages(["Hi. Bye."])
    with pytest.raises(ValueError, match="Add one"):
        highlight(table, ["Hi. Bye."])
    with pytest.raises(ValueError, match=r"score= to one of \['a', 'b'\]"):
        highlight(table.assign(a=1, b=2), ["Hi. Bye."])
    with pytest.raises(ValueError, match="Text 0 lacks"):
        highlight(table.assign(a=1), ["Other"])


def test_places_do_not_drift_in_a_repetitive_text_with_tags():
    text = "so fun #sarcasm. " * 300
    assert evidence(PunctuationCounts(), [text])["start"].tolist() == list(range(15, len(text), 17))


def test_a_cut_emoji_is_quoted_as_it_is():
    assert words(IronyMarkers(), "so \ud83d it goes on", "one_liner") == ["so \ud83d it goes on"]


def test_new_marks_of_a_subclass_are_its_evidence():
    class Loud(PunctuationCounts):
        def mark(self, corpus):
            return super().mark(corpus) | {"quoted_spans": corpus.among("hey")}

    assert words(Loud(), "hey you") == ["hey"]
