"""A six-member FeatureUnion against the same work glued together by hand, side by side.

    python benchmarks/speed/union.py tweets.txt --sizes 10000 25000 100000

Every measurement has a process of its own. Both sides first load their word lists on 200 texts,
except in the last table, and irofeat's caches are emptied before each call.
A large batch takes the best of three calls, and a small job the median of many.
"""

import argparse
import os
import runpy
import statistics
import subprocess
import sys
import time
from pathlib import Path

from measuring import (
    in_new_process,
    peak_megabytes,
    print_table,
    read_lines,
    seconds,
    six_member_union,
)


def build(glue_file):
    return runpy.run_path(glue_file)["Glue"]() if glue_file else six_member_union()


def large_batch(glue_file, train, unseen, one_core=False):
    if one_core:
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    model = build(glue_file)
    model.fit_transform(unseen[-200:])
    calls = (model.fit_transform, train), (model.transform, unseen)
    first = [seconds(*call) for call in calls]
    peak = peak_megabytes()
    return *(
        min(once, seconds(*call), seconds(*call)) for once, call in zip(first, calls, strict=True)
    ), peak


def small_batches(glue_file, train, unseen):
    """Return the median time of a batch of 1,000 texts, and of one text."""
    model = build(glue_file)
    model.fit_transform(train)
    batches = [unseen[start : start + 1000] for start in range(0, len(unseen), 1000)]
    singles = [[text] for text in unseen[:1000]]
    return [statistics.median(seconds(model.transform, X) for X in Xs) for Xs in (batches, singles)]


def one_prediction(is_baseline, train, unseen):
    """Return the median time that a fitted classifier takes for one text."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline

    import irofeat

    default = make_pipeline(irofeat.IronyFeatures(), LogisticRegression(class_weight="balanced"))
    model = irofeat.make_tfidf_baseline() if is_baseline else default
    model.fit(train, [row % 2 for row in range(len(train))])
    return statistics.median(seconds(model.predict, [text]) for text in unseen[:500])


def first_call(glue_file, texts):
    start = time.perf_counter()
    build(glue_file).fit_transform(texts)
    return time.perf_counter() - start


def import_time(modules):
    return seconds(subprocess.check_call, [sys.executable, "-c", f"import {modules}"])


def large_rows(glue_file, texts, extra, sizes):
    for size in sizes:
        train, unseen = texts[:size], (texts[size:] + extra)[:size]
        if len(unseen) < 200:
            sys.exit(f"Too few texts for {size:,} and some unseen ones. Add files or --unseen.")
        glue, ours = (
            in_new_process(large_batch, side, train, unseen) for side in (glue_file, None)
        )
        alone = in_new_process(large_batch, None, train, unseen, hasattr(os, "sched_setaffinity"))
        for step, (name, n) in enumerate(
            [("fit_transform", len(train)), ("transform", len(unseen))]
        ):
            times = [f"{side[step]:.2f} s" for side in (glue, ours)]
            ratios = [f"{glue[step] / side[step]:.1f}x" for side in (ours, alone)]
            memory = f"{glue[2]:.0f} / {ours[2]:.0f} MB" if step == 0 else ""
            yield [f"{n:,}", name, *times, *ratios, memory]


def small_rows(glue_file, texts):
    size = min(10_000, len(texts) // 2)
    train, unseen, sides = texts[:size], texts[size : 2 * size], (glue_file, None)
    batches = [in_new_process(small_batches, side, train, unseen) for side in sides]
    rows = dict(zip(["Batch of 1,000", "One text"], zip(*batches, strict=True), strict=True))
    rows["One prediction: TF-IDF, or the default model"] = [
        in_new_process(one_prediction, side, train[:4000], unseen) for side in (True, False)
    ]
    for n_texts in (100, size):
        rows[f"New process: imports and fit_transform of {n_texts:,}"] = [
            min(in_new_process(first_call, side, train[:n_texts]) for _ in range(3))
            for side in sides
        ]
    rows["Import of sklearn.pipeline and pandas, or irofeat"] = [
        min(import_time(modules) for _ in range(5))
        for modules in ("sklearn.pipeline, pandas", "irofeat")
    ]
    for name, (glue, ours) in rows.items():
        yield [name, f"{glue * 1000:,.1f} ms", f"{ours * 1000:,.1f} ms", f"{glue / ours:.2f}x"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", help="English texts, one a line")
    parser.add_argument("--unseen", nargs="*", default=[], help="more texts, for transform only")
    parser.add_argument("--sizes", nargs="*", type=int, default=[10_000, 25_000, 50_000])
    parser.add_argument(
        "--glue", default=str(Path(__file__).with_name("glue.py")), help="a file with a Glue class"
    )
    options = parser.parse_args()
    texts = read_lines(options.files)
    print_table(
        ["Texts", "Call", "Glue", "irofeat", "Ratio", "On one core", "Peak memory, Glue / irofeat"],
        large_rows(options.glue, texts, read_lines(options.unseen), options.sizes),
    )
    print_table(["Small jobs", "Glue", "irofeat", "Ratio"], small_rows(options.glue, texts))


if __name__ == "__main__":
    main()
