"""Time the spaCy engine against nlp.pipe, on a file with one text a line.

    python benchmarks/speed/spacy_engine.py tweets.txt --pipeline en_core_web_sm --texts 3000

Both sides have the pipeline loaded and warmed up on other texts, and use the same components
and the same number of processes. Set OMP_NUM_THREADS=1 to hold each process to one core.
"""

import argparse
import time
from pathlib import Path

import numpy as np
import spacy
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import FunctionTransformer, MaxAbsScaler

from irofeat import Corpus, Language, PosCounts, SentimentClash, clear_caches, set_progress
from irofeat.corpus import pipeline_of

LAYER_SETS = [
    ("morphology", "lemmas"),
    ("morphology", "lemmas", "entities", "parse"),
]
WARM_UP_TEXTS = 800


def piper(nlp, language, layers, n_jobs):
    """Return a function that runs nlp.pipe with the components that irofeat runs for the layers."""
    pipeline = pipeline_of(language)
    needed = pipeline.components(pipeline.filled_with(layers))
    unused = [name for name in nlp.pipe_names if name not in needed]

    def pipe(texts):
        # Only the parsing is timed: the baseline is spared the work of making features.
        docs = nlp.pipe(texts, disable=unused, n_process=n_jobs)
        return np.array([[len(doc)] for doc in docs])

    return pipe


def cross_validate(members, texts):
    model = make_pipeline(make_union(*members), MaxAbsScaler(), LogisticRegression())
    cross_val_score(model, texts, np.arange(len(texts)) % 2, cv=5, error_score="raise")


def compare(task, usual, ours, clock):
    seconds = []
    for job in (usual, ours):
        clear_caches()
        start = clock()
        job()
        seconds.append(clock() - start)
    ratio = seconds[0] / seconds[1]
    print(f"| {task} | {seconds[0]:.2f} | {seconds[1]:.2f} | {ratio:.2f}x |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("file", type=Path)
    parser.add_argument("--pipeline", default="en_core_web_sm")
    parser.add_argument("--texts", type=int, default=3000)
    parser.add_argument("--n-jobs", type=int, default=1)
    parser.add_argument("--cpu-time", action="store_true", help="for one job on a busy machine")
    options = parser.parse_args()
    lines = list(dict.fromkeys(options.file.read_text("utf-8").strip().split("\n")))
    warm_up, texts = lines[:WARM_UP_TEXTS], lines[WARM_UP_TEXTS:][: options.texts]
    if len(texts) < 10:
        parser.error(f"The file needs at least {WARM_UP_TEXTS + 10} distinct lines.")
    if options.cpu_time and options.n_jobs != 1:
        parser.error("--cpu-time does not count other processes. Leave out --n-jobs.")
    clock = time.process_time if options.cpu_time else time.perf_counter

    set_progress(False)
    nlp, n_jobs = spacy.load(options.pipeline), options.n_jobs
    language = Language(nlp.lang, spacy=options.pipeline)
    ours = [
        PosCounts(lang=language, n_jobs=n_jobs),
        SentimentClash(method="background", lang=language, n_jobs=n_jobs),
    ]
    make_union(*ours).fit_transform(warm_up)
    list(nlp.pipe(warm_up))

    print(f"{len(texts):,} texts, {options.pipeline}, {n_jobs} process(es)\n")
    print("| Task | nlp.pipe, s | irofeat, s | Speed-up |\n|---|---|---|---|")
    for layers in LAYER_SETS:
        pipe = piper(nlp, language, layers, n_jobs)
        compare(
            f"One cold pass: {', '.join(layers)}",
            lambda pipe=pipe: pipe(texts),
            lambda layers=layers: Corpus(texts, language).annotate(*layers, n_jobs=n_jobs),
            clock,
        )
    usual = [
        FunctionTransformer(piper(nlp, language, layers, n_jobs))
        for layers in (("morphology", "entities"), LAYER_SETS[-1])
    ]
    compare(
        "PosCounts and SentimentClash, 5 folds",
        lambda: cross_validate(usual, texts),
        lambda: cross_validate(ours, texts),
        clock,
    )


if __name__ == "__main__":
    main()
