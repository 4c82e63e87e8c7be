"""The conditions under which a formula counts. Categories of the list of markers drive them.

``literal``
    A phrase in which no other formula counts: *no way to* guards *no way*. One that holds a
    quotation mark shows a name or a mention, and so guards against scare quotes: ``called "``.
``weak_<device>``
    A formula that is as often sincere: *yes*, *thanks*. It counts for its device if it is not
    negated, has support in its sentence or the one before or after, and has no sign of earnest
    (``earnest_formulas`` or ``warm_emoji``) there. Support is a formula of a ``mock_`` device,
    ``feigned_ignorance``, ``stock_formulas`` or ``closing_reversal`` that is not weak, a wry
    emoji, or a term of ``support``. For thanks, enthusiasm and praise, so is a word of trouble from
    the list of situations; in another sentence, only if the formula's own has four words at most.
``hint_<device>``
    A wording that goes with a device, but mostly is none: *of course*, *the guy*. It counts only
    in the totals, as does a weak formula without support.
``support``
    A word that is no device, yet makes a weak formula near it suspect: *yet again*, *totally*.

``_questions.py`` has the rules for ``rhetorical_questions``, and the category ``real_question``.
"""

from collections.abc import Mapping
from functools import cache

import numpy as np

from irofeat.corpus import Corpus
from irofeat.features._spans import NO_SPANS, Spans
from irofeat.features.irony._sentences import Sentences
from irofeat.features.sentiment import Modifiers
from irofeat.languages import PROFILES
from irofeat.lexicons import Lexicon, Matches, load_lexicon

_WEAK = "weak_"
_HINT = "hint_"
_CONDITIONS = ("literal", "support", "real_question")
_SUPPORT = ("feigned_ignorance", "stock_formulas", "closing_reversal", "wry_emoji", "support")
_EARNEST = ("earnest_formulas", "warm_emoji")
_BELIED_BY_TROUBLE = ("mock_thanks", "mock_enthusiasm", "mock_praise")
# Chores, ills and mishaps are trouble; mere topics are not.
_MIN_UNWELCOME = 0.5


def devices_of(markers: Lexicon) -> list[str]:
    """Name the devices that a list has formulas for."""
    names = (name.removeprefix(_WEAK) for name in markers.columns if name not in _CONDITIONS)
    return [name for name in dict.fromkeys(names) if not name.startswith(_HINT)]


def any_wording(device: str, listed: Mapping[str, Spans]) -> Spans:
    """Return a device's formulas, weak formulas and hints, whatever stands around them."""
    return NO_SPANS.join(*(listed.get(grade + device, NO_SPANS) for grade in ("", _WEAK, _HINT)))


def without_literal(markers: Lexicon, matches: Matches) -> Matches:
    """Drop the hits that lie within a ``literal`` phrase. The phrase's own term keeps its hits."""
    if "literal" not in markers.columns:
        return matches
    is_guard = markers.values[matches.entries, markers.columns.index("literal")] > 0
    stops = matches.tokens + matches.widths
    reached = np.append(0, np.maximum.accumulate(stops[is_guard]))
    n_guards_so_far = matches.tokens[is_guard].searchsorted(matches.tokens, side="right")
    is_kept = is_guard | (stops > reached[n_guards_so_far])
    return Matches(
        matches.tokens[is_kept],
        matches.widths[is_kept],
        matches.entries[is_kept],
        matches.negated[is_kept],
        matches.segments.select(is_kept),
    )


def with_supported(
    sentences: Sentences, listed: Mapping[str, Spans], modifiers: Modifiers
) -> dict[str, Spans]:
    """Add each weak formula that has support to its device."""
    found = dict(listed)
    if not (weak_names := [name for name in listed if name.startswith(_WEAK)]):
        return found
    corpus = sentences.corpus
    supporting = [name for name in listed if name.startswith("mock_") or name in _SUPPORT]
    support = NO_SPANS.join(*(listed[name] for name in supporting))
    earnest = NO_SPANS.join(*(listed[name] for name in _EARNEST if name in listed))
    for name in weak_names:
        weak = listed[name]
        device = name.removeprefix(_WEAK)
        counts = sentences.has_near(weak, support)
        if device in _BELIED_BY_TROUBLE:
            is_belied = sentences.has_near(weak, _trouble(corpus), reach=sentences.is_short(weak))
            counts |= is_belied & ~sentences.has_near(weak, modifiers.spans("remedies"))
        counts &= ~sentences.has_near(weak, earnest) & ~corpus.is_negated[weak.starts]
        found[device] = listed.get(device, NO_SPANS).join(weak.select(counts)).outermost()
    return found


def is_named(quotes: Spans, listed: Mapping[str, Spans]) -> np.ndarray:
    """Mark the quotations whose first mark ends a ``literal`` phrase, or whose last opens one."""
    guards = listed.get("literal", NO_SPANS)
    return np.isin(quotes.starts + 1, guards.stops) | np.isin(quotes.stops - 1, guards.starts)


def _trouble(corpus: Corpus) -> Spans:
    if corpus.language.code not in PROFILES:
        return NO_SPANS
    matches = _words_of_trouble(corpus.language.code).match(corpus)
    return Spans.of_matches(matches, ~matches.negated)


@cache
def _words_of_trouble(code: str) -> Lexicon:
    """Return single words only, which spares a search for phrases among all tokens."""
    situations = load_lexicon("situations", code).to_frame()
    is_trouble = situations["unwelcome"] >= _MIN_UNWELCOME
    return Lexicon(situations[is_trouble & situations.index.str.isalpha()])
