from collections.abc import Iterable
from functools import cache

lazy from spellchecker import SpellChecker

from irofeat.arrays import take_strings
from irofeat.corpus import Corpus, Kind, load_dictionary
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.languages import PROFILES, profile_of


class Misspellings(BaseTextTransformer):
    """The share of words that are not in a spelling list.

    ``unknown words / words``, ignoring letter case, numbers, hashtags, mentions and URLs. The
    lists are pyspellchecker's, from film subtitles, joined with Pattern's. A word with hyphens
    or a possessive is right if its parts are. Flooded words and most names count as misspelled.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or Italian.

    References
    ----------
    Ribeiro et al. (2022), section 4.2.2.

    Examples
    --------
    >>> from irofeat import Misspellings
    >>> Misspellings().fit_transform(["Awesome website, sooo professionnal"]).tolist()
    [[0.5]]
    """

    source = "Ribeiro 4.2.2"
    languages = PROFILES.keys()
    units = {"*": "share"}
    columns = {"misspelled_share": "Words not in the spelling list / words, numbers aside"}

    def mark(self, corpus: Corpus) -> Columns:
        types = corpus.vocabulary
        listed = _spelling_list(corpus.language.code)
        is_wrong = (types.kinds == Kind.WORD) & ~types.among(listed)
        compounds = (is_wrong & (types.n_letters < types.n_characters)).nonzero()[0]
        is_wrong[compounds] = [
            not _parts_in(form, listed) for form in take_strings(types.forms, compounds)
        ]
        return {"misspelled_share": corpus.per_token(is_wrong)}

    def extract(self, corpus: Corpus) -> Columns:
        is_wrong = self.mark(corpus)["misspelled_share"]
        return {"misspelled_share": corpus.segments.mean(is_wrong, corpus.kinds == Kind.WORD)}

    def _resources(self, code: str) -> Iterable[str]:
        return ["pyspellchecker"]


@cache
def _spelling_list(code: str) -> set[str]:
    dictionary, name = load_dictionary(code), profile_of(code).spellchecker
    subtitles = () if name is None else SpellChecker(language=name).word_frequency.keys()
    elisions = (word for word in dictionary.grammar.all_function_words() if "'" in word)
    return {*subtitles, *dictionary.words, *elisions}


def _parts_in(form: str, listed: set[str]) -> bool:
    return listed.issuperset(form.removesuffix("'s").split("-"))
