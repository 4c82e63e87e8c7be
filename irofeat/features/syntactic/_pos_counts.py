from collections.abc import Mapping

import numpy as np

from irofeat.arrays import look_up
from irofeat.corpus import Corpus, Kind, Language, pipeline_of
from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns
from irofeat.features._spans import Spans
from irofeat.languages import PROFILES, Pos
from irofeat.utils import DEFAULT_LANG, check_choice, check_choices

# Each statistic is the count, capped.
_STATS = {
    "present": (1, "Whether there are any"),
    "ternary": (2, "0, 1, or 2 for two or more"),
    "count": (np.inf, "Number of"),
}


class PosCounts(BaseTextTransformer):
    """Count Universal POS tags and, with spaCy, named entities by type.

    Each of them gives three columns: ``min(count, 1)``, ``min(count, 2)`` and ``count``.

    Parameters
    ----------
    lang : str or Language, default="en"
        English, Dutch or Italian; any language with spaCy.
    tags : list of str, optional
        The tags to count, such as ``["ADJ", "ADV"]``. All 17 by default.
    stats : list of {"present", "ternary", "count"}, default=all three
        The columns of each tag and entity type.
    entities : bool, default=True
        Whether to count the entity types that a spaCy pipeline knows, in columns such as
        ``entity_PERSON_count``. Finding them about doubles the time. The default engine has none.
    platform : bool, default=False
        Whether hashtags, mentions, URLs and contact details count as ``X``. They tell how a
        corpus was collected, so by default ``X`` counts only words that have no other tag.
    n_jobs : int, optional
        The number of processes that run spaCy.

    References
    ----------
    Maladry et al. (2023), section 5.1; Ribeiro et al. (2022), section 4.1.6.

    Examples
    --------
    >>> from irofeat import PosCounts
    >>> counts = PosCounts(tags=["ADJ"]).set_output(transform="pandas")
    >>> counts.fit_transform(["What a nice, warm and sunny day"])
       ADJ_present  ADJ_ternary  ADJ_count
    0          1.0          2.0        3.0
    """

    source = "Maladry 5.1, Ribeiro 4.1.6"
    languages = PROFILES.keys()
    language_parts = ("spacy",)
    units = {"*_present": "0 or 1", "*_ternary": "0, 1 or 2", "*": "count"}
    columns = {
        f"{name}_{stat}": f"{meaning} {things}"
        for name, things in (
            ("<TAG>", "tokens with this Universal POS tag"),
            ("entity_<TYPE>", "entities of this type (with spaCy)"),
        )
        for stat, (_, meaning) in _STATS.items()
    }

    def __init__(
        self,
        *,
        lang: str | Language = DEFAULT_LANG,
        tags: list[str] | None = None,
        stats: tuple[str, ...] = ("present", "ternary", "count"),
        entities: bool = True,
        platform: bool = False,
        n_jobs: int | None = None,
    ) -> None:
        self.lang = lang
        self.tags = tags
        self.stats = stats
        self.entities = entities
        self.platform = platform
        self.n_jobs = n_jobs

    def learn(self, corpus: Corpus, y: np.ndarray | None) -> None:
        tags = sorted(Pos.NAMES) if self.tags is None else self.tags
        self.tags_ = check_choices("tags", tags, sorted(Pos.NAMES))
        self.stats_ = check_choices("stats", self.stats, _STATS)
        check_choice("entities", self.entities, (True, False))
        self.platform_ = self.platform
        known = [] if corpus.language.spacy is None else pipeline_of(corpus.language).entity_types
        self.entity_types_ = list(known) if self.entities else []

    def extract(self, corpus: Corpus) -> np.ndarray:
        self._annotate(corpus)
        counts = corpus.segments.histogram(self._tags(corpus), len(Pos.NAMES) + 1)
        counts = counts[:, list(map(Pos.NAMES.index, self.tags_))].astype(np.float32)
        if self.entity_types_:
            firsts = self._entity_types(corpus) * corpus.entities.starts
            entities = corpus.segments.histogram(firsts, len(self.entity_types_) + 1)
            counts = np.hstack([counts, entities[:, 1:]], dtype=np.float32)
        capped = np.empty((*counts.shape, len(self.stats_)), np.float32)
        for index, stat in enumerate(self.stats_):
            np.minimum(counts, _STATS[stat][0], out=capped[..., index])
        return capped.reshape(len(corpus), counts.shape[1] * len(self.stats_))

    def mark(self, corpus: Corpus) -> Columns:
        self._annotate(corpus)
        tags = self._tags(corpus)
        masks = {tag: tags == Pos.NAMES.index(tag) for tag in self.tags_}
        for place, name in enumerate(self.entity_types_, 1):
            masks[f"entity_{name}"] = self._entity_types(corpus) == place
        return {f"{name}_{stat}": mask for name, mask in masks.items() for stat in self.stats_}

    def find(self, corpus: Corpus) -> Mapping[str, Spans]:
        found = dict(super().find(corpus))
        for name in (name for name in found if name.startswith("entity_")):
            tokens = found[name].starts
            is_first = corpus.entities.starts[tokens].astype(bool)
            found[name] = Spans.between(tokens[is_first], tokens[np.roll(is_first, -1)] + 1)
        return found

    def describe_columns(self) -> Mapping[str, str]:
        counted = {tag: f"tokens tagged {tag}" for tag in self.tags_}
        counted |= {f"entity_{name}": f"entities of type {name}" for name in self.entity_types_}
        return {
            f"{name}_{stat}": f"{_STATS[stat][1]} {things}"
            for name, things in counted.items()
            for stat in self.stats_
        }

    def _tags(self, corpus: Corpus) -> np.ndarray:
        """Return each token's tag, or a number beyond all tags if it is not counted."""
        if self.platform_:
            return corpus.pos
        is_platform = (corpus.pos == Pos.X) & (corpus.kinds != Kind.WORD)
        return corpus.pos + is_platform * np.int8(len(Pos.NAMES) - Pos.X)

    def _annotate(self, corpus: Corpus) -> None:
        layers = ["morphology", "entities"] if self.entity_types_ else ["morphology"]
        corpus.annotate(*layers, n_jobs=self.n_jobs)

    def _entity_types(self, corpus: Corpus) -> np.ndarray:
        """Number the types as at fit, since another version of the pipeline may have others."""
        places = {name: place for place, name in enumerate(self.entity_types_, 1)}
        return look_up(["", *corpus.entities.names], places, 0).take(corpus.entities.types)
