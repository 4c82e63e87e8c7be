import pytest
from registry import sample

import irofeat
from irofeat import Language, NgramFeatures

ENGLISH, DUTCH, ITALIAN = (sample(code, 200)[0] for code in ("en", "nl", "it"))
READERS = """IronyFeatures LexiconSentiment LexiconCategories VadScores VadCongruity VaderScores
    PosCounts SentimentClash Misspellings""".split()


@pytest.mark.parametrize("name", READERS)
@pytest.mark.parametrize(
    ("texts", "advice"), [(DUTCH, "lang='nl'"), (ITALIAN, "lang='it'")], ids=["nl", "it"]
)
def test_the_likely_language_is_named(name, texts, advice):
    with pytest.raises(ValueError, match=advice):
        getattr(irofeat, name)().fit(texts)


def test_any_direction_and_languages_without_lists():
    with pytest.raises(ValueError, match="look English"):
        irofeat.extract_features(ENGLISH, lang="nl")
    with pytest.raises(ValueError, match="look German"):
        NgramFeatures(unit="lemma").fit(
            ["das ist nicht für mich, aber ich habe auch noch ein Rad mit"] * 30
        )


def test_what_passes():
    for texts in (ENGLISH + DUTCH[:80], DUTCH[:5], ["de kat zit op de mat"] * 100):
        assert len(irofeat.extract_features(texts, groups=["syntax"])) == len(texts)
    assert NgramFeatures().fit(DUTCH).n_features_out_
    assert irofeat.PosCounts(lang=Language("en", verify=False)).fit(DUTCH).n_features_out_
