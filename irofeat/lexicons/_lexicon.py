"""The lexicon value."""

import os
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from irofeat.arrays import factorize_strings
from irofeat.corpus import Corpus, Language, clean_characters, tokenize_terms
from irofeat.lexicons._matching import Matches, TermMatcher
from irofeat.lexicons._readers import read_entries
from irofeat.utils import Shared, computed_once

_MAX_POLARITY = 4
_MAY_BE_MASKED = re.compile(r"[@./]\w|\d{3}[ .-]?\d{3,}(?![-\w])")


class Lexicon(Shared):
    """Terms with one or more values each: polarities, norms or category memberships.

    A token is looked up by its lower-case form, then without flooding, stress accents, masks or
    skin tone, then by its lemma, and a compound by its parts.
    A hashtag is then cut into words at its capitals, digits and
    underscores. A term of several words is a phrase, which goes before the words in it. A final
    ``*`` after a letter matches any ending. Words in brackets, as in LIWC's ``(i) like*``, must
    stand there but are not part of the hit. Texts lose their handles and links, so a phrase
    can hold ``@user`` or ``<url>``, but no particular one. In a phrase, ``<number>`` and ``<word>``
    stand for any, and an opening ``^`` or a closing ``$`` for the edge of a clause: ``^ sure $``.

    Parameters
    ----------
    entries : dict, DataFrame, Series or list of str
        ``{term: polarity}`` with 0 as neutral, ``{term: {column: value}}``, or a frame with the
        terms in its index or in its only text column. A plain list gives each term the value 1,
        and ``{category: [terms]}`` gives it 1 in the column of each of its categories.
        Terms that differ only in letter case or Unicode form are averaged.
    scale : (float, float), optional
        The lowest and highest possible value; halfway is neutral. Features ask for it unless the
        polarities have signs or come in a dict, or the norms plainly fill a usual scale.
    name : str, optional
        Used in column names and messages.

    Attributes
    ----------
    terms : tuple of str
    columns : tuple of str
    values : ndarray of shape (n_terms, n_columns)
        NaN where a term has no value.

    Examples
    --------
    >>> from irofeat import Lexicon
    >>> mine = Lexicon({"good": 1, "fed up": -1}, name="mine")
    >>> mine
    <Lexicon 'mine': 2 terms, columns ['polarity']>
    >>> mine.coverage(["so gooood", "fed up"])
    0.75
    >>> Lexicon({"complaint": ["delay", "late"], "praise": ["great"]}).columns
    ('complaint', 'praise')
    """

    def __init__(
        self,
        entries: Mapping[str, Any] | pd.DataFrame | pd.Series | Iterable[str],
        *,
        scale: tuple[float, float] | None = None,
        name: str | None = None,
    ) -> None:
        table = _as_table(entries)
        terms, rows = factorize_strings(map(str.lower, clean_characters(table.index.tolist())))
        values = table.to_numpy(np.float64, copy=True, na_value=np.nan)
        if len(terms) < len(table):
            values = pd.DataFrame(values).groupby(rows).mean().to_numpy()
        _check_masked_terms(terms)
        if np.isinf(values).any():
            raise ValueError(f"{terms[np.isinf(values).any(1).argmax()]!r} has an infinite value.")
        if scale is not None:
            if len(scale) != 2 or not scale[0] < scale[1]:
                raise ValueError(f"scale must be (lowest, highest), such as (1, 9); got {scale}.")
            outside = ((values < scale[0]) | (values > scale[1])).any(axis=1)
            if outside.any():
                raise ValueError(
                    f"{terms[outside.argmax()]!r} has a value outside scale={scale}. Correct the "
                    "scale, or keep only the columns that are on it."
                )
        self.__setstate__(
            {
                "terms": tuple(terms),
                "columns": tuple(map(str, table.columns)),
                "values": values,
                "scale": None if scale is None else (float(scale[0]), float(scale[1])),
                "name": name,
                "zero_is_neutral": _is_dict_of_polarities(entries),
            }
        )

    terms: tuple[str, ...]
    columns: tuple[str, ...]
    values: np.ndarray
    scale: tuple[float, float] | None
    name: str | None
    zero_is_neutral: bool

    @classmethod
    def read(
        cls,
        path: str | os.PathLike[str],
        *,
        term: str | None = None,
        values: str | Sequence[str] | Mapping[str, str] | None = None,
        scale: tuple[float, float] | None = None,
        encoding: str = "utf-8",
    ) -> Lexicon:
        """Read a table, a LIWC dictionary, Pattern or Duoman XML, NRC's format or a word list.

        Parameters
        ----------
        path : str or path
            A CSV, TSV, Excel, ``.dic``, XML, JSON or text file.
        term : str, optional
            The column of terms, in any letter case.
        values : str, list of str or dict, optional
            The columns to keep, or ``{new name: column}``. By default, all that hold numbers or
            polarities in words, row numbers aside.
        scale : (float, float), optional
            The lowest and highest possible value.
        encoding : str, default="utf-8"
            The encoding of a text file.

        Returns
        -------
        Lexicon
            Named after the file.
        """
        entries = read_entries(path, term=term, values=values, encoding=encoding)
        return cls(entries, scale=scale, name=Path(path).stem)

    def match(
        self,
        corpus: Corpus,
        *,
        overlapping: bool = False,
        inflected: bool = True,
        by_sense: bool = True,
    ) -> Matches:
        """Find the entries in a corpus.

        Parameters
        ----------
        corpus : Corpus
            The texts to search.
        overlapping : bool, default=False
            Whether to give every hit. By default the leftmost, then longest, takes its tokens.
        inflected : bool, default=True
            Whether a token is looked up by its lemma too.
        by_sense : bool, default=True
            Whether a compound that is not listed is found by its parts, and a word in another
            sense, as in *worked hard*, is passed over. It needs the defaults of the other two.

        Returns
        -------
        Matches
            A named tuple with one item per hit, in text order: ``tokens`` (where it starts),
            ``widths`` (in tokens), ``entries`` (rows of :attr:`values`), ``negated``, and
            ``segments`` (the hits of each text).
        """
        code = corpus.language.code
        if code not in self._matchers:
            self._matchers[code] = TermMatcher(self.terms, code)
        return self._matchers[code].match(corpus, overlapping, inflected, by_sense)

    def coverage(self, texts: Any, lang: str | Language = "en") -> float:
        """Return the share of the words in some texts that this lexicon holds.

        Parameters
        ----------
        texts : list, array, Series or DataFrame of texts
            Anything that a transformer accepts.
        lang : str or Language, default="en"
            Their language, for lemmas.

        Returns
        -------
        float
            From 0 to 1.
        """
        corpus = Corpus.of(texts, lang)
        covered = self.match(corpus).covered(corpus)[corpus.is_word]
        return float(covered.mean()) if len(covered) else 0.0

    def to_frame(self) -> pd.DataFrame:
        """Return a copy of the entries, indexed by term."""
        index = pd.Index(self.terms, name="term")
        return pd.DataFrame(self.values, index, list(self.columns), copy=True)

    @computed_once
    def _matchers(self) -> dict[str, TermMatcher]:
        return {}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self.values.flags.writeable = False

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("A Lexicon is immutable. Build a new one from lexicon.to_frame().")

    def __len__(self) -> int:
        return len(self.terms)

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        columns = list(self.columns) if len(self.columns) < 5 else f"({len(self.columns)})"
        return f"<Lexicon{name}: {len(self):,} terms, columns {columns}>"


def _as_table(entries: Any) -> pd.DataFrame:
    """Return the entries as a frame of numbers, indexed by term."""
    if isinstance(entries, str | os.PathLike):
        raise TypeError(f"To load a file, use Lexicon.read({str(entries)!r}).")
    if isinstance(entries, pd.Series):
        table = entries.to_frame(entries.name or "polarity")
    elif hasattr(entries, "columns"):
        table = entries if isinstance(entries, pd.DataFrame) else pd.DataFrame(entries.to_dicts())
    elif not isinstance(entries, Mapping):
        table = pd.DataFrame({"value": 1.0}, index=list(entries))
    elif any(map(_is_word_list, entries.values())):
        table = _categories_as_table(entries)
    elif any(isinstance(value, Mapping) for value in entries.values()):
        table = pd.DataFrame(list(entries.values()), index=list(entries))
    else:
        table = pd.DataFrame({"polarity": list(entries.values())}, index=list(entries))
    if not len(table):
        raise ValueError("A lexicon needs at least one term.")

    other = [name for name, dtype in table.dtypes.items() if dtype.kind not in "biuf"]
    if len(other) == 1 and table.index.dtype.kind in "iu":
        table, other = table.set_index(other[0]), []
    if other:
        raise ValueError(
            f"The columns {other} do not hold single numbers. Put the terms in the index and "
            "keep only numeric columns, or write {term: {column: number}}."
        )
    for row, term in enumerate(table.index.tolist()):
        if not isinstance(term, str) or not term.strip():
            raise ValueError(
                f"Entry {row} has the term {term!r}, which is not a word. If pandas read a word "
                "such as 'null' as missing, use Lexicon.read or pass keep_default_na=False."
            )
    return table if len(table.columns) else table.assign(value=1.0)


def _is_word_list(value: Any) -> bool:
    return pd.api.types.is_list_like(value) and not isinstance(value, Mapping)


def _categories_as_table(categories: Mapping[str, Any]) -> pd.DataFrame:
    columns = {}
    for name, terms in categories.items():
        if not _is_word_list(terms) or not all(isinstance(term, str) for term in terms):
            raise ValueError(
                f"The category {name!r} must be a list of terms, such as ['late']; got "
                f"{terms!r:.60}. For values, write {{term: {{column: number}}}}."
            )
        columns[name] = pd.Series(1.0, sorted(set(terms)), float)
    return pd.DataFrame(columns)


def _is_dict_of_polarities(entries: Any) -> bool:
    """Such a dict has 0 as neutral, unless its values are so large as to look like ratings."""
    return isinstance(entries, Mapping) and not any(
        pd.api.types.is_list_like(value) or (value is not None and value > _MAX_POLARITY)
        for value in entries.values()
    )


def masked_terms(terms: Iterable[str]) -> list[str]:
    """Return the terms that name a handle, a link or a contact, which no normalised text holds."""
    suspects = [term for term in terms if _MAY_BE_MASKED.search(term)]
    tokenized = tokenize_terms(suspects, "und") if suspects else []
    return [term for term, tokens in zip(suspects, tokenized, strict=True) if tokens is None]


def _check_masked_terms(terms: list[str]) -> None:
    masked = masked_terms(terms)
    problem = "names a handle, link or contact, and texts hold only '@user', '<url>' and the like"
    if phrases := [term for term in masked if " " in term]:
        raise ValueError(f"{phrases[0]!r} {problem}. Write those in the term, or remove it.")
    if masked:
        warnings.warn(
            f"{masked[0]!r} {problem}. {len(masked)} such terms match nothing.", stacklevel=3
        )
