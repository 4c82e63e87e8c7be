"""The members of each group of features, with the weights chosen by cross-validation."""

from collections.abc import Collection
from functools import partial
from typing import Any, NamedTuple

from irofeat.corpus import ALL_TURNS, PLATFORM_KINDS, Language
from irofeat.features import (
    BaseTextTransformer,
    Congruity,
    FloodingCounter,
    GrammarFeatures,
    IronyMarkers,
    LanguageModelFeature,
    LexiconCategories,
    LexiconSentiment,
    LiX,
    Misspellings,
    NgramFeatures,
    PlatformCounts,
    PolarityContrast,
    PosCounts,
    PunctuationCounts,
    SentimentClash,
    StyleCounts,
    VadCongruity,
    VaderScores,
    VadScores,
    Word2VecClusters,
)
from irofeat.utils import check_choices

GROUPS = (
    "ngrams",
    "style",
    "platform",
    "syntax",
    "sentiment",
    "contrast",
    "markers",
    "semantic",
    "context",
)
DEFAULT_GROUPS = ("ngrams", "style", "syntax", "sentiment", "contrast", "markers", "context")


class Member(NamedTuple):
    group: str
    transformer: BaseTextTransformer[Any]
    #: The root mean square length of its rows, after scaling. With 0, which is for members
    #: that did not help a classifier, only extract_features uses it.
    weight: float
    #: Whether it serves a model only, as what learns from the training texts does.
    #: extract_features leaves those out.
    for_models: bool = False
    #: How many turns back it reads; 0 is the text itself.
    back: int = 0
    #: What goes before its columns' names, which could otherwise be another member's.
    prefix: str = ""

    def weighted(self, factor: float) -> Member:
        return self._replace(weight=self.weight * factor)


def members_of(groups: str | Collection[str], lang: Language, cv: Any = 5) -> list[Member]:
    """Return the members of some groups, also those for which the language lacks something."""
    chosen = check_choices("groups", groups, GROUPS)
    ngrams = partial(NgramFeatures, lang=lang, weighting="idf", count_copies=False)
    words = partial(ngrams, char_ngram_range=None, anchors=True)
    # Patterns of tags and shapes would otherwise count hashtags, mentions and URLs.
    outlines = partial(words, ignore=tuple(PLATFORM_KINDS))
    characters = partial(ngrams, word_ngram_range=None)
    word = "lemma" if lang.has_lemmas else "form"
    categories = "" if lang.categories is None else "category_"
    members = [
        Member("ngrams", words(word_ngram_range=(1, 3), unit=word), 0.8, for_models=True),
        Member("ngrams", characters(char_ngram_range=(2, 4)), 0.8, for_models=True),
        Member("ngrams", words(word_ngram_range=(1, 1), unit="edge"), 0.4, for_models=True),
        Member("style", outlines(word_ngram_range=(1, 3), unit="shape"), 0.25, for_models=True),
        Member("style", FloodingCounter(lang=lang), 0.065),
        Member("style", PunctuationCounts(lang=lang), 0.065),
        Member("style", StyleCounts(lang=lang), 0.13),
        Member("style", LiX(lang=lang), 0.04),
        Member("style", Misspellings(lang=lang), 0),
        Member("platform", PlatformCounts(lang=lang), 0.13),
        Member("syntax", outlines(word_ngram_range=(1, 2), unit="polarity"), 0.45, for_models=True),
        Member("syntax", PosCounts(lang=lang, stats=("count",)), 0.2),
        Member("syntax", GrammarFeatures(lang=lang), 0.12),
        Member("sentiment", LexiconSentiment(lang=lang), 0.13),
        Member("sentiment", VaderScores(lang=lang), 0.065),
        Member("sentiment", VadScores(lang=lang), 0.13),
        Member("sentiment", LexiconCategories(lang=lang), 0.15, prefix=categories),
        Member("contrast", PolarityContrast(lang=lang), 0.1),
        Member("contrast", VadCongruity(lang=lang, turns=0), 0.05),
        Member("contrast", SentimentClash(lang=lang), 0.22),
        Member("markers", IronyMarkers(lang=lang), 0),
        Member("markers", IronyMarkers(lang=lang, per="root"), 0.55, for_models=True),
        Member("markers", IronyMarkers(lang=lang, totals=True), 0.25),
        Member("semantic", Word2VecClusters(lang=lang), 0.3, for_models=True),
        Member("semantic", LanguageModelFeature(lang=lang, cv=cv), 0.1, for_models=True),
        Member("context", Congruity(VadScores(lang=lang)), 0),
        Member("context", LexiconSentiment(lang=lang), 0.15, back=1),
        Member(
            "context", words(word_ngram_range=(1, 1), anchors=False), 0.3, for_models=True, back=1
        ),
        Member(
            "context", words(word_ngram_range=(1, 1), anchors=False), 0.3, for_models=True, back=2
        ),
        Member(
            "context", characters(char_ngram_range=(3, 4)), 0.6, for_models=True, back=ALL_TURNS
        ),
    ]
    return [member for member in members if member.group in chosen]
