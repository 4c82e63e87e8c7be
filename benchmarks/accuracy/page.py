"""The text of docs/results.md."""

from corpora import BENCHMARKS, BEST, Benchmark
from encoders import N_FOLDS
from scores import N_RESAMPLES
from systems import SYSTEMS
from tables import markdown_table

INTRODUCTION = """\
# Results

Scores on each corpus's official test set, by its official metric. Every system is trained on
that corpus's training set alone. Settings were chosen on training data, never on a test set.
The best system that was run is the vote with a frozen encoder.
"""

METHOD = f"""\
## The systems

| System | What it is |
|---|---|
| TF-IDF | Word 1-2-grams and character 2-5-grams, then a balanced logistic regression. It reads \
the raw text, without context |
| Best one-rule shortcut | Of the rules that `audit` tries (URLs, mentions, hashtags, length, \
thread length, formatting), the one with the best training score |
| `make_...` | The [recipes](recipes.md) with their defaults, so without downloaded resources \
unless the row says so |
| Default model | `IronyFeatures(lang=...)`, then `LogisticRegression(class_weight="balanced")` |
| Frozen encoder | The mean of layer 8 of `FacebookAI/roberta-base` for English, else of \
`FacebookAI/xlm-roberta-base`, on the text only, then an RBF SVM |
| Fine-tuned encoder | `TransformerClassifier` on the text and its context, with the large version \
of the same encoders |
| Vote with ... | The [F1-weighted vote](recipes.md#the-best-system) of that encoder and the \
default model |

In the encoders' rows, each member is the mean of {N_FOLDS} models, each trained without one fold.

An interval is the middle 95% of the scores on {N_RESAMPLES:,} resamples of the test rows. It does
not cover the variation between training runs, and each system was run with one seed. Times are
for fitting and predicting, with empty caches; CPU times were taken on {{hardware}}.

## How the default model was chosen

Members and weights were compared by 4-fold cross-validation on seven training sets: the five
above, 3,000 tweets of Ghosh and Veale, and MultiPICo's English pairs. Repeated texts, and replies
in one thread, shared a fold. The criteria were mean AUC, mean F-score, and AUC when a model of one
English corpus was applied to another.

| Tried | Outcome |
|---|---|
| Lemma n-grams with anchors, edge words, letter-case and polarity n-grams, cue words, tag and \
grammar counts, presence in place of counts, n-grams of the context | kept |
| Words per half of the text, words inside hashtags, misspellings, word clusters | no gain |
| Naive-Bayes weighting | a higher AUC but a lower F-score |
| Stripping mentions, URLs and hashtags | better on texts without them, worse otherwise |
| Language models per class | a small gain, but the saved model would hold the training texts' \
trigrams |
| The length of a thread | left out: on Reddit it reverses between the splits |

The gain over TF-IDF in cross-validation does not carry to the test sets of SemEval and
iSarcasmEval. Both differ from their training sets, as `audit` shows.

## Reproducing this page

```bash
pip install ".[neural]"
python benchmarks/accuracy/results.py                                     # all but fine-tuning
python benchmarks/accuracy/results.py --device cuda                       # everything
python benchmarks/accuracy/results.py --systems tfidf default --corpora semeval ironita
python benchmarks/accuracy/results.py --systems                           # only rewrite the page
```

The corpora and the encoders are downloaded on first use. Scores are kept in
`benchmarks/accuracy/results.json`, so a partial run replaces only its own rows. The systems
`tuned` and `tuned-vote` need a GPU, and run on the CPU only if they are named. The encoders'
predictions are kept in the folder given by `--cache`, after which a vote is quick to recompute.
"""


def render(scores: dict) -> str:
    sections = [_section(name, benchmark, scores) for name, benchmark in BENCHMARKS.items()]
    machines = " or ".join(sorted({result["hardware"] for result in scores.values()}))
    return "\n".join([INTRODUCTION, _summary(scores), *sections, METHOD.format(hardware=machines)])


def _summary(scores: dict) -> str:
    systems = ["tfidf", "default", BEST]
    rows = [
        [
            benchmark.title,
            benchmark.metric,
            *(_headline(scores.get(f"{name}/{s}"), benchmark.targets.get(s)) for s in systems),
            f"{max(benchmark.published.values()):.3f}",
        ]
        for name, benchmark in BENCHMARKS.items()
        if benchmark.published
    ]
    titles = [SYSTEMS[system].title for system in systems]
    return markdown_table(["Corpus", "Metric", *titles, "Highest published figure below"], rows)


def _headline(result: dict | None, target: float | None) -> str:
    if result is None:
        return "not run"
    is_missed = target is not None and result["score"] < target
    return f"{result['score']:.3f}" + (f" (misses {target:g})" if is_missed else "")


def _section(name: str, benchmark: Benchmark, scores: dict) -> str:
    results = {key: scores[f"{name}/{key}"] for key in SYSTEMS if f"{name}/{key}" in scores}
    rows = [_row(key, result, benchmark.targets.get(key)) for key, result in results.items()]
    rows += [
        [f"Published: {by}", f"{figure:.3f}", "", "", ""]
        for by, figure in benchmark.published.items()
    ]
    notes = []
    if "rule" in results:
        notes.append(f"The shortcut: {results['rule']['rule']}.\n")
    if BEST in results:
        weights = results[BEST]["weights"]
        notes.append(
            f"Cross-validated macro-F1, the weights of the vote: {weights['default']:.3f} for the "
            f"default model and {weights['encoder']:.3f} for the encoder.\n"
        )
    if absent := [key for key in SYSTEMS if name in SYSTEMS[key].corpora and key not in results]:
        notes.append(f"Not run: {'; '.join(SYSTEMS[key].title for key in absent)}.\n")
    table = markdown_table(["System", benchmark.metric, "95% interval", "Target", "Time"], rows)
    return "\n".join([f"## {benchmark.title}\n", f"{benchmark.note}\n", table, *notes])


def _row(system: str, result: dict, target: float | None) -> list[str]:
    verdict = ""
    if target is not None:
        gap = target - result["score"]
        verdict = f"{target:g}: " + (f"**missed** by {gap:.3f}" if gap > 0 else "met")
    times = [f"{result['cpu_seconds']:.1f} CPU s"]
    if "encoder_seconds" in result:
        times.append(
            f"{result['encoder_seconds']} s for the encoder on {result['encoder_hardware']}"
        )
    bounds = "{:.3f} to {:.3f}".format(*result["interval"])
    return [SYSTEMS[system].title, f"{result['score']:.3f}", bounds, verdict, " + ".join(times)]
