from collections.abc import Mapping

import numpy as np

from irofeat.arrays import tree_depths
from irofeat.corpus import Corpus, Language
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.languages import PROFILES, Tense
from irofeat.utils import DEFAULT_LANG

_TENSES = {"present_verbs": Tense.PRESENT, "past_verbs": Tense.PAST, "future_verbs": Tense.FUTURE}


class GrammarFeatures(BaseTextTransformer):
    """Count tenses, persons, negations and answered questions.

    A perfect (*has gone*) is one past verb, a passive (*is ignored*) has the tense of its
    auxiliary, and *will* or *zal* marks the future. Person is counted on pronouns, possessives
    and the verbs whose form shows it; nouns and adjectives have none in these languages.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or Italian; any language with spaCy and negations, where an auxiliary with
        its participle counts as past. With spaCy, ``tree_height`` is added.
    n_jobs : int, optional
        The number of processes for spaCy.

    References
    ----------
    Maladry et al. (2023), section 5.1; Ortega-Bueno and Medina Pagola (2018), section 2.4;
    Ribeiro et al. (2022), section 4.2.3.

    Examples
    --------
    >>> from irofeat import GrammarFeatures
    >>> grammar = GrammarFeatures().set_output(transform="pandas")
    >>> row = grammar.fit_transform(["You missed me? I don't care."]).iloc[0]
    >>> row[["temporal_clash", "first_person", "negations", "answered_questions"]].tolist()
    [1.0, 2.0, 1.0, 1.0]
    """

    source = "Maladry 5.1, Ortega-Bueno 2.4, Ribeiro 4.2.3"
    languages = PROFILES.keys()
    language_parts = ("spacy", "negations")
    units = {"temporal_clash": "0 or 1", "tree_height": "arcs", "*": "count"}
    columns = {
        "present_verbs": "Verbs in the present tense",
        "past_verbs": "Verbs in a past tense, perfects included",
        "future_verbs": "Verbs and auxiliaries of the future",
        "temporal_clash": "Whether two or more of those tenses occur",
        "first_person": "Pronouns, possessives and verbs in the first person",
        "second_person": "Pronouns, possessives and verbs in the second person",
        "third_person": "Pronouns, possessives and verbs in the third person",
        "negations": "Negation words",
        "answered_questions": "Questions followed by a sentence that is not a question",
        "tree_height": "With spaCy: the most arcs from a token up to its sentence's root",
    }

    def __init__(self, *, lang: str | Language = DEFAULT_LANG, n_jobs: int | None = None) -> None:
        self.lang = lang
        self.n_jobs = n_jobs

    def mark(self, corpus: Corpus) -> Columns:
        return {
            **{name: corpus.tense == tense for name, tense in _TENSES.items()},
            "temporal_clash": corpus.tense != Tense.NONE,
            "first_person": corpus.person == 1,
            "second_person": corpus.person == 2,
            "third_person": corpus.person == 3,
            "negations": corpus.is_negation,
            "answered_questions": _answered_questions(corpus),
        }

    def extract(self, corpus: Corpus) -> Columns:
        columns = {}
        if corpus.language.spacy:
            corpus.annotate("morphology", "parse", n_jobs=self.n_jobs)
            columns["tree_height"] = corpus.segments.max(tree_depths(corpus.heads))
        columns |= super().extract(corpus)
        columns["temporal_clash"] = (
            np.count_nonzero([columns[name] for name in _TENSES], axis=0) > 1
        )
        return columns

    def describe_columns(self) -> Mapping[str, str]:
        has_parse = self.language_.spacy is not None
        return {k: v for k, v in self.columns.items() if has_parse or k != "tree_height"}


def _answered_questions(corpus: Corpus) -> np.ndarray:
    """Mark the last word of each question whose next sentence is a statement."""
    relevant = corpus.is_word | corpus.ends_sentence
    tokens, texts = relevant.nonzero()[0], corpus.segments.select(relevant)
    is_word = corpus.is_word[tokens]
    asks = corpus.vocabulary.asks[corpus.type_ids[tokens]]
    lines = corpus.lines.select(relevant)
    is_last_word = is_word & ~lines.shift(is_word, -1)
    is_question = lines.shift(asks, -1)[is_last_word]
    is_answered = is_question & texts.select(is_last_word).shift(~is_question, -1)
    marked = np.zeros(len(relevant), bool)
    marked[tokens[is_last_word][is_answered]] = True
    return marked
