"""The ``lexicons=`` and ``norms=`` parameters, which mix built-in names and users' lexicons."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from irofeat.corpus import Corpus, Language, are_superlatives
from irofeat.languages import profile_of
from irofeat.lexicons._builtin import builtin_norms, builtin_polarity, polarity_resource
from irofeat.lexicons._lexicon import Lexicon
from irofeat.lexicons._matching import Matches
from irofeat.lexicons._scales import polarities, vad_values

type LexiconSource = str | Lexicon
type LexiconsLike = LexiconSource | Sequence[LexiconSource] | Mapping[str, Any] | None

# What is "not the worst" is hardly good.
_DENIED_SUPERLATIVE = -0.15
_MIN_SHARE_OF_TEXTS = 0.02
# A few texts may well miss a general lexicon, so those are judged on larger batches only.
_MIN_TEXTS_FOR_BUILTIN = 50


def default_lexicons(language: Language) -> Sequence[LexiconSource]:
    return profile_of(language.code).lexicons if language.lexicons is None else language.lexicons


def choose_lexicons(lexicons: LexiconsLike, corpus: Corpus) -> dict[str, LexiconSource]:
    """Check the polarity lexicons and name them. Built-in ones stay names, to be stored so."""
    if lexicons is None:
        lexicons = default_lexicons(corpus.language)
    if isinstance(lexicons, str | Lexicon):
        lexicons = [lexicons]
    if not isinstance(lexicons, Mapping):
        names = [
            n if isinstance(n, str) else getattr(n, "name", None) or "lexicon" for n in lexicons
        ]
        if len(set(map(str, names))) < len(names):
            raise ValueError(f"The lexicons are named {names}. Give each its own name=.")
        lexicons = dict(zip(map(str, names), lexicons, strict=True))
    if not lexicons:
        raise ValueError("lexicons is empty. Leave it as None for the built-in ones.")
    chosen = {
        name: item if isinstance(item, str) else as_lexicon(item, f"lexicons[{name!r}]")
        for name, item in lexicons.items()
    }
    for name, source in chosen.items():
        lexicon = _open(source, corpus)
        polarities(lexicon)
        if source != "emoji":
            warn_if_unused(
                name, lexicon, corpus, 1 if source is lexicon else _MIN_TEXTS_FOR_BUILTIN
            )
    return chosen


def lexicon_resources(lexicons: Iterable[LexiconSource], code: str) -> list[str]:
    """Name what the built-in ones among some lexicons are read from."""
    return [polarity_resource(item, code) for item in lexicons if isinstance(item, str)]


def as_lexicon(value: Any, parameter: str) -> Lexicon:
    if isinstance(value, Lexicon):
        return value
    if isinstance(value, Mapping) or hasattr(value, "columns"):
        return Lexicon(value)
    raise TypeError(
        f"{parameter} must be a Lexicon; got {value!r:.60}. Build one with "
        "Lexicon({term: value}), Lexicon.read(path) or fetch_lexicon(name)."
    )


def warn_if_unused(
    name: str, lexicon: Lexicon, corpus: Corpus, min_texts: int = 1, by_sense: bool = True
) -> None:
    n_hit = np.count_nonzero(lexicon.match(corpus, by_sense=by_sense).segments.sizes)
    n_texts = np.count_nonzero(corpus.segments.sizes)
    if n_texts >= min_texts and n_hit < _MIN_SHARE_OF_TEXTS * n_texts:
        warnings.warn(
            f"The lexicon {name!r} matches {n_hit} of the {n_texts:,} training texts. Check "
            f"that it and lang={corpus.language.code!r} suit the language of the texts.",
            stacklevel=2,
        )


def _open(source: LexiconSource, corpus: Corpus) -> Lexicon:
    return builtin_polarity(source, corpus.language.code) if isinstance(source, str) else source


def polar_hits(source: LexiconSource, corpus: Corpus) -> tuple[Matches, np.ndarray]:
    """Return a lexicon's hits and their polarities, reversed where negated.

    The polarity is NaN for an entry without one, for a noun that is only spelled as a built-in
    entry, and for a lone negation word, whose effect is already in what it negates.
    """
    lexicon = _open(source, corpus)
    matches = lexicon.match(corpus)
    scores = polarities(lexicon)[matches.entries]
    if not len(scores):
        return matches, scores
    denied = matches.negated.nonzero()[0]
    is_superlative = are_superlatives(corpus, matches.tokens[denied])
    scores[denied] *= np.where(is_superlative, _DENIED_SUPERLATIVE, -1)
    is_negator = corpus.is_negation[matches.tokens] | corpus.denies[matches.tokens]
    scores[is_negator & (matches.widths == 1)] = np.nan
    if isinstance(source, str) and source != "emoji" and len(nouns := corpus.lookalike_nouns):
        is_lookalike = np.isin(matches.tokens, nouns, kind="table")
        scores[is_lookalike & (matches.widths == 1)] = np.nan
    return matches, scores


def token_polarity(lexicons: Mapping[str, LexiconSource], corpus: Corpus) -> np.ndarray:
    """Return each token's polarity in [-1, 1], averaged over the lexicons that hold it, or NaN.

    A phrase counts once, on its first token.
    """
    total, n_hits = np.zeros((2, len(corpus.type_ids)))
    for source in lexicons.values():
        matches, scores = polar_hits(source, corpus)
        known = ~np.isnan(scores)
        np.add.at(total, matches.tokens[known], scores[known] / _strongest(_open(source, corpus)))
        np.add.at(n_hits, matches.tokens[known], 1.0)
    return np.divide(total, n_hits, out=np.full_like(total, np.nan), where=n_hits > 0)


@lru_cache(maxsize=16)
def _strongest(lexicon: Lexicon) -> float:
    return max(np.nanmax(np.abs(polarities(lexicon))), 1.0)


def choose_norms(norms: Any, corpus: Corpus) -> Lexicon | None:
    """Check the ``norms`` parameter. None stands for the built-in ones, and is stored so."""
    if (norms := corpus.language.norms if norms is None else norms) is None:
        return None
    lexicon = as_lexicon(norms, "norms")
    vad_values(lexicon)
    warn_if_unused(lexicon.name or "norms", lexicon, corpus)
    return lexicon


def vad_hits(norms: Lexicon | None, corpus: Corpus) -> tuple[Matches, np.ndarray]:
    """Return the hits of some norms, and their three values on the scale of 1 to 9."""
    lexicon = builtin_norms(corpus.language.code) if norms is None else norms
    matches = lexicon.match(corpus)
    return matches, vad_values(lexicon)[matches.entries]
