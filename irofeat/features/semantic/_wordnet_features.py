from collections.abc import Iterable, Mapping
from itertools import chain

import numpy as np
from scipy import sparse

from irofeat.arrays import factorize_strings, look_up, one_of, pack_pairs
from irofeat.corpus import Corpus, Language
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.languages import PROFILES, Pos, profile_of
from irofeat.lexicons import Lexicon
from irofeat.resources import WordNet, boolean_table, load_wordnet
from irofeat.utils import DEFAULT_LANG


class WordNetFeatures(BaseTextTransformer):
    """Antonyms in a text, and how many meanings and domains its words have.

    The words are the nouns, verbs, adjectives and adverbs that WordNet 3.0 lists, by lemma or
    else by form; so *a* is not a vitamin. A word's synsets are those of every part of speech,
    and its domains are the different domains of those synsets. ``gap = max - mean``. A text
    with no such words gives zeros. A pair of antonyms counts once, however often it occurs.

    English needs no download. Dutch and Italian use the Open Multilingual Wordnet
    (``python -m nltk.downloader omw-1.4``), which lists no antonyms: there, two words are
    antonyms if English opposes a synset of the one to a synset of the other. Its Dutch part
    has few adjectives, so it misses pairs such as *goed* and *slecht*.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or Italian.
    domains : Lexicon or dict, optional
        The domains of each WordNet 3.0 synset, named as in ``00001740-n``: either
        ``fetch_lexicon("wordnet_domains")``, another ``Lexicon`` with a column per domain, or
        ``{synset: domain or list of domains}``, for SUMO's concepts for example. Words with
        no domain are left out of the domain columns. By default, the domains are WordNet's 45
        lexicographer files, such as ``noun.food``.

    Attributes
    ----------
    n_domains_ : ndarray
        The number of domains of each word, in the order of WordNet's files.

    References
    ----------
    Ortega-Bueno and Medina Pagola (2018), section 2.4. Miller (1995), WordNet: a lexical
    database for English. Bond and Foster (2013), Linking and extending an open multilingual
    wordnet.

    Examples
    --------
    >>> from irofeat import WordNetFeatures
    >>> wordnet = WordNetFeatures().set_output(transform="pandas")
    >>> table = wordnet.fit_transform(["I love to hate it"])
    >>> table.loc[0, ["antonym_pairs", "synsets_mean", "synsets_max", "synsets_gap"]].tolist()
    [1.0, 6.0, 10.0, 4.0]
    """

    source = "Ortega-Bueno 2.4"
    languages = PROFILES.keys()
    needs = "For Dutch and Italian: python -m nltk.downloader omw-1.4"
    units = {"antonym_pairs": "count", "synsets_*": "synsets", "*": "domains"}
    columns = {
        "antonym_pairs": "Number of different pairs of antonyms",
        "synsets_mean": "Mean number of synsets per word",
        "synsets_max": "Number of synsets of the word that has most",
        "synsets_gap": "Largest minus mean number of synsets",
        "domains_mean": "Mean number of domains per word",
        "domains_max": "Number of domains of the word that has most",
        "domains_gap": "Largest minus mean number of domains",
    }

    def __init__(
        self,
        *,
        lang: str | Language = DEFAULT_LANG,
        domains: Lexicon | Mapping[str, str | Iterable[str]] | None = None,
    ) -> None:
        self.lang = lang
        self.domains = domains

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        wordnet = _wordnet_of(corpus)
        domains = wordnet.files if self.domains is None else self._given_domains(wordnet)
        self.n_domains_ = (wordnet.senses @ domains).getnnz(axis=1).astype(np.int16)

    def extract(self, corpus: Corpus) -> Columns:
        wordnet, texts = _wordnet_of(corpus), corpus.segments
        words = _find_words(corpus, wordnet)
        columns = {"antonym_pairs": np.ravel(_partners(corpus, wordnet, words).sum(axis=1)) / 2}
        for name, counts in self._ambiguity(wordnet, words).items():
            mean, largest = texts.mean(counts, counts > 0), texts.max(counts)
            columns |= {f"{name}_mean": mean, f"{name}_max": largest, f"{name}_gap": largest - mean}
        return columns

    def mark(self, corpus: Corpus) -> Columns:
        wordnet, texts = _wordnet_of(corpus), corpus.segments
        words = _find_words(corpus, wordnet)
        rows, paired = _partners(corpus, wordnet, words).nonzero()
        marks = {"antonym_pairs": np.isin(pack_pairs(texts.owner, words), pack_pairs(rows, paired))}
        for name, counts in self._ambiguity(wordnet, words).items():
            is_largest = (counts > 0) & (counts == texts.spread(texts.max(counts)))
            marks |= {f"{name}_mean": counts, f"{name}_max": is_largest, f"{name}_gap": is_largest}
        return marks

    def _ambiguity(self, wordnet: WordNet, words: np.ndarray) -> Columns:
        """Count each token's synsets and domains."""
        n_synsets = wordnet.senses.indptr[words + 1] - wordnet.senses.indptr[words]
        return {
            "synsets": np.where(words >= 0, n_synsets, 0),
            "domains": np.where(words >= 0, self.n_domains_[words], 0),
        }

    def _given_domains(self, wordnet: WordNet) -> sparse.csr_matrix:
        """Return ``domains`` as a table of synsets by domains."""
        if isinstance(self.domains, Lexicon):
            entries, domains = (self.domains.values > 0).nonzero()
            synsets = wordnet.find_synsets(self.domains.terms)[entries]
        elif isinstance(self.domains, Mapping):
            lists = [
                [cell] if isinstance(cell, str) else list(cell) for cell in self.domains.values()
            ]
            synsets = wordnet.find_synsets(self.domains).repeat(list(map(len, lists)))
            domains = factorize_strings(chain.from_iterable(lists))[1]
        else:
            raise TypeError(
                "domains must be a Lexicon, such as fetch_lexicon('wordnet_domains'), or a dict "
                f"from synsets to domains; got {self.domains!r}."
            )
        # The offsets of another version of WordNet match now and then, by chance.
        if 2 * (synsets >= 0).sum() <= len(synsets):
            raise ValueError(
                "domains must be keyed by synsets of WordNet 3.0, such as '00001740-n', and most "
                "of its keys are not. Map them to that version and spelling first."
            )
        return boolean_table(synsets, domains, (len(wordnet.synsets), int(domains.max()) + 1))


def _wordnet_of(corpus: Corpus) -> WordNet:
    profile = profile_of(corpus.language.code)
    return load_wordnet(profile.require("wordnet", "Leave WordNetFeatures out."))


def _find_words(corpus: Corpus, wordnet: WordNet) -> np.ndarray:
    """Return each token's row in WordNet, or -1 if it is not a listed content word."""
    by_lemma = look_up(corpus.lemmas.table, wordnet.words).take(corpus.lemmas.ids)
    plain = corpus.spellings.plain
    by_form = corpus.per_token(look_up(plain.table, wordnet.words).take(plain.ids))
    is_content = one_of(corpus.pos, Pos.NOUN, Pos.PROPN, Pos.VERB, Pos.ADJ, Pos.ADV)
    return np.where(is_content, np.where(by_lemma >= 0, by_lemma, by_form), -1)


def _partners(corpus: Corpus, wordnet: WordNet, words: np.ndarray) -> sparse.csr_matrix:
    """Count, for each text and each of its words, that word's different antonyms in the text."""
    present = corpus.segments.select(words >= 0).matrix(words[words >= 0], len(wordnet.words))
    present.data[:] = 1
    return (present @ wordnet.antonyms).multiply(present)
