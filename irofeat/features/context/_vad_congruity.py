from collections.abc import Iterable, Mapping

import numpy as np

from irofeat.corpus import Conversation, Corpus, Language
from irofeat.features._columns import Columns
from irofeat.features._context_base import BaseContextTransformer
from irofeat.features.context._congruity import compare_turns, describe_turns
from irofeat.features.sentiment import mark_vad, mean_vad, norms_note
from irofeat.lexicons import DIMENSIONS, Lexicon, choose_norms, norms_resources
from irofeat.utils import DEFAULT_LANG, check_integer


class VadCongruity(BaseContextTransformer):
    """Measure how affect shifts from the context to a text, and within the text.

    Per dimension of :class:`VadScores`: the text's mean minus that of each of the last turns
    (0 where the turn is absent), and its second half's mean minus its first half's. A text is
    halved by words. The context columns exist only if ``fit`` saw a context field.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or Italian; any language with norms of your own.
    norms : Lexicon, optional
        As in :class:`VadScores`. The built-in norms are model-labelled.
    turns : int, default=2
        How many turns to look back.

    References
    ----------
    Ducret et al. (2020), section 5.2.

    Examples
    --------
    >>> from irofeat import Lexicon, VadCongruity
    >>> norms = Lexicon({"lovely": {"valence": 8}, "flood": {"valence": 2}}, scale=(1, 9))
    >>> congruity = VadCongruity(norms=norms).set_output(transform="pandas")
    >>> shifts = congruity.fit_transform([{"text": "Lovely", "context": "A flood!"}])
    >>> shifts[["turn1_valence", "turn1_exists", "turn2_exists"]]
       turn1_valence  turn1_exists  turn2_exists
    0            6.0           1.0           0.0
    """

    source = "Ducret 5.2"
    needs = "Your own norms, for a language other than en, nl or it"
    language_parts = ("norms",)
    units = {"*_exists": "0 or 1", "*": "-8 to 8"}
    columns = {
        "turn<k>_<dimension>": "Mean valence, arousal or dominance of the text minus the turn k "
        "back (model-labelled norms by default)",
        "turn<k>_exists": "Whether there is a turn k back",
        "halves_<dimension>": "Mean valence, arousal or dominance, second half minus first",
    }

    def __init__(
        self, *, lang: str | Language = DEFAULT_LANG, norms: Lexicon | None = None, turns: int = 2
    ) -> None:
        self.lang = lang
        self.norms = norms
        self.turns = turns

    def learn(self, conversation: Conversation, y: np.ndarray | None) -> None:
        check_integer("turns", self.turns, 0)
        self.norms_ = choose_norms(self.norms, conversation.corpus())
        self.turns_ = 0 if conversation.contexts is None else self.turns

    def extract(self, conversation: Conversation) -> np.ndarray:
        corpus = conversation.corpus()
        late = corpus.in_second_half
        halves = mean_vad(self.norms_, corpus, late) - mean_vad(self.norms_, corpus, ~late)
        if not self.turns_:
            return halves
        turns = compare_turns(
            conversation, self._means(conversation, 0), self._means, self.turns_, "difference"
        )
        return np.hstack([turns, halves])

    def mark(self, corpus: Corpus) -> Columns:
        marks = mark_vad(self.norms_, corpus)
        suffixes = {name: name.split("_")[1] for name in self.describe_columns()}
        return {name: marks[suffix] for name, suffix in suffixes.items() if suffix in marks}

    def describe_columns(self) -> Mapping[str, str]:
        means = {name: f"mean {name}{norms_note(self.norms_)}" for name in DIMENSIONS}
        halves = {f"halves_{name}": f"Second half minus first: {means[name]}" for name in means}
        return describe_turns(means, self.turns_, "difference") | halves

    def reads_context(self) -> bool:
        return self.turns_ > 0

    def _means(self, conversation: Conversation, back: int) -> np.ndarray:
        return mean_vad(self.norms_, conversation.corpus(back))

    def _reads_word_lists(self) -> bool:
        return True

    def _resources(self, code: str) -> Iterable[str]:
        return norms_resources(code) if self.norms_ is None else []
