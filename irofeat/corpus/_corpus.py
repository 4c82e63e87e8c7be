"""The columnar analysis of a batch of texts."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Any, Self

import numpy as np

from irofeat.arrays import Segments, Strings, one_of, take_strings
from irofeat.corpus._characters import code_points
from irofeat.corpus._chunks import Chunks, split_chunks
from irofeat.corpus._compounds import Compounds, split_compounds
from irofeat.corpus._constructions import find_constructions
from irofeat.corpus._copies import find_copies
from irofeat.corpus._language import Language, as_language
from irofeat.corpus._language_check import wrong_language
from irofeat.corpus._negation import denying_tokens, find_negators, negating_types
from irofeat.corpus._normalize import normalize
from irofeat.corpus._pattern_engine import tag_by_word_lists
from irofeat.corpus._spacy_engine import annotate_with_spacy
from irofeat.corpus._spellings import Spellings
from irofeat.corpus._structure import (
    clause_ends,
    merge_compound_tenses,
    second_half,
    sentence_marks,
)
from irofeat.corpus._tags import Entities, Kind, Morphology, TagArray
from irofeat.corpus._terms import mark_terms
from irofeat.corpus._tokenize import Tokens, tokenize
from irofeat.corpus._vocabulary import Vocabulary
from irofeat.inputs import read_cells, read_texts
from irofeat.languages import grammar_of
from irofeat.utils import BoundedCache, Shared, check_choice, computed_once

_SPACY_LAYERS = ("entities", "parse")
_LAYERS = ("morphology", "lemmas", *_SPACY_LAYERS)
# What a corpus holds once every layer is filled: per chunk, and per character of a distinct one.
_BYTES_PER_CHUNK, _BYTES_PER_LETTER = 80, 50
# Room for a training and a test batch, their context turns and a background.
_RECENT: BoundedCache[Corpus] = BoundedCache(max_bytes=512 * 2**20, max_entries=8)


class Corpus(Shared):
    """A batch of normalised texts, with one flat array per fact about their tokens.

    Every layer is computed when first asked for, and is read-only. A feature gathers a fact
    about word types onto the tokens with :meth:`per_token`, and reduces it per text with
    :attr:`segments`.

    Parameters
    ----------
    X : list, array, Series or DataFrame of texts
        Anything that a transformer accepts.
    lang : str or Language, default="en"
        How to analyse the texts.

    Attributes
    ----------
    language : Language
        How they are analysed.

    Examples
    --------
    >>> from irofeat import Corpus
    >>> corpus = Corpus(["I don’t love it, @bob!!", "Sooo fun😂"])
    >>> corpus.tokens()
    [['I', "don't", 'love', 'it', ',', '@user', '!!'], ['Sooo', 'fun', '😂']]
    >>> corpus.segments.count(corpus.is_word).tolist()
    [4, 2]
    """

    def __init__(self, X: Any, lang: str | Language = "en") -> None:
        self.language = as_language(lang)
        self.chunks = normalize(read_texts(X), self.language)

    @classmethod
    def of(cls, X: Any, lang: str | Language = "en") -> Corpus:
        """Return the corpus of ``X``, reusing a recent one that has the same content."""
        language = as_language(lang)
        if isinstance(X, Corpus) and X.language == language:
            return X
        cells = X.texts if isinstance(X, Corpus) else tuple(read_cells(X))
        # What the memo holds has been checked, so a union's later members skip that step.
        with suppress(TypeError):
            if (corpus := _RECENT.get((language, cells))) is not None:
                return corpus
        corpus = cls(cells, language)
        size = _BYTES_PER_CHUNK * (len(corpus.chunks.ids) + len(corpus))
        _RECENT.put((language, cells), corpus, size + _BYTES_PER_LETTER * len(corpus.chunks.lines))
        return corpus

    def take(self, rows: Iterable[int]) -> Self:
        """Return the corpus of the chosen texts."""
        subset = object.__new__(type(self))
        subset.language, subset.texts = self.language, tuple(self.texts[row] for row in rows)
        return subset

    def content(self) -> Hashable:
        """Return a value that is equal for batches with the same rows."""
        return self.texts

    def __getstate__(self) -> dict[str, Any]:
        return {"language": self.language, "texts": self.texts}

    def __len__(self) -> int:
        return len(self.chunks.segments)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} texts, {self.language!r}>"

    # A corpus starts with one of these two, and derives the other.
    @computed_once
    def texts(self) -> tuple[str, ...]:
        """The normalised texts, with one space or line break between their words."""
        return self.chunks.texts()

    @computed_once
    def chunks(self) -> Chunks:
        """The texts cut at their spaces only."""
        return split_chunks(self.texts)

    @computed_once
    def n_characters(self) -> np.ndarray:
        """The length of each normalised text."""
        with_spaces = self.chunks.segments.sum(self.chunks.spelling[1].sizes.take(self.chunks.ids))
        return np.maximum(with_spaces - 1, 0).astype(np.intp)

    @computed_once
    def _tokens(self) -> Tokens:
        tokens = tokenize(self.chunks, self.language.code)
        tokens.ids.flags.writeable = False
        return tokens

    @computed_once
    def vocabulary(self) -> Vocabulary:
        """The distinct tokens (``.types``; ``.forms`` in lower case) and facts about them."""
        return Vocabulary(self._tokens.table, self.language.code)

    @computed_once
    def spellings(self) -> Spellings:
        """The plainer spellings and the lemmas of the vocabulary."""
        return Spellings(self.vocabulary)

    @computed_once
    def hashtag_spellings(self) -> Spellings:
        """The same for the words in hashtags. Many are no word, so only listed ones get lemmas."""
        words = Vocabulary(self.vocabulary.hashtag_parts.table, self.language.code)
        return Spellings(words, only_listed=True)

    @computed_once
    def compounds(self) -> Compounds | None:
        """The words by which compounds can be understood, such as their heads, if there are any."""
        return split_compounds(self.spellings, self.language)

    @property
    def type_ids(self) -> np.ndarray:
        """Each token's place in the vocabulary."""
        return self._tokens.ids

    @property
    def segments(self) -> Segments:
        """Which tokens form each text."""
        return self._tokens.segments

    @computed_once
    def lines(self) -> Segments:
        """Which tokens form each line of each text. Use it to look at a token's neighbours."""
        if not self.chunks.starts_line.any():
            return self.segments
        starts = np.zeros(len(self.type_ids), bool)
        starts[self._tokens.chunk_starts[self.chunks.starts_line]] = True
        return self.segments.split(starts)

    @computed_once
    def touches_previous(self) -> np.ndarray:
        """Marks the tokens that follow another without a space."""
        touches = np.ones(len(self.type_ids), bool)
        touches[self._tokens.chunk_starts] = False
        return touches

    def tokens(self) -> list[list[str]]:
        """Return each text's tokens as strings, for reading rather than computing."""
        flat = take_strings(self.vocabulary.types, self.type_ids)
        return [flat[start:stop] for start, stop in pairwise(self.segments.offsets.tolist())]

    def per_token(self, per_type: np.ndarray) -> np.ndarray:
        """Give each token the value of its type."""
        return per_type.take(self.type_ids, axis=0)

    def among(self, terms: str | Iterable[str]) -> np.ndarray:
        """Mark the tokens that are one of ``terms``, in any letter case.

        A term of several tokens, such as ``"yeah right"``, marks its first, and so counts once.
        """
        return mark_terms(self, frozenset([terms] if isinstance(terms, str) else terms))

    @computed_once
    def spans(self) -> np.ndarray:
        """Each token's start and end in its normalised text, of shape (n_tokens, 2)."""
        sizes = self.per_token(self.vocabulary.n_characters)
        # Tokens hold every character but the spaces and line breaks.
        places = (code_points("".join(self.texts)) > ord(" ")).nonzero()[0]
        starts = places[sizes.cumsum() - sizes]
        starts -= starts[self.segments.spread(self.segments.offsets[:-1])]
        return np.column_stack([starts, starts + sizes]).astype(np.int32)

    @computed_once
    def kinds(self) -> np.ndarray:
        """Each token's :class:`~irofeat.corpus.Kind`."""
        return self.per_token(self.vocabulary.kinds).view(TagArray)

    @computed_once
    def is_word(self) -> np.ndarray:
        """Marks words and numbers; not hashtags, mentions, URLs, emoji or punctuation."""
        return one_of(self.kinds, Kind.WORD, Kind.NUMBER)

    @computed_once
    def negating_types(self) -> np.ndarray:
        """Marks the types that :attr:`is_negation` marks the tokens of."""
        return negating_types(self.spellings, self.language)

    @computed_once
    def is_negation(self) -> np.ndarray:
        """Marks words such as *not*, *never* and *don't*."""
        return self.per_token(self.negating_types)

    @computed_once
    def denies(self) -> np.ndarray:
        """Marks negations, but not that of *not only*, and phrases such as *far from*."""
        return denying_tokens(self)

    @computed_once
    def negators(self) -> np.ndarray:
        """The flat index of the token that denies each token, or -1.

        It may come later, as in Dutch *hij crasht niet*. So a phrase that starts on a negated token
        may hold its own negator, and is then not denied: *werkt niet*.
        """
        return find_negators(self)

    @computed_once
    def is_negated(self) -> np.ndarray:
        """Marks the tokens that are denied: mostly the three after a negation, in its clause."""
        return self.negators >= 0

    @computed_once
    def other_senses(self) -> np.ndarray:
        """The flat indices of words that do not have their usual sense: *they worked hard*."""
        return find_constructions(self, grammar_of(self.language.code).other_senses).tokens

    @computed_once
    def lookalike_nouns(self) -> np.ndarray:
        """The flat indices of nouns that are spelled as a word of praise or blame: *a fine*."""
        return find_constructions(self, grammar_of(self.language.code).lookalike_nouns).tokens

    @computed_once
    def verblike_nouns(self) -> np.ndarray:
        """The flat indices of nouns that are spelled as a verb form: Italian *la porta*."""
        return find_constructions(self, grammar_of(self.language.code).verblike_nouns).tokens

    @computed_once
    def ends_sentence(self) -> np.ndarray:
        """Marks ``!``, ``?`` and full stops, other than those of abbreviations such as *Mr.*"""
        return sentence_marks(self)

    @computed_once
    def ends_clause(self) -> np.ndarray:
        """Marks the punctuation and the words, such as *but*, that end a clause."""
        return clause_ends(self)

    @computed_once
    def clauses(self) -> Segments:
        """Which tokens form each clause: a line, cut after each end of a clause."""
        return self.lines.split(self.lines.shift(self.ends_clause, 1))

    @computed_once
    def in_second_half(self) -> np.ndarray:
        """Marks the tokens from a text's middle word on."""
        return second_half(self)

    @computed_once
    def forms(self) -> Strings:
        """Each token in lower case."""
        return Strings(self.vocabulary.distinct_forms, self.per_token(self.vocabulary.form_ids))

    @computed_once
    def copies(self) -> np.ndarray:
        """A number for each text, which its copies share. Pass it as ``groups`` to a splitter.

        Copies may differ in letter case, spacing, mentions, URLs, ``RT @user:`` and ``via @user``,
        also if they were cut short. Beyond a few words, they may differ in punctuation, emoji and
        hashtags too.
        """
        return find_copies(self)

    def check_language(self) -> None:
        """Raise a ``ValueError`` if the texts are plainly in another language than stated."""
        if self._language_problem:
            raise ValueError(self._language_problem)

    @computed_once
    def _language_problem(self) -> str | None:
        return wrong_language(self)

    def annotate(self, *layers: str, n_jobs: int | None = None) -> None:
        """Fill several layers in one pass of the spaCy pipeline.

        Reading a layer fills it too, but in one process and in a pass of its own. The default
        engine has nothing to prepare.

        Parameters
        ----------
        *layers : {"morphology", "lemmas", "entities", "parse"}
            ``"morphology"`` is :attr:`pos`, :attr:`tense` and :attr:`person`; ``"parse"`` is
            :attr:`heads` and :attr:`relations`. Entities and the parse need spaCy.
        n_jobs : int, optional
            The number of processes, as in scikit-learn.
        """
        for layer in layers:
            check_choice("Each layer", layer, _LAYERS)
            if self.language.spacy is None and layer in _SPACY_LAYERS:
                raise ValueError(
                    f"Only spaCy gives the {layer}. Pass "
                    f"lang=Language({self.language.code!r}, spacy=<the name of a pipeline>)."
                )
        missing = [layer for layer in layers if layer not in self._spacy_layers]
        if missing and self.language.spacy is not None:
            self._spacy_layers.update(annotate_with_spacy(self, missing, n_jobs))

    @computed_once
    def _spacy_layers(self) -> dict[str, Any]:
        return {}

    def _from_spacy(self, layer: str) -> Any:
        self.annotate(layer)
        return self._spacy_layers[layer]

    @computed_once
    def lemmas(self) -> Strings:
        """Each token's lemma, in lower case."""
        if self.language.spacy is not None:
            return self._from_spacy("lemmas")
        table, ids = self.spellings.lemmas
        lemma_ids, nouns = self.per_token(ids), self.verblike_nouns
        lemma_ids[nouns] = self.vocabulary.form_ids[self.type_ids[nouns]]
        return Strings(table, lemma_ids)

    @computed_once
    def _morphology(self) -> Morphology:
        if self.language.spacy is not None:
            return self._from_spacy("morphology")
        return tag_by_word_lists(self.spellings, self.type_ids, self.lines, self.verblike_nouns)

    @computed_once
    def pos(self) -> np.ndarray:
        """Each token's :class:`~irofeat.corpus.Pos`."""
        return self._morphology.pos.view(TagArray)

    @computed_once
    def tense(self) -> np.ndarray:
        """Each token's :class:`~irofeat.corpus.Tense`. A perfect, *has gone*, is only past."""
        return merge_compound_tenses(self, self._morphology.tense).view(TagArray)

    @computed_once
    def person(self) -> np.ndarray:
        """The grammatical person, 1 to 3, of pronouns and of verbs that show it; else 0."""
        return self._morphology.person.view(TagArray)

    @property
    def entities(self) -> Entities:
        """The named entities: ``names``, and per token ``types`` and ``starts``. Needs spaCy."""
        return self._from_spacy("entities")

    @property
    def heads(self) -> np.ndarray:
        """The flat index of each token's head. A root points to itself. Needs spaCy."""
        return self._from_spacy("parse").heads

    @property
    def relations(self) -> Strings:
        """Each token's relation to its head, by the pipeline's own labels. Needs spaCy."""
        return self._from_spacy("parse").relations
