import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from registry import HARD_TEXTS, HUB, PER_AUTHOR, TRANSFORMERS, build, dense, sample

from irofeat import Conversation, IronyClassifier, highlight, passages


@pytest.mark.parametrize(
    "marked",
    [
        "It broke. |Really?! |Yes",
        "Ask Mr. Fox, e.g. about the $3.50 fee.",
        'He said "Go away." |Then he left.',
        "It is “waterproof”. |“Sure” it is.",
        "It sank. |(It was a boat.) |Oh well",
        '"Really?" he asked. |I love it... not. |Well... |Next',
        "So fun! 😂 :) #blessed https://example.com/a |Next time, no.",
        "Late again. |#NS is great",
        "A bargain. /s |It broke. #sarcasm\n|Never again",
        "no sleep\r\n\r\n|great start",
        "*****\nGreat\n#fail 🙄",
        "@ann! Hello there. 10/10.",
        "Tom &amp; Jerry&#33; |&quot;Fun&quot; &lt;3",
        "One.<br />|Two.\\n|Three.|Four",
        "I don ’ t mind ! ! |Call 020 123 4567 now . |Bye",
    ],
)
def test_sentences(marked):
    table = passages([marked.replace("|", "")])
    assert table["text"].tolist() == [part.strip() for part in marked.split("|")]


def test_abbreviations_are_the_language_s():
    text = "Vraag het dhr. Vos. Hij weet het."
    assert passages([text], lang="nl")["start"].tolist() == [0, 20]


def test_no_row_is_lost():
    table = passages([None, "  Hi. Bye ", " ", "#irony", "?"])
    assert table.drop(columns="context").to_numpy().tolist() == [
        [0, 0, 0, ""],
        [1, 2, 5, "Hi."],
        [1, 6, 9, "Bye"],
        [2, 0, 0, ""],
        [3, 0, 6, "#irony"],
        [4, 0, 1, "?"],
    ]
    assert passages([]).columns.tolist() == ["row", "start", "end", "text", "context"]


def test_context_is_the_own_turns_and_then_the_sentences_before():
    rows = [{"text": "One. Two. Three.", "context": ["a", "b", "c"]}, {"text": "Four."}]
    contexts = passages(rows, n_before=2)["context"].tolist()
    assert contexts == [["a", "b", "c"], ["c", "One."], ["One.", "Two."], []]
    assert passages(rows, n_before=0)["context"].tolist() == [["a", "b", "c"], [], [], []]
    with pytest.raises(ValueError, match="n_before must be"):
        passages(rows, n_before=-1)


def test_input_forms_agree_and_rows_are_positions():
    texts = ["Hi. Bye.", "So long"]
    forms = [pd.Series(texts, index=[7, 3]), pl.DataFrame({"id": [1, 2], "tweet": texts})]
    for X in [*forms, Conversation(texts)]:
        pd.testing.assert_frame_equal(passages(X), passages(texts))
    with pytest.raises(TypeError, match="single string"):
        passages("Hi. Bye.")


def test_places_do_not_drift_in_a_long_repetitive_text():
    assert set(passages(["So fun. #sarcasm " * 500])["text"]) == {"So fun. #sarcasm"}


PIECES = [*'.!?"() \n😂\ud83d\x00\xa0…', "So", " fun", " /s", "#not ", "&amp;", "<br>", "@a", "\\n"]


@settings(max_examples=100, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(PIECES + HARD_TEXTS)).map("".join), max_size=3))
def test_passages_hold_all_of_a_text_whatever_its_batch(texts):
    table = passages(texts)
    for row, text in enumerate(texts):
        own = table[table["row"] == row]
        assert [text[line.start : line.end] for line in own.itertuples()] == own["text"].tolist()
        assert "".join("".join(own["text"]).split()) == "".join(text.split())
        assert own["text"].tolist() == passages([text])["text"].tolist()


@pytest.mark.parametrize(
    "cls", [cls for cls in TRANSFORMERS if cls.__name__ not in HUB | PER_AUTHOR]
)
def test_transformers_take_the_frame(cls):
    texts, labels, _ = sample()
    table = passages(texts)
    transformer = build(cls).fit(table, labels[table["row"]])
    records = table[["text", "context"]].to_dict("records")
    assert_array_equal(dense(transformer.transform(table)), dense(transformer.transform(records)))


def test_a_classifier_without_context_scores_the_sentences_alone():
    texts, labels, _ = sample()
    model = IronyClassifier().fit(texts, labels)
    scores = model.predict_proba(passages(["It broke. Just great."]))
    assert_array_equal(scores, model.predict_proba(["It broke.", "Just great."]))


def test_scored_passages_may_be_a_polars_frame():
    texts = ["It broke. What a bargain."]
    scored = passages(texts).drop(columns="context").assign(irony=[0.2, 0.9])
    assert str(highlight(pl.DataFrame(scored.to_dict("list")), texts)) == str(
        highlight(scored, texts)
    )
