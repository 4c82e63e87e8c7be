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
of the same encoders. It needs a GPU, and has no scores here |
| Vote with ... | The [F1-weighted vote](recipes.md#the-best-system) of that encoder and the \
default model |

In the encoders' rows, each member is the mean of {N_FOLDS} models, each trained without one fold.

An interval is the middle 95% of the scores on {N_RESAMPLES:,} resamples of the test rows. It does
not cover the variation between training runs, and each system was run with one seed. Times are
for fitting and predicting, with empty caches; CPU times were taken on {{hardware}}.

## How the default model was chosen

Members and weights were compared on training sets: the five above, 3,000 tweets of Ghosh and Veale,
and the replies of Jang and Frassinelli (2024). Four measures counted equally: the AUC and the
F-score in 3-fold cross-validation, the AUC after training on 200 texts, and the AUC of one English
corpus's model on the others. Repeated texts, and replies in one thread, shared a fold.

Two things that help in cross-validation are left out. Language models per class would put the
training texts' trigrams in the saved model. The length of a thread reverses its meaning between
Reddit's splits. [Validity](validity.md) has the scores with few labels, and those of each column.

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
            *(f"{scores[name + '/' + system]['score']:.3f}" for system in systems),
            f"{max(benchmark.published.values()):.3f}",
        ]
        for name, benchmark in BENCHMARKS.items()
        if benchmark.published
    ]
    titles = [SYSTEMS[system].title for system in systems]
    return markdown_table(["Corpus", "Metric", *titles, "Highest published figure below"], rows)


def _section(name: str, benchmark: Benchmark, scores: dict) -> str:
    results = {key: scores[f"{name}/{key}"] for key in SYSTEMS if f"{name}/{key}" in scores}
    rows = [_row(key, result) for key, result in results.items()]
    rows += [
        [f"Published: {by}", f"{figure:.3f}", "", ""] for by, figure in benchmark.published.items()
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
    table = markdown_table(["System", benchmark.metric, "95% interval", "Time"], rows)
    return "\n".join([f"## {benchmark.title}\n", f"{benchmark.note}\n", table, *notes])


def _row(system: str, result: dict) -> list[str]:
    times = [f"{result['cpu_seconds']:.1f} CPU s"]
    if "encoder_seconds" in result:
        times.append(
            f"{result['encoder_seconds']} s for the encoder on {result['encoder_hardware']}"
        )
    bounds = "{:.3f} to {:.3f}".format(*result["interval"])
    return [SYSTEMS[system].title, f"{result['score']:.3f}", bounds, " + ".join(times)]
