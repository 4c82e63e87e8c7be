"""Published lexicons, downloaded on request."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from irofeat.lexicons._lexicon import Lexicon, masked_terms
from irofeat.lexicons._readers import read_entries
from irofeat.resources import DataHome, PinnedRepository


def fetch_lexicon(name: str, *, data_home: DataHome = None) -> Lexicon:
    """Fetch a published lexicon.

    Each has its own terms, listed here; some forbid commercial use.

    Parameters
    ----------
    name : str
        Norms, with columns ``valence``, ``arousal`` and ``dominance``:

        - ``"warriner"``: English, 1 to 9 [1]_. CC BY-NC-ND 3.0.
        - ``"moors"``: Dutch, 1 to 7 [2]_. A third party's copy; no licence is stated.
        - ``"elita"``: Italian words and emoji, 1 to 9 [3]_. CC0.

        Polarity, with a column ``polarity`` from -1 to 1:

        - ``"sentix"``: Italian, version 3.1.1, with its class Neutral at 0 [4]_. CC BY-SA 4.0.
        - ``"duoman"``: Dutch [5]_. A third party's revised copy; no licence is stated.
        - ``"emoji_sentiment"``: the Emoji Sentiment Ranking [6]_. A third party's copy; no
          licence is stated with it.

        Categories, with one column from 0 to 1 each:

        - ``"elita_emotions"``: the intensity of nine emotions in ELIta [3]_. CC0.
        - ``"profanity_en"``, ``"profanity_nl"``, ``"profanity_it"``: Shutterstock's List of
          Dirty, Naughty, Obscene, and Otherwise Bad Words. CC BY 4.0.
        - ``"profane_words"``: zacanger's longer English list. WTFPL.
        - ``"wordnet_domains"``: FBK's WordNet Domains [7]_. Its terms are WordNet 3.0 synsets,
          such as ``00006484-n``; all adjectives end in ``-a``. CC BY 3.0.
    data_home : str or path-like, default=None
        The cache folder. None means ``IROFEAT_DATA``, or else the system's cache folder.

    Returns
    -------
    Lexicon
        The lexicon, with its scale.

    References
    ----------
    .. [1] Warriner, Kuperman and Brysbaert (2013). Norms of valence, arousal, and dominance for
       13,915 English lemmas.
    .. [2] Moors et al. (2013). Norms of valence, arousal, dominance, and age of acquisition for
       4,300 Dutch words.
    .. [3] Di Palma (2024). ELIta: A New Italian Language Resource for Emotion Analysis.
    .. [4] Basile and Nissim (2013). Sentiment analysis on Italian tweets.
    .. [5] Jijkoun and Hofmann (2009). Generating a Non-English Subjectivity Lexicon: Relations
       That Matter.
    .. [6] Kralj Novak, Smailović, Sluban and Mozetič (2015). Sentiment of Emojis.
    .. [7] Bentivogli, Forner, Magnini and Pianta (2004). Revising the WordNet Domains Hierarchy:
       Semantics, Coverage and Balancing.

    Examples
    --------
    >>> from irofeat import VadScores, fetch_lexicon  # doctest: +SKIP
    >>> VadScores(lang="nl", norms=fetch_lexicon("moors"))  # doctest: +SKIP
    """
    if name not in _CATALOGUE:
        raise ValueError(
            f"name must be one of {list(_CATALOGUE)}, got {name!r}. "
            "For a file of your own, use Lexicon.read."
        )
    source, path, read, scale = _CATALOGUE[name]
    entries = read(source.fetch(path, data_home))
    # A few are links or look like handles, such as "@ss", and no normalised text holds those.
    return Lexicon(entries.drop(masked_terms(entries.index)), scale=scale, name=name)


class _Published(NamedTuple):
    source: PinnedRepository
    path: str
    read: Callable[[Path], pd.DataFrame]
    scale: tuple[float, float]


def _columns(**names: str) -> Callable[[Path], pd.DataFrame]:
    """Make a reader of the given columns, each under its keyword."""
    return partial(read_entries, values=names)


def _read_emoji_ranking(path: Path) -> pd.DataFrame:
    """Score as the ranking does: emoji seen at least five times, with add-one smoothing."""
    counts = read_entries(path).query("occurrences >= 5")
    polarity = (counts["positive"] - counts["negative"]) / (counts["occurrences"] + 3)
    return polarity.to_frame("polarity")


def _read_sentix(path: Path) -> pd.DataFrame:
    """Its scores near 0, up to 0.125 and a little beyond, are of the class Neutral."""
    entries = read_entries(path, values=["score", "polarity"])
    return entries["score"].where(entries["polarity"] != 0, 0.0).to_frame("polarity")


def _read_wordnet_domains(path: Path) -> pd.DataFrame:
    """Read lines such as ``00007846-n person#n#1 biology person``."""
    lines = map(str.split, path.read_text(encoding="utf-8").splitlines())
    pairs = {
        (synset.replace("-s", "-a"), domain)
        for synset, _, *domains in lines
        for domain in domains
        if not synset.startswith("-")  # A sense that has no counterpart in WordNet 3.0.
    }
    return pd.Series(1.0, pd.MultiIndex.from_tuples(sorted(pairs))).unstack(fill_value=0.0)


_WARRINER = PinnedRepository(
    folder="warriner",
    repository="JULIELab/XANEW",
    commit="87a6d970161accd70f8856ae3d8795d54c89938e",
    checksums={
        "Ratings_Warriner_et_al.csv": (
            "78ac8107c78e116bb96538fae4faa47281a155f5f8fe39f30bbc6ea3db05b446"
        ),
    },
)
_MOORS = PinnedRepository(
    folder="moors",
    repository="vanatteveldt/ecosent",
    commit="9c4c6120af2ef4a08494c27a4d9e077b98402b51",
    checksums={
        "data/raw/dictionaries/DANEW.csv": (
            "e7cfd80dcde9e370588eac3d6e6ec925349101878b56134373da85d0c19a0aaf"
        ),
    },
)
_ELITA = PinnedRepository(
    folder="elita",
    repository="elianadipalma/ELIta",
    commit="f746c7cdb76eb3b33e977a6e410a40449994bb3d",
    checksums={
        "ELIta_INTENSITY.txt": "2e954d01fb8a76b311026503848994cb09d2c02a844f6c79a33543317b4a0909",
    },
)
_SENTIX = PinnedRepository(
    folder="sentix",
    repository="valeriobasile/sentix",
    commit="27c42cbdc7f705db8258d79d16437c010dff87f0",
    checksums={
        "data/sentix_v.3.1.1.csv": (
            "aeb5d0dc41d774cff09073df53f826dd450683fda070eead9ce6e8edce5529ed"
        ),
    },
)
_DUOMAN = PinnedRepository(
    folder="duoman",
    repository="Cyvhee/lexiconBased_SA_NL",
    commit="682bb586984a280ea51b75e5710f5d5bd3096066",
    checksums={
        "lexicons/Duoman.xml": "d080530ed72219ef9e8efbaa06bfd1a87701d8b3adc20aac780c92d2aaf2e842",
    },
)
_EMOJI_SENTIMENT = PinnedRepository(
    folder="emoji_sentiment",
    repository="omidrohanian/irony_detection",
    commit="00232578c9ff457683d456f8c21e6c133f7d415c",
    checksums={
        "extra_resources/Emoji_Sentiment_Data_v1.0.csv": (
            "97465d4cf7e039fdca3f567310a4a9c225aa75e194945ccdb752df415ac6c201"
        ),
    },
)
_LDNOOBW = PinnedRepository(
    folder="ldnoobw",
    repository="LDNOOBW/List-of-Dirty-Naughty-Obscene-and-Otherwise-Bad-Words",
    commit="5faf2ba42d7b1c0977169ec3611df25a3c08eb13",
    checksums={
        "en": "af851ecef1d5f212caba17339b12ac39cc2fef7d78c74876f67237644fcee8bd",
        "nl": "8298ba0cdc3ca9a1989c349b8ad0148e4504c2804f2f2fb6c2f52bfb39c5ae71",
        "it": "d413f41018d58aa79d2c4809d0161f29ffd5652c4dc34c5b7b9ade680ee5599a",
    },
)
_PROFANE_WORDS = PinnedRepository(
    folder="profane_words",
    repository="zacanger/profane-words",
    commit="3ebc6d0910d99df7d12fe1aa1749bf5f939d6a5b",
    checksums={
        "words.json": "587840ee6a82a9e838cfee6ead516e06f3fec361f5cc091aed4c29d65d535132",
    },
)
_WORDNET_DOMAINS = PinnedRepository(
    folder="wordnet_domains",
    repository="morungos/lifted-wordnet-domains",
    commit="04c9f89788cbeb5880a42137d7ae61ec8c369793",
    checksums={
        "wordnet-domains-3.2-wordnet-3.0.txt": (
            "8703fd27032975a09c1d0c446243459279788bc32106179bd340649f148ee300"
        ),
    },
)

_CATALOGUE = {
    "warriner": _Published(
        _WARRINER,
        "Ratings_Warriner_et_al.csv",
        _columns(valence="V.Mean.Sum", arousal="A.Mean.Sum", dominance="D.Mean.Sum"),
        (1, 9),
    ),
    "moors": _Published(
        _MOORS,
        "data/raw/dictionaries/DANEW.csv",
        _columns(
            valence="All_mean_valence", arousal="All_mean_arousal", dominance="All_mean_power"
        ),
        (1, 7),
    ),
    "elita": _Published(
        _ELITA,
        "ELIta_INTENSITY.txt",
        _columns(valence="valenza", arousal="attivazione", dominance="dominanza"),
        (1, 9),
    ),
    "sentix": _Published(_SENTIX, "data/sentix_v.3.1.1.csv", _read_sentix, (-1, 1)),
    "duoman": _Published(_DUOMAN, "lexicons/Duoman.xml", read_entries, (-1, 1)),
    "emoji_sentiment": _Published(
        _EMOJI_SENTIMENT,
        "extra_resources/Emoji_Sentiment_Data_v1.0.csv",
        _read_emoji_ranking,
        (-1, 1),
    ),
    "elita_emotions": _Published(
        _ELITA,
        "ELIta_INTENSITY.txt",
        _columns(
            anger="rabbia",
            anticipation="aspettativa",
            disgust="disgusto",
            fear="paura",
            joy="gioia",
            love="amore",
            sadness="tristezza",
            surprise="sorpresa",
            trust="fiducia",
        ),
        (0, 1),
    ),
    "profanity_en": _Published(_LDNOOBW, "en", _columns(profanity="value"), (0, 1)),
    "profanity_nl": _Published(_LDNOOBW, "nl", _columns(profanity="value"), (0, 1)),
    "profanity_it": _Published(_LDNOOBW, "it", _columns(profanity="value"), (0, 1)),
    "profane_words": _Published(_PROFANE_WORDS, "words.json", _columns(profanity="value"), (0, 1)),
    "wordnet_domains": _Published(
        _WORDNET_DOMAINS, "wordnet-domains-3.2-wordnet-3.0.txt", _read_wordnet_domains, (0, 1)
    ),
}
