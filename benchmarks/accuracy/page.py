"""The text of docs/results.md."""

from corpora import BENCHMARKS
from systems import SHARED_TASKS, SYSTEMS
from tables import markdown_table

INTRODUCTION = """\
# Results

Scores on each corpus's official test set and metric, where it has those. Every system is trained on
that corpus's training set alone, unless its row says otherwise. Settings were chosen on training
data, never on an official test set, and are the same for all corpora. The *default model* is
`IronyFeatures` with a logistic regression.
"""

CALIBRATION = """\
## Probabilities

The share of ironic texts, beside each model's mean probability on the test texts.
"""

METHOD = """\
## The systems

| System | What it is |
|---|---|
| TF-IDF | Word 1-2-grams and character 2-5-grams, then a balanced logistic regression. It reads \
the text as written but for irony tags, without context |
| Best one-rule shortcut | Of the rules that `audit` tries (URLs, mentions, hashtags, length, \
thread length, formatting), the one with the best training score |
| `make_...` | The [recipes](recipes.md) with their defaults, so without downloaded resources \
unless the row says so |
| Default model | `IronyFeatures(lang=...)`, then `LogisticRegression(class_weight="balanced")` |
| `IronyClassifier()` | The [ready classifier](classifier.md), with the corpus's metric as its \
`scoring`. The rows below it add the parameters that they name |
| With other corpora | Its `prior` is `fetch_detector("en", encoder=True)`, trained on the other \
English training sets. The time leaves out that training |

An interval, from `compare_systems`, is the middle 95% of the scores on 2,000 resamples of the test
rows. It does not cover the variation between training runs, and each system had one seed. Times are
for fitting and predicting, with empty caches, on {hardware}. They add up all cores. That
processor lacks bfloat16, so encoders ran in float32. The rows with `fine_tune=True` take hours, and
their feature columns are those of commit 9a34cb8, but for FigLang Twitter's.

## Why the default model is as it is

Members and weights were compared on training sets: the five above, 3,000 tweets of Ghosh and Veale,
and the replies of Jang and Frassinelli (2024). Four measures counted equally: the AUC and the
F-score in 3-fold cross-validation, the AUC after training on 200 texts, and the AUC of one English
corpus's model on the others. Repeated texts, and replies in one thread, shared a fold.

It has no language models per class, which would put the training texts' trigrams in the saved
model. Nor does it count a thread's turns, whose number reverses its meaning between Reddit's
splits. [Validity](validity.md) has the scores with few labels, and those of each column.

## Reproducing this page

```bash
pip install ".[neural]"
python benchmarks/accuracy/results.py                                     # everything, in hours
python benchmarks/accuracy/results.py --systems tfidf default --corpora semeval ironita
python benchmarks/accuracy/results.py --systems                           # only rewrite the page
```

The corpora and the encoders are downloaded on first use. Scores are kept in
`benchmarks/accuracy/results.json`, so a partial run replaces only its own rows. The frozen
encoders' vectors are kept, with the time that they took, in the file given by `--vectors`.
"""


def render(scores: dict) -> str:
    machines = " or ".join(sorted({result["hardware"] for result in scores.values()}))
    sections = _scores(scores), _corpora(scores), _calibration(scores)
    return "\n".join([INTRODUCTION, *sections, METHOD.format(hardware=machines)])


def _scores(scores: dict) -> str:
    rows = []
    for name, benchmark in BENCHMARKS.items():
        own = [_row(key, scores[f"{name}/{key}"]) for key in SYSTEMS if f"{name}/{key}" in scores]
        own += [
            [f"Published: {by}", f"{score:.3f}", "", ""]
            for by, score in benchmark.published.items()
        ]
        title = f"**{benchmark.title}**, {benchmark.metric}"
        rows += [["" if place else title, *row] for place, row in enumerate(own)]
    return markdown_table(["Corpus", "System", "Score", "95% interval", "CPU seconds"], rows)


def _row(system: str, result: dict) -> list[str]:
    bounds = "{:.3f}–{:.3f}".format(*result["interval"])
    return [
        SYSTEMS[system].title,
        f"{result['score']:.3f}",
        bounds,
        f"{result['cpu_seconds']:,.1f}",
    ]


def _corpora(scores: dict) -> str:
    lines = ["## The corpora\n"]
    for name, benchmark in BENCHMARKS.items():
        rule = scores.get(f"{name}/rule", {}).get("rule")
        shortcut = f" The shortcut: {rule}." if rule else ""
        lines.append(f"- **{benchmark.title}.** {benchmark.note}{shortcut}")
    return "\n".join([*lines, ""])


def _calibration(scores: dict) -> str:
    rows = []
    for name in SHARED_TASKS:
        calibrated, train, test = scores[f"{name}/classifier"]["rates"]
        shares = train, test, calibrated, scores[f"{name}/default"]["rates"][0]
        rows.append([BENCHMARKS[name].title, *(f"{share:.0%}" for share in shares)])
    header = ["Corpus", "Ironic in training", "In test", "`IronyClassifier()`", "Default model"]
    return f"{CALIBRATION}\n{markdown_table(header, rows)}"
