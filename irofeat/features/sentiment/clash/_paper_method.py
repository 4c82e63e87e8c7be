"""Maladry's method: what is said around a target, against what a background says about it."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

from irofeat.arrays import run_starts, take_strings
from irofeat.corpus import Corpus, Language, is_content
from irofeat.features._spans import Spans
from irofeat.features.sentiment.clash._background import NEGATIVE, Background
from irofeat.features.sentiment.clash._parse_patterns import PARSE_PATTERNS
from irofeat.features.sentiment.clash._sentiments import weigh_targets
from irofeat.features.sentiment.clash._tag_patterns import TAG_PATTERNS
from irofeat.features.sentiment.clash._targets import TargetFinder, find_targets, is_most_specific
from irofeat.utils import check_choices

_CLASSES = ("positive", "neutral", "negative")


def _finders(language: Language) -> Mapping[str, TargetFinder]:
    return TAG_PATTERNS if language.spacy is None else PARSE_PATTERNS


def choose_patterns(patterns: Sequence[str] | None, language: Language) -> list[str]:
    finders = _finders(language)
    chosen = check_choices(
        "patterns", list(finders) if patterns is None else patterns, PARSE_PATTERNS
    )
    if lacking := [name for name in chosen if name not in finders]:
        raise ValueError(
            f"The patterns {lacking} need spaCy. Choose among {list(finders)}, or pass "
            f"lang=Language({language.code!r}, spacy=<the name of a pipeline>)."
        )
    return chosen


class TargetClashes:
    """The targets of a corpus and their sentiments, given each token's polarity and valence."""

    columns = {
        "clash_distance": "Largest cosine distance between a target's usual sentiment and the "
        "sentiment of the words around it",
        "clash_opposed": "Whether a target's usual polarity opposes that of the words around it",
    }

    def __init__(
        self,
        corpus: Corpus,
        patterns: list[str],
        most_specific: bool,
        background: Background,
        polarity: np.ndarray,
        valence: np.ndarray,
    ) -> None:
        targets = find_targets(corpus, {name: _finders(corpus.language)[name] for name in patterns})
        has_content = targets.segments.count(is_content(corpus)[targets.tokens])
        targets = targets.take(has_content.nonzero()[0])
        if most_specific:
            targets = targets.take(is_most_specific(targets, len(corpus.type_ids)).nonzero()[0])
        self.corpus, self.patterns, self.targets = corpus, patterns, targets
        self.sentiments = weigh_targets(corpus, targets, background, polarity, valence)
        self.is_explicit = np.abs(polarity) > 0
        self.rows = targets.rows(corpus)
        self.distances, self.opposed = self.sentiments.distance, self.sentiments.opposed

    def strongest(self, among: np.ndarray) -> Spans:
        """Return the target of each text's strongest clash, and the text's explicit words."""
        # Of equal clashes, show the usual kind: praise for something unpleasant.
        order = np.lexsort([-self.sentiments.implicit[:, NEGATIVE], -self.distances, self.rows])
        candidates = order[among[order]]
        best = candidates[run_starts(self.rows[candidates])]
        marked = self.is_explicit & np.isin(self.corpus.segments.owner, self.rows[best])
        marked[self.targets.take(best).tokens] = True
        return Spans.of_runs(marked, self.corpus.lines)

    def table(self) -> pd.DataFrame:
        corpus, targets, sentiments = self.corpus, self.targets, self.sentiments
        words = take_strings(corpus.vocabulary.types, corpus.type_ids[targets.tokens])
        offsets = targets.segments.offsets
        sources = np.where(sentiments.implicit.any(axis=1), "norms", "unknown")
        table = {
            "row": self.rows,
            "pattern": take_strings(self.patterns, targets.patterns),
            "target": [" ".join(words[start:stop]) for start, stop in pairwise(offsets.tolist())],
            "source": np.where(sentiments.n_texts > 0, "background", sources),
            "n_texts": sentiments.n_texts,
            **{f"implicit_{name}": sentiments.implicit[:, i] for i, name in enumerate(_CLASSES)},
            **{f"explicit_{name}": sentiments.explicit[:, i] for i, name in enumerate(_CLASSES)},
            "distance": self.distances,
            "opposed": self.opposed,
        }
        order = targets.tokens[offsets[:-1]].argsort(kind="stable")
        return pd.DataFrame(table).take(order).reset_index(drop=True)
