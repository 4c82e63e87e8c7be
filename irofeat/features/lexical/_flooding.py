from collections.abc import Mapping

import numpy as np

from irofeat.arrays import one_of, run_starts
from irofeat.corpus import Corpus, Kind
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.features._spans import Spans


class FloodingCounter(BaseTextTransformer):
    """Count emphasis by repetition and capitals.

    Each column counts tokens or runs of tokens; a run counts once however long it is.

    Parameters
    ----------
    lang : str or Language, default="en"
        Any language.

    References
    ----------
    Maladry et al. (2023), section 5.1; Ortega-Bueno and Medina Pagola (2018), section 2.4.

    Examples
    --------
    >>> from irofeat import FloodingCounter
    >>> counter = FloodingCounter().set_output(transform="pandas")
    >>> counter.fit_transform(["Sooo GOOD, very very nice!!! 😂😂😂"]).iloc[0].to_dict()
    {'flooded_words': 1.0, 'punctuation_runs': 1.0, 'emoji_runs': 1.0, 'repeated_words': 1.0,
     'capital_words': 1.0}
    """

    source = "Maladry 5.1, Ortega-Bueno 2.4"
    units = {"*": "count"}
    columns = {
        "flooded_words": "Words and hashtags with one letter three or more times running",
        "punctuation_runs": "Runs of two or more of ! and ?, or of full stops",
        "emoji_runs": "Runs of two or more emoji",
        "repeated_words": "Runs of the same word, in any letter case",
        "capital_words": "Words of two or more letters, all in capitals",
    }

    def mark(self, corpus: Corpus) -> Columns:
        types, texts = corpus.vocabulary, corpus.lines
        is_run = (
            one_of(types.initials, *b"!?.")
            & (types.kinds == Kind.PUNCTUATION)
            & (types.n_characters > 1)
        )
        is_emoji = corpus.kinds == Kind.EMOJI
        form_ids = corpus.forms.ids
        is_echo = (corpus.kinds == Kind.WORD) & (form_ids == texts.shift(form_ids, 1, fill=-1))

        def first_of_run(continues: np.ndarray) -> np.ndarray:
            return continues & ~texts.shift(continues, 1)

        return {
            "flooded_words": corpus.per_token(types.is_flooded),
            "punctuation_runs": corpus.per_token(is_run),
            "emoji_runs": first_of_run(is_emoji & texts.shift(is_emoji, 1)),
            "repeated_words": first_of_run(is_echo),
            "capital_words": corpus.per_token(types.is_capitals),
        }

    def find(self, corpus: Corpus) -> Mapping[str, Spans]:
        found, form_ids = dict(super().find(corpus)), corpus.forms.ids
        # A run is marked at its second token.
        for name, ids in {"emoji_runs": corpus.kinds, "repeated_words": form_ids}.items():
            runs, seconds = corpus.lines.split(run_starts(ids)), found[name].starts
            found[name] = Spans.between(seconds - 1, runs.offsets[runs.owner[seconds] + 1])
        return found
