import numpy as np
import pandas as pd
import pytest

from irofeat import (
    Corpus,
    IronyFeatures,
    IronyMarkers,
    Lexicon,
    evidence,
    extract_features,
    load_lexicon,
)
from irofeat.features.irony._conditions import devices_of
from irofeat.languages import language_file

LANGUAGES = ["en", "nl", "it"]
# A device, a text that has it, the words that show it, and a near text that lacks it.
CASES = [
    ("en", "hyperbole", "Worst delay of all time", "of all time", "Worst delay this time"),
    ("en", "understatement", "He is not exactly fast", "not exactly", "He is not fast"),
    ("en", "rhetorical_questions", "Who needs sleep?", "Who needs", "Who called?"),
    ("en", "tag_questions", "Easy, isn't it?", "isn't it?", "Easy, it isn't"),
    ("en", "mock_thanks", "Thanks a lot, rain", "Thanks a lot", "Thanks, Anna"),
    ("en", "mock_surprise", "Late. Shocker", "Shocker", "Late again"),
    ("en", "mock_agreement", "It will pass, yeah right", "yeah right", "Turn right"),
    ("en", "mock_politeness", "By all means, push in", "By all means", "By some means"),
    ("en", "stock_formulas", "What could go wrong", "What could go wrong", "What went wrong"),
    ("en", "closing_reversal", "So much fun... not", "not", "So much fun it is not"),
    ("en", "retort_opening", "@bob But it rains", "But", "Warm, but it rains"),
    ("en", "interjections", "Oh great", "Oh", "Great"),
    ("en", "laughter", "fine hahahaha", "hahahaha", "fine hat"),
    ("en", "telling_numbers", "Only 3 to pay", "Only 3", "3 to pay"),
    ("en", "wry_emoji", "fine 🙃", "🙃", "fine 🌳"),
    ("en", "intensified_praise", "That is so wonderful", "so wonderful", "That is wonderful"),
    ("en", "bare_praise", "Rain. Lovely.", "Lovely", "Lovely rain."),
    ("en", "praise_with_wry_emoji", "great soup ;)", "great", "not great soup ;)"),
    ("en", "scare_quotes", "My “friend” left", "“friend”", 'She said: "go away"'),
    ("en", "scare_quotes", "a 'real' expert", "'real'", 'I read "Moby Dick" twice'),
    ("en", "scare_quotes", 'The "fix" is in', '"fix"', 'He said "fix" with an "x" in it'),
    ("en", "scare_quotes", 'Its "smart" lid in red', '"smart"', 'Its "auto" mode, the word "lid"'),
    ("en", "scare_quotes", 'A "big twist" ends it', '"big twist"', 'Try "me and you" at "zorblo"'),
    ("en", "bare_praise", "That is lovely", "lovely", "It has all been lovely"),
    ("en", "alternating_case", "ok sUrE tHiNg then", "sUrE tHiNg", "McDonald's iPhone LeBron"),
    ("en", "spaced_letters", "that is s u r e nice", "s u r e", "plan a or b"),
    ("en", "stressed_words", "that is *so* new", "*so*", "2 * 3 * 4"),
    ("en", "stressed_words", "that is REALLY new", "REALLY", "THAT IS REALLY NEW"),
    ("en", "stressed_words", "he is SO new", "SO", "the NFL is new"),
    (
        "en",
        "one_liner",
        "@bob it rains. It pours!",
        "it rains. It pours",
        "Rain. More of it. Again.",
    ),
    ("en", "stressed_words", "oh how I LOVE it", "LOVE", "we met at the ZOO today"),
    ("nl", "stressed_words", "dat MOET van hem", "MOET", "dat zegt de NAVO nu"),
    ("it", "stressed_words", "lui DEVE andare via", "DEVE", "lo dice il PDL oggi"),
    ("nl", "mock_enthusiasm", "Regen, lekker dan", "lekker dan", "Regen, lekker fris"),
    ("nl", "modal_particles", "Het regent hoor", "hoor", "Het regent"),
    ("nl", "diminutives", "Een probleempje", "probleempje", "Een probleem"),
    ("nl", "closing_reversal", "Leuk, maar niet heus", "maar niet heus", "Leuk, maar niet nieuw"),
    ("nl", "mock_thanks", "Je wordt bedankt", "Je wordt bedankt", "Je wordt gebeld"),
    ("it", "mock_surprise", "Piove, ma dai", "ma dai", "Piove, ma poco"),
    ("it", "mock_reasons", "Meno male che piove", "Meno male", "Fa meno male"),
    ("it", "modal_particles", "Sei proprio qui", "proprio", "Sei qui"),
    ("it", "diminutives", "Un problemino", "problemino", "Un problema"),
    ("it", "tag_questions", "Facile vero?", "vero?", "Facile e vero"),
]


@pytest.mark.parametrize(("code", "device", "text", "words", "near"), CASES)
def test_a_device_marks_its_words_once(code, device, text, words, near):
    found = evidence(IronyMarkers(lang=code), [text, near]).query("feature == @device")
    assert found[["row", "words", "value"]].to_numpy().tolist() == [[0, words, 1]]


def test_a_phrase_counts_for_each_of_its_devices():
    row = IronyMarkers().set_output(transform="pandas").fit_transform(["oh joy, oh joy"]).iloc[0]
    assert row[["mock_enthusiasm", "interjections"]].tolist() == [2, 2]


def test_marks_add_up_to_the_counts():
    corpus = Corpus([text for code, _, text, _, _ in CASES if code == "en"])
    markers = IronyMarkers().fit(corpus)
    sums = [corpus.segments.sum(markers.mark(corpus)[name]) for name in markers.columns]
    assert np.allclose(np.transpose(sums), markers.transform(corpus))


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_language_has_formulas_for_each_device(code):
    assert set(devices_of(load_lexicon("markers", code))) == set(IronyMarkers().fit(["x"]).devices_)


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("name", ["evaluations", "situations", "modifiers", "markers"])
def test_a_list_is_a_plain_file_that_reads_back(code, name):
    read, builtin = Lexicon.read(language_file(f"{code}/{name}.tsv")), load_lexicon(name, code)
    pd.testing.assert_frame_equal(
        read.to_frame().fillna(0), builtin.to_frame().fillna(0), check_like=True
    )


def test_own_formulas_replace_the_devices():
    mine = IronyMarkers(markers=Lexicon({"as per my email": {"office": 1}})).fit(["x"])
    assert mine.get_feature_names_out()[:2].tolist() == ["office", "intensified_praise"]
    assert mine.transform(["As per my email"])[0, 0] == 1
    with pytest.raises(ValueError, match="Rename"):
        IronyMarkers(markers=Lexicon({"a": {"scare_quotes": 1}})).fit(["x"])


def test_totals_count_each_device_once():
    texts = ["Oh, oh, shocker lol", "I hope so ❤ ❤", ""]
    assert IronyMarkers(totals=True).fit_transform(texts).tolist() == [[3, 0], [0, 3], [0, 0]]


CONDITIONAL = Lexicon(
    {
        "weak_mock_thanks": ["thanks"],
        "weak_mock_agreement": ["yes"],
        "mock_surprise": ["no way"],
        "rhetorical_questions": ["who needs"],
        "warm_emoji": ["❤"],
        "support": ["yet again"],
        "literal": ["no way to"],
        "real_question": ["anyone"],
        "hint_mock_surprise": ["in other news"],
    }
)


def words_of(device, texts, markers=CONDITIONAL):
    found = evidence(IronyMarkers(markers=markers), texts).query("feature == @device")
    return found["words"].tolist()


@pytest.mark.parametrize(
    ("device", "text", "words"),
    [
        ("mock_thanks", "Thanks.", []),
        ("mock_thanks", "Yet again. Thanks.", ["Thanks"]),
        ("mock_thanks", "Thanks. No way.", ["Thanks"]),
        ("mock_thanks", "Thanks. We met at noon. No way.", []),
        ("mock_thanks", "Thanks for the migraine", ["Thanks"]),
        ("mock_thanks", "Thanks, no migraine now", []),
        ("mock_thanks", "I have a migraine. Thanks, Tom.", ["Thanks"]),
        ("mock_thanks", "I have a migraine. Thanks for sending me the tea.", []),
        ("mock_thanks", "Thanks yet again ❤", []),
        ("mock_thanks", "Yet again, no thanks", []),
        ("mock_thanks", "Yes, thanks", []),
        ("mock_agreement", "Yes, a migraine", []),
        ("mock_surprise", "No way!", ["No way"]),
        ("mock_surprise", "In other news, no way", ["no way"]),
        ("mock_surprise", "There is no way to tell", []),
        ("rhetorical_questions", "In such a week, who needs sleep?", ["who needs"]),
        ("rhetorical_questions", "But who needs sleep", ["who needs"]),
        ("rhetorical_questions", "This is a man who needs sleep.", []),
        ("rhetorical_questions", "Who needs tea and who needs cake?! Not me.", ["Who needs"]),
        ("rhetorical_questions", "@bob You paid for that?!", ["You paid for that?!"]),
        ("rhetorical_questions", "Isn't the bus late?", ["Isn't the bus late?"]),
        ("rhetorical_questions", "Is the bus here or not?", []),
        ("rhetorical_questions", "Was it good? It was dire.", ["Was it good?"]),
        ("rhetorical_questions", "Was it good? Was it long?", []),
        ("rhetorical_questions", "Has anyone a pen? Mine is dry.", []),
        ("rhetorical_questions", "?! It is dry.", []),
    ],
)
def test_a_formula_counts_only_under_its_condition(device, text, words):
    assert words_of(device, [text]) == words


def test_conditions_stop_at_the_edge_of_a_text():
    texts = ["Yet again", "Thanks", "No way", "Was it good?", "", "It was dire."]
    assert words_of("mock_thanks", texts) == words_of("rhetorical_questions", texts) == []


def test_a_naming_word_in_another_text_leaves_scare_quotes():
    texts = ["What a word", '"fine" weather, my "friend"', "mode is on"]
    assert words_of("scare_quotes", texts, markers=None) == ['"fine"', '"friend"']


def test_conditions_are_no_columns():
    assert IronyMarkers(markers=CONDITIONAL).fit(["x"]).devices_ == [
        "rhetorical_questions",
        "mock_thanks",
        "mock_surprise",
        "mock_agreement",
        "warm_emoji",
    ]


def test_totals_count_weak_formulas_and_hints_without_support():
    totals = IronyMarkers(markers=CONDITIONAL, totals=True)
    texts = ["Yes, thanks", "In other news", "There is no way to tell"]
    assert totals.fit_transform(texts)[:, 0].tolist() == [2, 1, 0]


@pytest.mark.parametrize(
    "text",
    [
        "Yes.",
        "Yeah, I can come on Friday",
        "Thanks a lot for the lovely card",
        "Good job on the talk, Anna",
        "Of course you can borrow it",
        "I stayed in, because it was dark",
        "You should see the garden",
        "It looks just like the picture",
        "I thought it was a fine book",
        "This one is the best.",
    ],
)
def test_everyday_english_has_no_mock_device(text):
    found = evidence(IronyMarkers(), [text])
    assert not found["feature"].str.match("mock_|feigned|stock|rhetorical").any()


@pytest.mark.parametrize(("per", "divisor"), [("text", 1), ("root", 2), ("word", 4)])
def test_per_divides_counts_and_their_evidence(per, divisor):
    texts = ["Oh, oh, the bus", "🙃", ""]
    markers = IronyMarkers(per=per).set_output(transform="pandas")
    table = markers.fit_transform(texts)
    assert table["interjections"].tolist() == [2 / divisor, 0, 0]
    assert table["wry_emoji"].tolist() == [0, 1, 0]
    assert table.loc[0, ["retort_opening", "one_liner"]].tolist() == [1, 1]
    sums = evidence(markers, texts).groupby("feature")["value"].sum()
    assert sums.to_dict() == table.sum()[lambda total: total > 0].to_dict()
    assert markers.mark(texts)["interjections"].sum() == 2 / divisor


def test_per_is_checked():
    with pytest.raises(ValueError, match="per"):
        IronyMarkers(per="sentence").fit(["x"])


def test_a_model_gets_rates_and_a_table_gets_counts():
    texts = ["wow", "wow is all I said", "the bus"]
    assert extract_features(texts, groups=["markers"])["markers__interjections"].tolist() == [
        1,
        1,
        0,
    ]
    features = IronyFeatures(groups=["markers"], sparse_output=False).set_output(transform="pandas")
    short, long, none = features.fit_transform(texts)["markers__interjections"]
    assert short > long > none


def test_thanks_for_mended_trouble_are_not_mock():
    texts = ["Thanks a lot for the delay", "Thanks a lot for your help with the delay"]
    found = IronyMarkers().set_output(transform="pandas").fit_transform(texts)
    assert found["mock_thanks"].tolist() == [1, 0]
