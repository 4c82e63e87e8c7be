import pytest
from registry import nonzero, sample, values

from irofeat import Lexicon, LexiconCategories, LexiconSentiment, PolarityContrast, VadScores
from irofeat.corpus import Language


def test_sentiment_by_hand():
    mine = Lexicon({"fun": 2, "late": -1, "bus": 0, "fed up": -3, ":(": -0.5})
    row = values(LexiconSentiment(lexicons={"m": mine}), "Fun bus, fed up. Never late :(")
    assert row == {"m_positive": 2, "m_negative": 2, "m_neutral": 1, "m_score": -0.5}


@pytest.mark.parametrize(
    ("lang", "text", "plain", "sign"),
    [
        ("en", "I don’t love it", "I don't love it", -1),
        ("en", "I don ’ t love it", "I don't love it", -1),
        ("en", "this isn't good", "this is not good", -1),
        ("en", "I am #not happy", "I am not happy", -1),
        ("en", "never on time :(", ":(", -1),
        ("en", "sooo gooood!!!!!", "so good", 1),
        ("en", "#BestDayEver", "best day ever", 1),
        ("en", "#happy", "happy", 1),
        ("nl", "wat leeeuk", "wat leuk", 1),
        ("nl", "geen mooie dag", "niet mooi dag", -1),
        ("it", "non è belloooo", "non è bello", -1),
    ],
)
def test_built_in_word_lexicons(lang, text, plain, sign):
    row = values(LexiconSentiment(lang=lang), text)
    assert row == values(LexiconSentiment(lang=lang), plain)
    for name in ["pattern", "vader"][: 2 if lang == "en" else 1]:
        assert row[f"{name}_score"] * sign > 0


def test_emoji():
    sentiment = LexiconSentiment(lexicons="emoji")
    assert values(sentiment, "not ❤️") == values(sentiment, "❤")
    row = values(sentiment, "❤️ 💔 🙄")
    assert (row["emoji_positive"], row["emoji_negative"]) == (1, 2)


def test_choosing_lexicons():
    mine = Lexicon({"gut": 1}, name="mine")
    with pytest.raises(ValueError, match=r"Language\('de', negations="):
        LexiconSentiment(lang="de", lexicons=mine).fit(["Das ist nicht gut"])
    german = LexiconSentiment(lang=Language("de", negations=["Nicht"]), lexicons=mine)
    assert german.fit_transform(["gut", "Das ist nicht gut"])[:, -1].tolist() == [1, -1]
    names = LexiconSentiment(lexicons=["vader", mine]).fit(["gut"]).get_feature_names_out()
    assert names[::4].tolist() == ["vader_positive", "mine_positive"]
    with pytest.raises(ValueError, match="no built-in lexicon 'vader' for lang='nl'"):
        LexiconSentiment(lang="nl", lexicons="vader").fit(["leuk"])
    with pytest.warns(UserWarning, match="'mine' matches 0 of the 80 training texts"):
        LexiconSentiment(lexicons=mine).fit(sample()[0])


def test_vad_by_hand():
    norms = Lexicon(
        {
            "win": {"valence": 1, "arousal": 0.75, "dominance": 0.5},
            "😴": {"valence": 0.5, "arousal": 0},
        },
        scale=(0, 1),
    )
    row = values(VadScores(norms=norms), "we are not winning 😴")
    assert list(row.items()) == [
        ("valence", 7),
        ("arousal", 4),
        ("dominance", 5),
        ("coverage", 0.25),
    ]


@pytest.mark.parametrize(
    ("lang", "nice", "nasty"),
    [("en", "puppies", "toothaches"), ("nl", "vakanties", "kiespijn"), ("it", "vacanze", "guerre")],
)
def test_built_in_norms(lang, nice, nasty):
    scores = VadScores(lang=lang).fit_transform([nice, nasty, "xqzv"])
    assert scores[0, 0] > 6 > 4 > scores[1, 0]
    assert scores[2].tolist() == [5, 5, 5, 0]


def test_categories_by_hand():
    lexicon = Lexicon({"glad*": {"joy": 1, "feel": 1}, "fed up": {"feel": 1}, "😂": {"joy": 0.5}})
    row = values(LexiconCategories(lexicon=lexicon), "gladly fed up, yes I am #Glad 😂")
    assert row == {"joy": 2.5 / 8, "feel": 4 / 8}


@pytest.mark.parametrize(
    ("lang", "text"), [("en", "lovely delays"), ("nl", "fijne vertraging"), ("it", "bella pioggia")]
)
def test_built_in_cues(lang, text):
    assert nonzero(LexiconCategories(lang=lang), text) == {"praise": 0.5, "hassle": 0.5}


POLAR = Lexicon(
    dict.fromkeys(["love", "houden", "amare"], 1)
    | dict.fromkeys(["nice", "mooi", "bello"], 0.5)
    | dict.fromkeys(["hate", "haten", "odiare"], -0.5)
    | {":(": -1}
)


@pytest.mark.parametrize(
    ("text", "column", "expected"),
    [
        ("nice love and then hate :(", "extremes_contrast", 1.5),
        ("nice love and then hate :(", "extremes_distance", 3),
        ("nice love :(", "extremes_contrast", 0),
        ("nice love :(", "emoticon_contrast", 1.75),
        ("nice love", "emoticon_contrast", 0),
        ("love nice, hate", "delimiter_contrast", 1.25),
        ("love nice hate,", "delimiter_contrast", 0),
        ("love really hate hate", "delimiter_contrast", 1.5),
        ('hate "love it nice"', "quoted_mean", 0.75),
        ('hate "love it nice"', "quoted_std", 0.25),
        ("LOVE it, hate", "capitals_contrast", 1.5),
        ("love nice it hate", "halves_contrast", 1.25),
        ("nice days and nights", "skipgram_rate", 0.5),
    ],
)
def test_contrast_by_hand(text, column, expected):
    assert values(PolarityContrast(lexicons=POLAR), text)[column] == pytest.approx(expected)


@pytest.mark.parametrize("column", ["delimiter_contrast", "capitals_contrast", "halves_contrast"])
def test_a_difference_in_degree_is_no_contrast(column):
    assert values(PolarityContrast(lexicons=POLAR), "LOVE, nice")[column] == 0


@pytest.mark.parametrize(
    ("lang", "text"),
    [("en", "I hated and I love"), ("nl", "ik haatte en ik houd"), ("it", "io odiavo e io amo")],
)
def test_tense_contrast(lang, text):
    assert values(PolarityContrast(lang=lang, lexicons=POLAR), text)["tense_contrast"] == 1.5
