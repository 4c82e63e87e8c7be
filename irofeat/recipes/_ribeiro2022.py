from collections.abc import Iterable
from typing import Any

from sklearn.pipeline import FeatureUnion, Pipeline, make_pipeline
lazy from sklearn.ensemble import RandomForestClassifier

from irofeat.compose import AuthorVocabulary, PerAuthor
from irofeat.corpus import Language, as_language
from irofeat.features import (
    LexiconSentiment,
    LiX,
    NgramFeatures,
    PlatformCounts,
    PosCounts,
    PunctuationCounts,
    StyleCounts,
    VaderScores,
)
from irofeat.languages import Pos
from irofeat.lexicons import Lexicon
from irofeat.recipes._steps import CappedPCA
from irofeat.utils import check_choice

_TAGS = sorted(set(Pos.NAMES) - {"NOUN", "PROPN", "X", "PUNCT"})


def make_ribeiro2022(
    *,
    lang: str | Language = "en",
    sentiment: str = "std",
    profanity: Iterable[str] | Lexicon | None = None,
) -> Pipeline:
    """Build the system of Ribeiro et al. (2022), which finds the authors who spread irony.

    ``X`` has one list of texts per author. A random forest reads each author's vocabulary size,
    mean style, LiX, POS and punctuation counts, sentiment, and mean log2 TF-IDF, which PCA
    reduces to 20 components for words, 14 for profanity and 4 for emoji.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, as in the paper, Dutch or Italian.
    sentiment : {"std", "mean"}, default="std"
        How sentiment is summarised over an author's texts.
    profanity : list of str or Lexicon, optional
        Swear words. The paper's are ``fetch_lexicon("profane_words")``.

    Returns
    -------
    Pipeline

    Notes
    -----
    Departures from the paper:

    - Without ``profanity``, there are no profanity components.
    - The deviation of the sentiment is over all of an author's tweets. The authors' published
      code takes it over four.
    - VADER knows English only, so Dutch and Italian use :class:`~irofeat.LexiconSentiment`.
    - Tags are the 17 of Universal Dependencies, not NLTK's 12. Proper nouns go with the nouns.
    - Hashtags, mentions and URLs are counted, and are otherwise left out as in the paper, but
      for the length of a tweet and the size of the vocabulary. A lexicon still reads the words
      inside a hashtag.
    - LiX is the mean over the tweets. A term must occur in two tweets that are not copies.
    - Tokens come from irofeat's tokeniser, not NLTK's, and irony tags are removed.
    - Small data gets as many components as it has. Classes are weighted to balance.

    Examples
    --------
    >>> from irofeat.recipes import make_ribeiro2022
    >>> authors = [["Oh great, rain 🙄", "Love Mondays 🙄"], ["Rain is due", "It is Monday"]]
    >>> make_ribeiro2022().fit(authors, ["ironic", "plain"]).predict(authors).tolist()
    ['ironic', 'plain']
    """
    check_choice("sentiment", sentiment, ["std", "mean"])

    def components(n_components: int, **terms: Any) -> Pipeline:
        tfidf = NgramFeatures(
            lang=lang,
            word_ngram_range=(1, 1),
            char_ngram_range=None,
            count_copies=False,
            weighting="log2",
            ignore=("mention", "url", "hashtag"),
            **terms,
        )
        return make_pipeline(PerAuthor(tfidf), CappedPCA(n_components=n_components))

    scorer = VaderScores if as_language(lang).code in VaderScores.languages else LexiconSentiment
    features = [
        ("vocabulary", AuthorVocabulary(lang=lang)),
        ("style", PerAuthor(StyleCounts(lang=lang))),
        ("platform", PerAuthor(PlatformCounts(lang=lang))),
        ("lix", PerAuthor(LiX(lang=lang))),
        ("pos", PerAuthor(PosCounts(lang=lang, tags=_TAGS, stats=("count",)))),
        ("punctuation", PerAuthor(PunctuationCounts(lang=lang))),
        ("sentiment", PerAuthor(scorer(lang=lang), stats=sentiment)),
        ("words", components(20)),
        ("emoji", components(4, terms="emoji")),
    ]
    if profanity is not None:
        features.append(("profanity", components(14, terms=profanity, unit="stem")))
    forest = RandomForestClassifier(class_weight="balanced", random_state=0)
    return make_pipeline(FeatureUnion(features), forest)
