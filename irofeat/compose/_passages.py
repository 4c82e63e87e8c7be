"""Long texts as rows of one sentence each."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from irofeat.arrays import Segments
from irofeat.corpus import Conversation, Language, whole_sentences, written_places
from irofeat.utils import DEFAULT_LANG, check_integer


def passages(X: Any, *, lang: str | Language = DEFAULT_LANG, n_before: int = 3) -> pd.DataFrame:
    """Split texts into sentences, as a frame that any transformer or classifier takes.

    A sentence ends at a line break, or at ``.``, ``!`` or ``?`` other than in an abbreviation. The
    closing quotes, emoji, hashtags, links and irony tags after its end stay with it. Together, a
    text's passages hold all of it but the spaces between them. An empty or missing text has one
    empty passage, so that every row is there.

    Parameters
    ----------
    X : list, array, Series or DataFrame of texts, or list of dicts
        Anything that a transformer accepts.
    lang : str or Language, default="en"
        Any language. The built-in ones know their abbreviations.
    n_before : int, default=3
        How many sentences before a passage are its context. The turns of a row's own context
        count as the sentences before its text, and its first passage keeps them all.

    Returns
    -------
    DataFrame
        One line per sentence, in reading order: the ``row`` of its text (from 0), its ``start``
        and ``end`` in that text, its ``text`` as it was written, and its ``context`` as a list
        with the oldest first.

    See Also
    --------
    highlight : Show scored passages in their texts.

    Examples
    --------
    >>> from irofeat import passages
    >>> passages(["It broke at once. Well done, Mr. Fox!", "Fine"])
       row  start  end                 text              context
    0    0      0   17    It broke at once.                   []
    1    0     18   37  Well done, Mr. Fox!  [It broke at once.]
    2    1      0    4                 Fine                   []
    """
    check_integer("n_before", n_before, 0)
    conversation = Conversation.of(X, lang)
    per_text, cuts = _cuts(conversation)
    contexts = conversation.contexts or [()] * len(conversation)
    bounds = pairwise(per_text.offsets.tolist())
    lines = [
        (row, *passage)
        for row, (first, last) in enumerate(bounds)
        for passage in _cut(conversation.texts[row], cuts[first:last], contexts[row], n_before)
    ]
    table = pd.DataFrame(lines, columns=["row", "start", "end", "text", "context"], dtype=object)
    return table.astype(dict.fromkeys(["row", "start", "end"], np.int64))


def _cuts(conversation: Conversation) -> tuple[Segments, list[int]]:
    """Return where, as written, each text's sentences after its first start."""
    corpus = conversation.corpus()
    tokens = whole_sentences(corpus).offsets[:-1]
    tokens = tokens[corpus.segments.position[tokens] > 0]
    rows = corpus.segments.owner[tokens]
    starts, _ = written_places(corpus, conversation.texts, rows)
    return Segments(np.bincount(rows, minlength=len(corpus))), starts[tokens].tolist()


def _cut(
    text: str, cuts: list[int], turns: Sequence[str], n_before: int
) -> Iterator[tuple[int, int, str, list[str]]]:
    """Yield the start, end, text and context of each passage of a text."""
    if not text.strip():
        yield 0, 0, "", list(turns)
        return
    context = list(turns)
    for cut, next_cut in pairwise([0, *cuts, len(text)]):
        stretch = text[cut:next_cut].rstrip()
        if sentence := stretch.lstrip():
            end = cut + len(stretch)
            yield end - len(sentence), end, sentence, context
            context = [*context, sentence][-n_before:] if n_before else []
