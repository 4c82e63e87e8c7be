import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from irofeat import Conversation, Corpus, IronyFeatures, IronyTags, Language, evidence, explain

KEEPING = Language("en", irony_tags=())


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("What a bargain /s", ["/s"]),
        ("So fun#Sarcasm #NOT. #blessed", ["#Sarcasm", "#NOT"]),
        ("Sure (/s) thing ^/s\n</sarcasm>", ["(/s)", "^/s", "</sarcasm>"]),
        ("I don ’ t mind &#35;irony", ["&#35;irony"]),
        ("It does 10 km/s", []),
        ("I am #not going", []),
        ("#nothing in r/sarcasm or https://example.com/s or https://example.com/#irony", []),
    ],
)
def test_tags_are_counted_and_shown(text, tags):
    texts = ["A plain text", text]
    assert IronyTags().fit_transform(texts).tolist() == [[0], [len(tags)]]
    assert evidence(IronyTags(), texts)["words"].tolist() == tags


def test_the_language_lists_the_tags():
    texts = ["Fine /j", "Fine /s"]
    jokes = IronyTags(lang=Language("en", irony_tags=["/j"]))
    assert jokes.fit_transform(texts).tolist() == [[1], [0]]
    assert not IronyTags(lang=KEEPING).fit_transform(texts).any()


def test_it_sees_tags_that_the_other_members_of_a_union_do_not():
    texts = ["Good day /s", "Good day"]
    assert IronyTags().fit_transform(Conversation(texts)).tolist() == [[1], [0]]
    union = IronyFeatures(groups=["style"], extra={"tags": IronyTags()})
    tagged, plain = union.fit_transform(texts * 2).toarray()[:2]
    assert union.get_feature_names_out()[tagged != plain].tolist() == ["tags__irony_tags"]


def test_an_explanation_points_to_the_tag():
    texts = ["Good day #irony", "Good day"]
    model = make_pipeline(IronyTags(), LogisticRegression()).fit(texts, [1, 0])
    assert explain(model, texts[0]).tokens.query("contribution > 0")["token"].tolist() == ["#irony"]


PIECES = [*" /#(.\n", "/s", "#not", "#irony", "km", " so", "@a", "&#35;", "not"]


@settings(max_examples=200, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_a_tag_is_what_normalising_removes(text):
    def letters(corpus):
        return list(filter(str.isalpha, corpus.texts[0]))

    is_shortened = letters(Corpus([text])) != letters(Corpus([text], KEEPING))
    assert IronyTags().fit_transform([text]).any() == is_shortened


def test_struck_through_text_and_units_are_no_tags():
    texts = ["Was <s>50</s> now 40", "50 Mbit /s", "great </s>", "just a bit /s"]
    assert IronyTags().fit_transform(texts).ravel().tolist() == [0, 0, 1, 1]
