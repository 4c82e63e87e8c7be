from collections.abc import Mapping

from irofeat.corpus import Corpus, punctuation_marks, quotations, quoted_ranges
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.features._spans import Spans


class PunctuationCounts(BaseTextTransformer):
    """Count punctuation marks, quotations and exclaimed words.

    A run such as ``!!!`` counts once, as multiple and not as single; a mixed run such as
    ``?!`` is both a multiple question and a multiple exclamation. Marks inside URLs, numbers
    and emoticons do not count.

    Parameters
    ----------
    lang : str or Language, default="en"
        Any language.

    References
    ----------
    Ribeiro et al. (2022), section 4.1.8; Ortega-Bueno and Medina Pagola (2018), section 2.4.

    Examples
    --------
    >>> from irofeat import PunctuationCounts
    >>> counts = PunctuationCounts().set_output(transform="pandas")
    >>> row = counts.fit_transform(['Such a "win"... Thanks!']).iloc[0]
    >>> row[row > 0].index.tolist()
    ['exclamation_single', 'period_multiple', 'quoted_spans', 'exclaimed_words']
    """

    source = "Ribeiro 4.1.8, Ortega-Bueno 2.4"
    units = {"*": "count"}
    columns = {
        "exclamation_single": "Lone exclamation marks",
        "exclamation_multiple": "Runs of ! and ? that hold an exclamation mark",
        "question_single": "Lone question marks",
        "question_multiple": "Runs of ! and ? that hold a question mark",
        "period_single": "Lone full stops",
        "period_multiple": "Runs of full stops, such as an ellipsis",
        "commas": "Commas",
        "semicolons": "Semicolons",
        "quoted_spans": "Pairs of single or double quotation marks",
        "exclaimed_words": "Words directly followed by an exclamation mark",
    }

    def mark(self, corpus: Corpus) -> Columns:
        types = corpus.vocabulary
        is_run = corpus.per_token(types.n_characters > 1)
        is_loud = punctuation_marks(corpus, "!?")
        exclamation = is_loud & corpus.per_token(types.contains("!"))
        question = is_loud & corpus.per_token(types.contains("?"))
        period = punctuation_marks(corpus, ".")
        return {
            "exclamation_single": exclamation & ~is_run,
            "exclamation_multiple": exclamation & is_run,
            "question_single": question & ~is_run,
            "question_multiple": question & is_run,
            "period_single": period & ~is_run,
            "period_multiple": period & is_run,
            "commas": punctuation_marks(corpus, ","),
            "semicolons": punctuation_marks(corpus, ";"),
            "quoted_spans": quotations(corpus)[0],
            "exclaimed_words": corpus.is_word & corpus.lines.shift(exclamation, -1),
        }

    def find(self, corpus: Corpus) -> Mapping[str, Spans]:
        return {**super().find(corpus), "quoted_spans": Spans.between(*quoted_ranges(corpus))}
