"""The spaCy engine: layers from the per-text cache, and from the pipeline where that lacks them."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from irofeat.arrays import Segments, Strings, factorize_strings, lengths
from irofeat.corpus._language import Language
from irofeat.corpus._spacy_layers import run_pipeline
from irofeat.corpus._tags import Entities, Morphology, Parse, TagArray
from irofeat.resources import SpacyPipeline, load_pipeline
from irofeat.utils import BoundedCache, progress
lazy from irofeat.corpus._corpus import Corpus

# Each text's record of each layer. Holds about 400,000 tweets.
_RECORDS: BoundedCache[dict[str, bytes]] = BoundedCache(max_bytes=512 * 2**20)
_BYTES_PER_ENTRY = 700
_TASK_CHARACTERS = 50_000


def pipeline_of(language: Language) -> SpacyPipeline:
    return load_pipeline(str(language.spacy), language.code)


def annotate_with_spacy(
    corpus: Corpus, layers: Collection[str], n_jobs: int | None
) -> dict[str, Any]:
    """Return the layers, running the pipeline once on each distinct text that lacks any."""
    pipeline = pipeline_of(corpus.language)
    for layer in layers:
        pipeline.require(layer)
    rows = dict(zip(corpus.texts, range(len(corpus)), strict=True))
    records = {text: _RECORDS.get((pipeline.name, text)) or {} for text in rows}
    lacking = defaultdict(list)
    for text, record in records.items():
        if missing := frozenset(layers).difference(record):
            lacking[missing].append(text)
    tasks = [
        (corpus.take(map(rows.__getitem__, texts[block])), pipeline.filled_with(missing))
        for missing, texts in lacking.items()
        for block in Segments(lengths(texts)).blocks(_TASK_CHARACTERS)
    ]
    # Starting processes, which each load the pipeline, takes longer than one task.
    parallel = Parallel(n_jobs if len(tasks) > 1 else 1, return_as="generator")
    results = parallel(delayed(_run)(*task) for task in tasks)
    for result, (batch, _) in zip(progress(results, "spaCy", len(tasks)), tasks, strict=True):
        for text, *values in zip(batch.texts, *result.values(), strict=True):
            records[text] = record = records[text] | dict(zip(result, values, strict=True))
            size = _BYTES_PER_ENTRY + text.__sizeof__() + sum(map(len, record.values()))
            _RECORDS.put((pipeline.name, text), record, size)
    return {
        layer: _decode(layer, b"".join([records[text][layer] for text in corpus.texts]), pipeline)
        for layer in layers
    }


def _run(batch: Corpus, layers: Collection[str]) -> dict[str, list[bytes]]:
    # A copy, so that the batch's own tokens are freed as soon as it is done.
    return run_pipeline(batch.take(range(len(batch))), pipeline_of(batch.language), layers)


def _decode(layer: str, data: bytes, pipeline: SpacyPipeline) -> Any:
    if layer == "lemmas":
        table, ids = factorize_strings(data.decode().split(" ")[:-1])
        return Strings(table, _frozen(ids))
    values = np.frombuffer(data, np.int16)
    if layer == "morphology":
        return Morphology(*_frozen(values.reshape(-1, 3).T.astype(np.int8, order="C")))
    first, second = values.reshape(-1, 2).T
    if layer == "entities":
        return Entities(pipeline.entity_types, first.view(TagArray), _frozen(second > 0))
    heads = first + np.arange(len(first), dtype=np.int32)
    return Parse(_frozen(heads), Strings(pipeline.relations, second))


def _frozen(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array
