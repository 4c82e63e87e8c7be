from collections.abc import Mapping

import numpy as np

from irofeat.arrays import ratio
from irofeat.corpus import Corpus, Kind
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.features._spans import Spans


class StyleCounts(BaseTextTransformer):
    """Measure length, lexical variety, letter case and pictures.

    Words include numbers, but not hashtags, mentions, URLs, emoji or punctuation. Lengths are
    those of the normalised text, so a removed irony tag leaves no trace.

    Parameters
    ----------
    lang : str or Language, default="en"
        Any language.

    References
    ----------
    Ribeiro et al. (2022), table 1; Ortega-Bueno and Medina Pagola (2018), section 2.4.

    Examples
    --------
    >>> from irofeat import StyleCounts
    >>> style = StyleCounts().set_output(transform="pandas").fit_transform(["Fun fun day :)"])
    >>> style.loc[0, ["words", "distinct_words", "emoticons"]].tolist()
    [3.0, 2.0, 1.0]
    """

    source = "Ribeiro table 1, Ortega-Bueno 2.4"
    units = {
        "words": "words",
        "mean_word_length": "characters",
        "type_token_ratio": "share",
        "upper_lower_ratio": "ratio",
        "*": "count",
    }
    columns = {
        "words": "Words, numbers included",
        "characters": "Characters of the normalised text, spaces included",
        "mean_word_length": "Characters in words / words",
        "distinct_words": "Distinct words, letter case aside",
        "type_token_ratio": "Distinct words / words",
        "upper_lower_ratio": "Upper-case letters in words / max(lower-case letters in words, 1)",
        "emoji": "Emoji; a joined sequence or a flag is one",
        "emoticons": "Emoticons such as :-) and <3",
    }

    def mark(self, corpus: Corpus) -> Columns:
        return {"emoji": corpus.kinds == Kind.EMOJI, "emoticons": corpus.kinds == Kind.EMOTICON}

    def find(self, corpus: Corpus) -> Mapping[str, Spans]:
        return {"words": Spans.of_tokens(corpus.is_word), **super().find(corpus)}

    def extract(self, corpus: Corpus) -> Columns:
        types, words = corpus.vocabulary, corpus.segments.select(corpus.is_word)
        type_ids = corpus.type_ids[corpus.is_word]
        distinct = words.count_distinct(types.form_ids[type_ids])
        upper, lower = words.sum(types.n_upper[type_ids]), words.sum(types.n_lower[type_ids])
        return {
            "words": words.sizes,
            "characters": corpus.n_characters,
            "mean_word_length": ratio(words.sum(types.n_characters[type_ids]), words.sizes),
            "distinct_words": distinct,
            "type_token_ratio": ratio(distinct, words.sizes),
            "upper_lower_ratio": upper / np.maximum(lower, 1),
            **{name: corpus.segments.count(mask) for name, mask in self.mark(corpus).items()},
        }
