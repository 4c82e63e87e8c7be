"""Real texts of many genres, each in a half to work on and a half to report on.

Rules and lists are made by reading the ``"work"`` half only. That is a corpus's training set, or
else its even rows. NLTK's corpora must be installed: see docs/validity.md.
"""

import re
from collections.abc import Callable
from functools import cache, partial
from typing import Literal, NamedTuple

import nltk.corpus
import pandas as pd
from nltk.corpus import europarl_raw

from irofeat import datasets
from irofeat.resources import PinnedRepository

type Half = Literal["work", "report"]

_BOL_FILE = "test/corpora/polarity-nl-bol.com.csv"
_BOL = PinnedRepository(
    folder="bol_reviews",
    repository="clips/pattern",
    commit="d25511f9ca7ed9356b801d8663b8b5168464e68f",
    checksums={_BOL_FILE: "30c320c9815719d6047a0bc9da9c242482e06d85e5a2d580a096c96047e9e24c"},
)


class Genre(NamedTuple):
    lang: str
    description: str
    #: Gives a half's ``text`` and ``label``, which is 1 for irony.
    load: Callable[[Half], pd.DataFrame]


def _official(fetch, work="train", report="test", **options):
    subsets = {"work": work, "report": report}
    return lambda half: fetch(subset=subsets[half], **options)


def _by_row(fetch):
    return lambda half: fetch().iloc[int(half == "report") :: 2]


def _sincere(texts) -> pd.DataFrame:
    return pd.DataFrame({"text": list(texts), "label": 0})


def amazon_reviews() -> pd.DataFrame:
    """Filatova (2012)."""
    return datasets.fetch_filatova(shuffle=False)


def _book_reviews(polarity: int) -> pd.DataFrame:
    """De Smedt and Daelemans (2012)."""
    rows = pd.read_csv(_BOL.fetch(_BOL_FILE), names=["polarity", "text"], encoding="utf-8-sig")
    return _sincere(rows.loc[rows["polarity"] == polarity, "text"])


def _pros() -> pd.DataFrame:
    """Ganapathibhotla and Liu (2008)."""
    lines = nltk.corpus.pros_cons.raw("IntegratedPros.txt")
    return _sincere(re.findall("<Pros>(.*)</Pros>", lines))


def _praising_sentences() -> pd.DataFrame:
    """Hu and Liu (2004): the sentences that they marked as positive, and not as negative."""
    corpus = nltk.corpus.product_reviews_1
    files = [name for name in corpus.fileids() if name != "README.txt"]
    lines = [line.partition("##") for name in files for line in corpus.raw(name).splitlines()]
    return _sincere(text for marks, _, text in lines if "[+" in marks and "[-" not in marks)


def _film_reviews() -> pd.DataFrame:
    """Pang and Lee (2005): sentences from favourable reviews."""
    return _sincere(nltk.corpus.sentence_polarity.raw(categories="pos").splitlines())


def _smiling_tweets() -> pd.DataFrame:
    return _sincere(nltk.corpus.twitter_samples.strings("positive_tweets.json"))


def _parliament(language: str) -> pd.DataFrame:
    """Koehn (2005)."""
    lines = getattr(europarl_raw, language).raw().splitlines()
    return _sincere(line for line in lines if line.strip())


GENRES = {
    "semeval": Genre("en", "Tweets (SemEval)", _official(datasets.fetch_semeval2018)),
    "isarcasm": Genre("en", "Tweets (iSarcasmEval)", _official(datasets.fetch_isarcasmeval)),
    "ghosh": Genre("en", "Tweets (Ghosh)", _by_row(datasets.fetch_ghosh2016)),
    "replies": Genre(
        "en", "Twitter replies", _official(datasets.fetch_figlang2020, source="twitter")
    ),
    "reddit": Genre(
        "en", "Reddit comments", _official(datasets.fetch_figlang2020, source="reddit")
    ),
    "dialogue": Genre("en", "Written dialogue (CSC)", _official(datasets.fetch_csc)),
    "amazon": Genre("en", "Whole reviews", _by_row(amazon_reviews)),
    "pros": Genre("en", "Lists of a product's merits", _by_row(_pros)),
    "praise": Genre("en", "Sentences that praise a product", _by_row(_praising_sentences)),
    "films": Genre("en", "Sentences that praise a film", _by_row(_film_reviews)),
    "smiles": Genre("en", "Tweets with a smile", _by_row(_smiling_tweets)),
    "nl-replies": Genre(
        "nl", "Replies (MultiPICo)", _official(datasets.fetch_multipico, "dev", lang="nl")
    ),
    "nl-headlines": Genre("nl", "Headlines and satire", _by_row(datasets.fetch_dutch_headlines)),
    "nl-liked": Genre("nl", "Positive book reviews", _by_row(partial(_book_reviews, 1))),
    "nl-disliked": Genre("nl", "Negative book reviews", _by_row(partial(_book_reviews, -1))),
    "nl-parliament": Genre("nl", "Parliament", _by_row(partial(_parliament, "dutch"))),
    "ironita": Genre("it", "Tweets (IronITA)", _official(datasets.fetch_ironita)),
    "it-replies": Genre(
        "it", "Replies (MultiPICo)", _official(datasets.fetch_multipico, "dev", lang="it")
    ),
    "it-parliament": Genre("it", "Parliament", _by_row(partial(_parliament, "italian"))),
}


@cache
def load_genre(name: str, half: Half = "work") -> pd.DataFrame:
    """Return a half of a genre. Its index is the row by which model-labelled spans name a text."""
    return GENRES[name].load(half)
