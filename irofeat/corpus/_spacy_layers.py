"""Running a pipeline on a corpus, and reading its verdicts on pieces back onto our tokens."""

from collections.abc import Collection
from itertools import pairwise
from typing import Any

import numpy as np

from irofeat.arrays import Segments, look_up, one_of, run_starts, tree_depths
from irofeat.corpus._dictionary import load_dictionary
from irofeat.corpus._spacy_input import MAX_PIECE_LENGTH, PipelineInput
from irofeat.corpus._spacy_rules import apply_rules, is_plain
from irofeat.corpus._tags import POS_OF_KIND, Kind
from irofeat.languages import Pos, Tense, grammar_of
from irofeat.resources import SpacyPipeline
lazy from irofeat.corpus._corpus import Corpus

_ATTRIBUTES = ["POS", "MORPH", "LEMMA", "ENT_TYPE", "ENT_IOB", "HEAD", "DEP"]
_BEGINS_ENTITY = 3
_TENSES = {"Pres": Tense.PRESENT, "Past": Tense.PAST, "Imp": Tense.PAST, "Fut": Tense.FUTURE}


def run_pipeline(
    corpus: Corpus, pipeline: SpacyPipeline, layers: Collection[str]
) -> dict[str, list[bytes]]:
    """Return each layer's record of each text: int16 rows, or lemmas that each end in a space."""
    nlp, names = pipeline.nlp, pipeline.components(layers)
    plain_rulers = [name for name in pipeline.rulers if is_plain(nlp.get_pipe(name))]
    with pipeline.borrowed():
        given = PipelineInput(corpus, nlp)
        tables = [np.empty((0, len(_ATTRIBUTES)), np.uint64)]
        for docs in given.batches():
            for name in names:
                component = nlp.get_pipe(name)
                if name in plain_rulers:
                    apply_rules(component, docs)
                elif hasattr(component, "pipe"):
                    docs = list(component.pipe(docs, batch_size=len(docs)))
                else:
                    docs = list(map(component, docs))
            tables += [doc.to_array(_ATTRIBUTES) for doc in docs]
        reader = _Reader(corpus, pipeline, given.pieces, np.concatenate(tables))
        return {layer: getattr(reader, layer)() for layer in layers}


class _Reader:
    """One method per layer. A token is what its first piece is, unless a method says otherwise."""

    def __init__(
        self, corpus: Corpus, pipeline: SpacyPipeline, pieces: Segments, table: np.ndarray
    ) -> None:
        self.corpus, self.pipeline, self.pieces = corpus, pipeline, pieces
        self.columns = dict(zip(_ATTRIBUTES, table.T, strict=True))
        self.words = (corpus.kinds == Kind.WORD).nonzero()[0]

    def morphology(self) -> list[bytes]:
        corpus, pieces = self.corpus, self.pieces
        tags = self._ids("POS", Pos.NAMES)
        strings, ids = self._strings("MORPH")
        features = np.array(list(map(_read_features, strings)), np.int8).reshape(-1, 3)
        tenses, persons, is_infinitive = features[ids].T
        is_verb = one_of(tags, Pos.VERB, Pos.AUX)

        pos = POS_OF_KIND.take(corpus.kinds)
        pos[self.words] = tags[pieces.offsets[self.words]]
        is_word = corpus.kinds == Kind.WORD
        is_pronoun = one_of(pos, Pos.PRON, Pos.DET)
        tense = pieces.max(tenses * is_verb) * is_word
        person = np.zeros_like(tense)
        person[self.words] = persons[pieces.offsets[self.words]]
        # Treebanks give "will" no tense and "zal" the present, and "mio" no person.
        grammar = grammar_of(corpus.language.code)
        has_verb = pieces.max(is_verb & (is_infinitive == 0))
        for value, forms in grammar.tenses.items():
            tense[has_verb & corpus.among(forms.split())] = value
        for value, forms in enumerate(grammar.persons, 1):
            person[is_pronoun & corpus.among(forms.split())] = value
        return self._records(pos, tense, person)

    def lemmas(self) -> list[bytes]:
        corpus = self.corpus
        strings, ids = self._strings("LEMMA")
        # Italian gives "dire lo" for "dirlo".
        found = np.array([string.lower().partition(" ")[0] for string in strings], object)
        found = found[ids[self.pieces.offsets[self.words]]]
        was_whole = corpus.per_token(corpus.vocabulary.n_characters <= MAX_PIECE_LENGTH)
        usable = (found != "") & was_whole[self.words]
        plain = corpus.spellings.plain
        lemmas = np.array(plain.table, object)[corpus.per_token(plain.ids)]
        lemmas[self.words[usable]] = found[usable]
        if grammar_of(corpus.language.code).strip_clitics:
            # Pipelines seldom know such forms, and then invent a lemma.
            find_verb = load_dictionary(corpus.language.code).without_clitics
            verbs = np.array([find_verb(form[:MAX_PIECE_LENGTH]) for form in plain.table], object)
            verbs = verbs[corpus.per_token(plain.ids)]
            np.copyto(lemmas, verbs, where=verbs.astype(bool) & (corpus.kinds == Kind.WORD))
        bounds = pairwise(corpus.segments.offsets.tolist())
        return [" ".join([*lemmas[start:stop], ""]).encode() for start, stop in bounds]

    def entities(self) -> list[bytes]:
        corpus, pieces = self.corpus, self.pieces
        types = pieces.max(self._ids("ENT_TYPE", ["", *self.pipeline.entity_types]))
        # Every mention is the same placeholder, so its entity type would be noise.
        types[corpus.kinds == Kind.MENTION] = 0
        starts = pieces.max(self.columns["ENT_IOB"] == _BEGINS_ENTITY)
        starts |= types != corpus.segments.shift(types, 1)
        return self._records(types, starts & (types > 0))

    def parse(self) -> list[bytes]:
        pieces = self.pieces
        heads = np.arange(len(pieces.owner)) + self.columns["HEAD"].astype(np.int64)
        # A token takes the place of its highest piece; any other choice could close a cycle.
        order = np.lexsort([tree_depths(heads), pieces.owner])
        highest = order[run_starts(pieces.owner)]
        tokens = pieces.owner[highest]
        distances = np.zeros(len(pieces), np.int16)
        distances[tokens] = pieces.owner[heads[highest]] - tokens
        relations = np.zeros(len(pieces), np.int16)
        relations[tokens] = self._ids("DEP", self.pipeline.relations)[highest]
        return self._records(distances, relations)

    def _strings(self, attribute: str) -> tuple[list[str], np.ndarray]:
        keys, ids = np.unique(self.columns[attribute], return_inverse=True)
        strings: Any = self.pipeline.nlp.vocab.strings
        return [strings[key] for key in keys.tolist()], ids

    def _ids(self, attribute: str, names: Collection[str]) -> np.ndarray:
        """Return the place of each piece's value among ``names``, or else 0."""
        strings, ids = self._strings(attribute)
        return look_up(strings, {name: place for place, name in enumerate(names)}, 0)[ids]

    def _records(self, *columns: np.ndarray) -> list[bytes]:
        table = np.column_stack(columns).astype(np.int16)
        bounds = pairwise(self.corpus.segments.offsets.tolist())
        return [table[start:stop].tobytes() for start, stop in bounds]


def _read_features(morph: str) -> tuple[int, int, bool]:
    """Return the tense and person in ``"Person=1|Tense=Pres"``, and whether it is an infinitive."""
    features = dict(feature.split("=") for feature in morph.split("|") if "=" in feature)
    form, tense = features.get("VerbForm"), _TENSES.get(features.get("Tense", ""), Tense.NONE)
    if form == "Part":
        # Dutch participles carry no tense; an English "present participle" is our gerund.
        return Tense.NONE if tense == Tense.PRESENT else Tense.PAST, 0, False
    if form in ("Inf", "Ger"):
        return Tense.NONE, 0, form == "Inf"
    return tense, {"1": 1, "2": 2, "3": 3}.get(features.get("Person", ""), 0), False
