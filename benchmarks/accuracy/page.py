"""The text of docs/results.md."""

from corpora import BENCHMARKS, Benchmark
from systems import SYSTEMS
from tables import markdown_table

INTRODUCTION = """\
# Results

Scores on each corpus's official test set and metric, where it has those. Every system is trained on
that corpus's training set alone, unless its row says otherwise. Settings were chosen on training
data, never on a test set, and are the same for all corpora.
"""

METHOD = """\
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
| `IronyClassifier()` | The [ready classifier](classifier.md), with the corpus's metric as its \
`scoring`. The rows below it add the parameters that they name |
| With other corpora | Its `prior` is `fetch_detector("en", encoder=True)`, trained on the other \
English training sets. The time leaves out that training |

An interval, from `compare_systems`, is the middle 95% of the scores on 2,000 resamples of the test
rows. It does not cover the variation between training runs, and each system had one seed. Times are
for fitting and predicting, with empty caches, on {hardware}. They add up all cores, so an
encoder on two takes about half as long. That processor lacks bfloat16, so encoders ran in float32.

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
python benchmarks/accuracy/results.py                                     # everything, in hours
python benchmarks/accuracy/results.py --systems tfidf default --corpora semeval ironita
python benchmarks/accuracy/results.py --systems                           # only rewrite the page
```

The corpora and the encoders are downloaded on first use. Scores are kept in
`benchmarks/accuracy/results.json`, so a partial run replaces only its own rows. The frozen
encoders' vectors are kept, with the time that they took, in the file given by `--vectors`.
"""


def render(scores: dict) -> str:
    sections = [_section(name, benchmark, scores) for name, benchmark in BENCHMARKS.items()]
    machines = " or ".join(sorted({result["hardware"] for result in scores.values()}))
    return "\n".join([INTRODUCTION, _summary(scores), *sections, METHOD.format(hardware=machines)])


def _summary(scores: dict) -> str:
    systems = ["tfidf", "default", "classifier", "encoder"]
    rows = [
        [
            benchmark.title,
            benchmark.metric,
            *(f"{scores[name + '/' + system]['score']:.3f}" for system in systems),
            f"{max(benchmark.published.values()):.3f}",
        ]
        for name, benchmark in BENCHMARKS.items()
        if benchmark.published and f"{name}/encoder" in scores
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
    if "rates" in results.get("classifier", {}):
        (plain, *_), (calibrated, train, test) = (
            results[k]["rates"] for k in ("default", "classifier")
        )
        notes.append(
            f"Of the training texts {train:.0%} are ironic, and of the test texts {test:.0%}. The "
            f"mean probability on the test texts is {calibrated:.0%} by `IronyClassifier()`, and "
            f"{plain:.0%} by the default model.\n"
        )
    table = markdown_table(["System", benchmark.metric, "95% interval", "Time"], rows)
    return "\n".join([f"## {benchmark.title}\n", f"{benchmark.note}\n", table, *notes])


def _row(system: str, result: dict) -> list[str]:
    bounds = "{:.3f} to {:.3f}".format(*result["interval"])
    time = f"{result['cpu_seconds']:,.1f} CPU s"
    return [SYSTEMS[system].title, f"{result['score']:.3f}", bounds, time]
