"""Loading a spaCy pipeline, and choosing the components that a layer needs."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

lazy import spacy
lazy from thinc.api import Model, NumpyOps

# What a component declares that it assigns, and the layer that this belongs to.
_LAYER_OF_ATTRIBUTE = {
    "token.tag": "morphology",
    "token.pos": "morphology",
    "token.morph": "morphology",
    "token.lemma": "lemmas",
    "doc.ents": "entities",
    "token.dep": "parse",
}
_MAX_REMEMBERED_LEMMAS = 100_000


class SpacyPipeline:
    """A loaded pipeline, with its components sorted by layer."""

    def __init__(self, name: str, nlp: Any) -> None:
        self.name, self.nlp = name, nlp
        self._lock = threading.Lock()
        self._makers: dict[str, list[str]] = {layer: [] for layer in _LAYER_OF_ATTRIBUTE.values()}
        self.rulers = []
        for component in nlp.pipe_names:
            meta = nlp.get_pipe_meta(component)
            for layer in {_LAYER_OF_ATTRIBUTE.get(attribute) for attribute in meta.assigns}:
                if layer:
                    self._makers[layer].append(component)
            if meta.factory == "attribute_ruler":
                self.rulers.append(component)
        # English rules tell "has a dog" from "has gone" by the parse.
        self._tags_need_parse = self.provides("parse") and any(
            "DEP" in map(str.upper, token) and "IS_SPACE" not in token
            for ruler in self.rulers
            for rule in nlp.get_pipe(ruler).patterns
            for pattern in rule["patterns"]
            for token in pattern
        )
        self.entity_types = self._labels("entities")
        self.relations = list(dict.fromkeys(["dep", "ROOT", *self._labels("parse")]))

    def provides(self, layer: str) -> bool:
        return bool(self._makers[layer])

    def require(self, layer: str) -> None:
        if not self.provides(layer):
            raise ValueError(
                f"The spaCy pipeline {self.name!r} has no component that gives the {layer}; it has "
                f"{self.nlp.pipe_names}. Use a full pipeline, such as spaCy's own 'core' ones."
            )

    def filled_with(self, layers: Collection[str]) -> set[str]:
        """Add the layers that come at next to no cost with these, or that these depend on."""
        filled = set(layers)
        if filled != {"entities"}:
            filled |= {"morphology", "lemmas"}
            if self._tags_need_parse:
                filled.add("parse")
        return set(filter(self.provides, filled))

    def components(self, layers: Collection[str]) -> list[str]:
        """Name what must run, in an order in which no layer depends on the others being asked."""
        makers = {name for layer in layers for name in self._makers[layer]}
        makers.update(self.rulers if "morphology" in layers else ())
        names = self.nlp.pipe_names
        encoders = [
            name
            for name in names
            if makers.intersection(getattr(self.nlp.get_pipe(name), "listening_components", ()))
        ]
        # The recogniser would heed the parser's sentence boundaries, so it goes first.
        rest = sorted(
            filter(makers.__contains__, names), key=lambda n: n not in self._makers["entities"]
        )
        return encoders + rest

    @contextmanager
    def borrowed(self) -> Iterator[None]:
        """Use the pipeline alone, and have it forget the words that it meets."""
        with self._lock, self.nlp.memory_zone():
            yield
            # A rule lemmatizer remembers every word, in or out of a memory zone.
            for lemmatizer in map(self.nlp.get_pipe, self._makers["lemmas"]):
                if len(getattr(lemmatizer, "cache", ())) > _MAX_REMEMBERED_LEMMAS:
                    lemmatizer.cache.clear()

    def _labels(self, layer: str) -> list[str]:
        components = map(self.nlp.get_pipe, self._makers[layer])
        return sorted({label for component in components for label in component.labels})


def load_pipeline(name: str, code: str) -> SpacyPipeline:
    """Return the pipeline with this name or in this folder, which must be for this language."""
    pipeline = _load(name)
    if pipeline.nlp.lang != code:
        raise ValueError(
            f"The spaCy pipeline {name!r} is for {pipeline.nlp.lang!r}, not lang={code!r}. Use "
            f"Language({pipeline.nlp.lang!r}, spacy={name!r}), or a pipeline for {code!r}."
        )
    return pipeline


@lru_cache(maxsize=4)
def _load(name: str) -> SpacyPipeline:
    if not spacy.util.is_package(name) and not Path(name).is_dir():
        raise OSError(
            f"The spaCy pipeline {name!r} is neither installed nor a folder. If it is one of "
            f"spaCy's own, run: python -m spacy download {name}"
        )
    nlp = spacy.load(name)
    # NumPy's matrix product is up to twice as fast as the one that spaCy brings.
    ops = NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        if isinstance(model := getattr(component, "model", None), Model):
            for node in model.walk():
                node.ops = ops if type(node.ops) is NumpyOps else node.ops
    return SpacyPipeline(name, nlp)
