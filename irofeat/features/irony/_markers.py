from collections.abc import Iterable, Mapping

import numpy as np

from irofeat.arrays import run_starts
from irofeat.corpus import Corpus, Language
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.features._spans import NO_SPANS, Spans
from irofeat.features.irony import _typography as typography
from irofeat.features.irony._conditions import (
    any_wording,
    devices_of,
    is_named,
    with_supported,
    without_literal,
)
from irofeat.features.irony._praise import kinds_of_praise
from irofeat.features.irony._questions import rhetorical_questions
from irofeat.features.irony._sentences import Sentences
from irofeat.features.irony._turn_shape import at_opening, one_liners
from irofeat.features.sentiment import Modifiers, spans_by_category
from irofeat.languages import PROFILES
from irofeat.lexicons import Lexicon, as_lexicon, choose_list, list_resource, load_lexicon
from irofeat.utils import DEFAULT_LANG, check_choice

_FORMULAS = {
    "hyperbole": "Extreme formulations: 'of all time', 'literally', 'best day ever'",
    "understatement": "Understatement and litotes: 'not exactly', 'a tad', 'minor detail'",
    "rhetorical_questions": "Questions that want no answer, by their wording or form: 'who needs'",
    "tag_questions": "Tags that ask for agreement: 'right?', 'isn't it?'",
    "mock_thanks": "Thanks that are likely insincere: 'gee thanks', 'thanks for nothing'",
    "mock_surprise": "Stock surprise: 'shocker', 'you don't say', 'go figure'",
    "mock_agreement": "Stock agreement: 'yeah right', 'oh sure', 'sounds legit'",
    "mock_politeness": "Overdone courtesy: 'how kind of', 'by all means', 'pray tell'",
    "mock_enthusiasm": "Stock delight: 'oh joy', 'love it when', 'living the dream'",
    "mock_praise": "Stock compliments: 'nice going', 'real mature', 'at its finest'",
    "mock_certainty": "Overdone claims that something is evident: 'clearly', 'as we all know'",
    "mock_reasons": "Openings of a mock argument or comfort: 'yes, because', 'but hey'",
    "mock_advice": "Glib advice: 'they should just', 'have you tried not'",
    "mock_comparisons": "Comparisons that ridicule: 'about as useful as', 'nothing says'",
    "generalisations": "Sweeping talk of groups: 'people who', 'some people', 'real men'",
    "feigned_ignorance": "Playing dumb: 'silly me', 'I wonder why', 'and here I was'",
    "stock_formulas": "Set phrases of irony: 'what could go wrong', 'just my luck'",
    "closing_reversal": "Taking it back: '... not', 'said no one ever', 'oh wait'",
    "retort_opening": "Whether the text opens as a reply or reaction: 'But', 'Yeah', 'Oh'",
    "interjections": "Interjections: 'oh', 'wow', 'gee'",
    "laughter": "Written laughter: 'haha', 'lol'",
    "modal_particles": "Particles that colour a statement: 'hoor', 'weer'; 'proprio', 'pure'",
    "diminutives": "Diminutives that belittle or play down: 'poor little', 'foutje', 'problemino'",
    "telling_numbers": "Numbers that make a point: 'only 3', '2 hours late', 'for the 4th time'",
    "wry_emoji": "Emoji and emoticons that wink, smirk or stare: 🙃 🙄 😒 ;)",
    "earnest_formulas": "Against irony: wishes, thanks, hedges and appeals: 'I hope', 'please'",
    "self_disclosure": "Against irony: telling of oneself: 'I feel', 'I've been', 'for me'",
    "warm_emoji": "Against irony: emoji and emoticons of affection, cheer or sorrow: ❤ 🙏 😢",
}
_PATTERNS = {
    "intensified_praise": "Praise with an intensifier or drawn out: 'so thrilled', 'greeeat'",
    "bare_praise": "Praise in a short clause that names no topic: 'Lovely.', 'That is great'",
    "praise_with_wry_emoji": "Praise in a text with a wry emoji or emoticon",
    "plain_praise": "Any other praise",
    "one_liner": "Whether the text is a quip in size: 4 to 25 words, in one or two sentences",
    "scare_quotes": "One to three words held at a distance by quotation marks: a 'real' expert",
    "alternating_case": "Runs of words written as in 'sUrE tHiNg'",
    "spaced_letters": "Runs of four or more single letters: 's u r e'",
    "stressed_words": "A few words between asterisks, or in capitals within a lower-case text",
}
# The other patterns need built-in lists.
_IN_ANY_LANGUAGE = {
    "one_liner": one_liners,
    "scare_quotes": typography.scare_quotes,
    "spaced_letters": typography.spaced_letters,
}
_TOTALS = {
    "irony_devices": "Number of devices whose wording occurs, even if sincere (model-labelled)",
    "earnest_signs": "Number of different signs against irony, from 0 to 3 (model-labelled)",
}
_YES_OR_NO = ("retort_opening", "one_liner")
# The power of the number of words by which each choice of ``per`` divides.
_POWERS = {"text": 0, "root": 0.5, "word": 1}
_EARNEST = ("earnest_formulas", "self_disclosure", "warm_emoji")
# In the training sets, these are about as common in texts that are not ironic.
_UNTELLING = ("hyperbole", "modal_particles", "laughter")


class IronyMarkers(BaseTextTransformer):
    """Count the devices by which writers signal irony.

    Each column counts one device, and a phrase counts once. Most are found by model-labelled
    formulas, written for each language (see :func:`load_lexicon`); the last nine by their form.
    One phrase can count for several devices, as *oh joy* does.

    A formula that is as often sincere, such as *yes* or *thanks a lot*, counts only near another
    sign of irony; thanks, delight and praise also count near trouble. A question is rhetorical by
    its formula, or if it is negative, ends in *?!* or is followed by the writer's own statement.

    A marker is a wording that irony favours, and no proof of it. :func:`evidence` shows what was
    counted, and :doc:`/validity` how often each column fires, and how often rightly.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or Italian. Any other needs ``markers``, and of the last nine columns has
        only ``one_liner``, ``scare_quotes`` and ``spaced_letters``.
    markers : Lexicon, optional
        Formulas that replace the built-in ones, with a column for each device. Its columns, which
        may be new ones, then take the place of the built-in devices. Some columns are conditions
        instead: ``weak_<device>`` has the formulas that need another sign, ``support`` further
        such signs, and ``hint_<device>`` wordings that count in the totals only. No formula counts
        within a phrase of ``literal``, and a term of ``real_question`` keeps a question from
        counting by its form.
    evaluations : Lexicon, optional
        What counts as praise, as in :class:`SentimentClash`.
    totals : bool, default=False
        Give two columns instead, which a model can weigh from few labels. ``irony_devices`` is the
        number of different devices whose wording occurs, other than hyperbole, laughter and
        particles. It is broader than the columns, since it asks for no other sign.
        ``earnest_signs`` is the same for the three columns which speak against irony.
    per : {"text", "root", "word"}, default="text"
        Counts grow with a text's length. ``"word"`` divides them by its number of words, and
        ``"root"`` by the square root of that, which serves a model best. The two columns of 0 or 1
        stay as they are.

    References
    ----------
    Burgers, van Mulken and Schellens (2012); Karoui et al. (2017); Ghosh and Muresan (2018).

    Examples
    --------
    >>> from irofeat import IronyMarkers
    >>> markers = IronyMarkers().set_output(transform="pandas")
    >>> row = markers.fit_transform(["Oh, only 3 hours late. Thanks a lot 🙃"]).iloc[0]
    >>> list(row[row > 0].index)  # doctest: +NORMALIZE_WHITESPACE
    ['mock_thanks', 'retort_opening', 'interjections', 'telling_numbers', 'wry_emoji',
     'bare_praise', 'praise_with_wry_emoji', 'one_liner']
    """

    source = "Burgers et al. 2012, Karoui et al. 2017, Ghosh and Muresan 2018"
    languages = PROFILES.keys()
    language_parts = ("markers",)
    units = dict.fromkeys(_YES_OR_NO, "0 or 1") | {
        "irony_devices": "kinds",
        "earnest_signs": "kinds",
        "*": "count",
    }
    columns = {name: f"{text} (model-labelled)" for name, text in _FORMULAS.items()} | _PATTERNS

    def __init__(
        self,
        *,
        lang: str | Language = DEFAULT_LANG,
        markers: Lexicon | None = None,
        evaluations: Lexicon | None = None,
        totals: bool = False,
        per: str = "text",
    ) -> None:
        self.lang = lang
        self.markers = markers
        self.evaluations = evaluations
        self.totals = totals
        self.per = per

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        check_choice("totals", self.totals, (False, True))
        check_choice("per", self.per, _POWERS)
        self.totals_ = self.totals
        self.per_ = self.per
        language = corpus.language
        self.evaluations_ = choose_list("evaluations", self.evaluations, "strength", language)
        markers = language.markers if self.markers is None else self.markers
        self.markers_ = None if markers is None else as_lexicon(markers, "markers")
        listed = _FORMULAS if self.markers_ is None else devices_of(self.markers_)
        self.devices_ = [name for name in dict.fromkeys([*_FORMULAS, *listed]) if name in listed]
        if taken := [name for name in self.devices_ if name in _PATTERNS]:
            raise ValueError(f"{taken} are found by their form. Rename those columns of markers.")

    def extract(self, corpus: Corpus) -> Columns:
        return {name: spans.totals(corpus) for name, spans in self.find(corpus).items()}

    def mark(self, corpus: Corpus) -> Columns:
        return {name: spans.shares(corpus) for name, spans in self.find(corpus).items()}

    def find(self, corpus: Corpus) -> Mapping[str, Spans]:
        found = self._occurrences(corpus)
        if self.per_ == "text":
            return found
        n_words = corpus.segments.count(corpus.is_word)
        lengths = np.maximum(n_words, 1) ** _POWERS[self.per_]
        return {
            name: spans if name in _YES_OR_NO else _divided(corpus, spans, lengths)
            for name, spans in found.items()
        }

    def _occurrences(self, corpus: Corpus) -> Mapping[str, Spans]:
        markers = self.markers_ or load_lexicon("markers", corpus.language)
        # A formula is fixed: "nice try" is one, and "nicer tries" is not.
        matches = markers.match(corpus, overlapping=True, inflected=False)
        listed = spans_by_category(markers, without_literal(markers, matches))
        if self.totals_:
            return _totals(corpus, {name: any_wording(name, listed) for name in self.devices_})
        sentences = Sentences(corpus)
        modifiers = Modifiers(corpus)
        listed = with_supported(sentences, listed, modifiers)
        found = {name: listed.get(name, NO_SPANS) for name in self.devices_}
        if "retort_opening" in found:
            found["retort_opening"] = at_opening(corpus, found["retort_opening"])
        if "rhetorical_questions" in found:
            found["rhetorical_questions"] = rhetorical_questions(sentences, listed)
        found |= {name: finder(corpus) for name, finder in _IN_ANY_LANGUAGE.items()}
        if corpus.language.code not in PROFILES:
            return found
        evaluations = self.evaluations_ or load_lexicon("evaluations", corpus.language)
        is_intensifier = modifiers.covers("intensifier")
        return {
            **found,
            "scare_quotes": _distancing(found["scare_quotes"], modifiers, listed),
            **kinds_of_praise(corpus, evaluations, modifiers, listed.get("wry_emoji", NO_SPANS)),
            "alternating_case": typography.alternating_case(corpus),
            "stressed_words": typography.stressed_words(
                corpus, is_intensifier, evaluations.match(corpus)
            ),
        }

    def describe_columns(self) -> Mapping[str, str]:
        if self.totals_:
            return _TOTALS
        builtin = self.columns if self.markers_ is None else {}
        own = {name: builtin.get(name, f"Formulas of {name}") for name in self.devices_}
        patterns = _PATTERNS if self._hook_language().code in PROFILES else _IN_ANY_LANGUAGE
        return own | {name: _PATTERNS[name] for name in patterns}

    def describe_units(self) -> list[str]:
        rate = {"text": "", "root": " per root of words", "word": " per word"}[self.per_]
        names = self.describe_columns()
        return [self.unit_of(name) + ("" if name in _YES_OR_NO else rate) for name in names]

    def _resources(self, code: str) -> Iterable[str]:
        lists = {"markers": self.markers_, "evaluations": self.evaluations_, "modifiers": None}
        builtin = [name for name, own in lists.items() if own is None]
        return [list_resource(name, code) for name in [*builtin, "situations"]]


def _distancing(quotes: Spans, modifiers: Modifiers, listed: Mapping[str, Spans]) -> Spans:
    """Drop the quotations that report speech, or give a name or a title."""
    if not len(quotes.starts):
        return quotes
    is_literal = modifiers.precedes("reports", quotes, reach=0) | is_named(quotes, listed)
    return quotes.select(~is_literal & typography.can_be_doubted(modifiers.corpus, quotes))


def _divided(corpus: Corpus, spans: Spans, lengths: np.ndarray) -> Spans:
    if not len(spans.starts):
        return spans
    rows = corpus.segments.owner[spans.starts]
    return spans._replace(values=spans.values / lengths[rows])


def _totals(corpus: Corpus, found: Mapping[str, Spans]) -> dict[str, Spans]:
    """Count each text's first formula of each device."""
    totals = {name: [NO_SPANS] for name in _TOTALS}
    for device, wordings in found.items():
        spans = at_opening(corpus, wordings) if device == "retort_opening" else wordings
        if device not in _UNTELLING and len(spans.starts):
            firsts = spans.select(run_starts(corpus.segments.owner[spans.starts]))
            name = "earnest_signs" if device in _EARNEST else "irony_devices"
            totals[name].append(Spans.between(firsts.starts, firsts.stops))
    return {name: Spans.join(*parts) for name, parts in totals.items()}
