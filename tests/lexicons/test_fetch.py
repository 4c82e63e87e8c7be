"""Each published lexicon on a few invented rows in its format."""

import pytest

from irofeat.lexicons import _fetch, fetch_lexicon
from irofeat.resources import PinnedRepository

VAD = {"valence": {"sole": 6.5}, "arousal": {"sole": 3}, "dominance": {"sole": 5}}
EMOTIONS = {
    "rabbia": "anger",
    "aspettativa": "anticipation",
    "disgusto": "disgust",
    "paura": "fear",
    "gioia": "joy",
    "amore": "love",
    "tristezza": "sadness",
    "sorpresa": "surprise",
    "fiducia": "trust",
}
CASES = {
    "warriner": (
        ",Word,V.Mean.Sum,V.SD.Sum,A.Mean.Sum,D.Mean.Sum\n1,sole,6.5,1,3,5\n",
        (1, 9),
        VAD,
    ),
    "moors": (
        "Words,Translation,All_mean_valence,All_mean_arousal,All_mean_power\nsole,sun,6.5,3,5\n",
        (1, 7),
        VAD,
    ),
    "elita": (
        "sole,gioia,0.9\nsole,valenza,6.5\nsole,attivazione,3\nsole,dominanza,5\n",
        (1, 9),
        VAD,
    ),
    "elita_emotions": (
        "".join(f"sole,{name},0.{i}\n" for i, name in enumerate(EMOTIONS)) + "sole,valenza,6\n",
        (0, 1),
        {name: {"sole": i / 10} for i, name in enumerate(EMOTIONS.values())},
    ),
    "sentix": (
        "lemma,score,polarity,poly\na_caso,-0.125,Neutral,3\nmale,-0.125,Negative,0\n",
        (-1, 1),
        {"polarity": {"a caso": 0, "male": -0.125}},
    ),
    "duoman": (
        '<Lexicon><lexitem instances="1" polarity="very_negative" wordform="ramp"/></Lexicon>',
        (-1, 1),
        {"polarity": {"ramp": -1}},
    ),
    "emoji_sentiment": (
        "Emoji,Occurrences,Negative,Neutral,Positive\n😂,7,1,2,4\n🐌,4,4,0,0\n",
        (-1, 1),
        {"polarity": {"😂": 0.3}},
    ),
    "profanity_en": ("darn\n", (0, 1), {"profanity": {"darn": 1}}),
    "profanity_nl": ("potver\n", (0, 1), {"profanity": {"potver": 1}}),
    "profanity_it": ("porca miseria\n", (0, 1), {"profanity": {"porca miseria": 1}}),
    "profane_words": ('["darn"]', (0, 1), {"profanity": {"darn": 1}}),
    "wordnet_domains": (
        "00000001-n cell#n#2 biology\n00000001-n unit#n#1 biology\n"
        "00000002-s red#s#1 biology color\n-n aria#n#2 music\n",
        (0, 1),
        {
            "biology": {"00000001-n": 1, "00000002-a": 1},
            "color": {"00000001-n": 0, "00000002-a": 1},
        },
    ),
}


@pytest.mark.parametrize("name", _fetch._CATALOGUE)
def test_columns_and_scale(name, tmp_path, monkeypatch):
    content, scale, expected = CASES[name]

    def fetch(self, path, data_home):
        assert path in self.checksums
        file = data_home / path.rpartition("/")[2]
        file.write_text(content, encoding="utf-8")
        return file

    monkeypatch.setattr(PinnedRepository, "fetch", fetch)
    lexicon = fetch_lexicon(name, data_home=tmp_path)
    assert (lexicon.name, lexicon.scale) == (name, scale)
    assert lexicon.to_frame().astype(float).round(6).to_dict() == expected


def test_unknown_name():
    with pytest.raises(ValueError, match=r"one of \['warriner', .*Lexicon\.read"):
        fetch_lexicon("liwc")
