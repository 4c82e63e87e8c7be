"""Scoring several systems on the same rows, and testing their differences."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any, NamedTuple

import pandas as pd
from sklearn.frozen import FrozenEstimator

from irofeat.classifier import Answers
from irofeat.inputs import as_frame, read_context, take_rows
from irofeat.inspection._evaluate._labelled import Labelled
from irofeat.inspection._evaluate._metrics import Metric
from irofeat.inspection._evaluate._system_comparison import KEYS, SystemComparison
from irofeat.inspection._evaluate._trial import Trial
from irofeat.inspection._evaluate._uncertainty import N_RESAMPLES, holm
from irofeat.utils import check_choice, progress

# With this many swaps for each comparison, a corrected p-value can still get below 0.01.
_SWAPS_PER_COMPARISON = 100


class _Outcome(NamedTuple):
    """A trial, the names of its sets, and each system's answers in each fold."""

    names: dict[str, str]
    trial: Trial
    answers: dict[str, list[Answers]]


def compare_systems(
    systems: Mapping[str, Any],
    train: Any,
    test: Any = None,
    scoring: Any = "f1_macro",
    *,
    pos_label: Any = None,
    baseline: str | None = None,
    cv: Any = 5,
    random_state: Any = 0,
) -> SystemComparison:
    """Score several classifiers on the same texts, and test which differences are more than chance.

    On a test set, an interval is the middle 95% of 2,000 resamples of its texts, and the trained
    systems are taken as given. In cross-validation, it is the corrected t interval of Nadeau and
    Bengio (2003). A p-value is the larger of two: that of a t test on those resamples or folds, and
    the share of random swaps of two systems' answers that give as large a difference (Noreen
    1989). All p-values of one call are then corrected together (Holm 1979).

    No system sees irony tags, unless it has a ``Language`` with ``irony_tags=()``. Test texts that
    a prior or a frozen irofeat classifier was trained on are left out for all systems, as the
    report says. If they are more than a tenth, the comparison is refused.

    Parameters
    ----------
    systems : dict
        Maps names to classifiers. Copies of them are fitted; to score one that is fitted already,
        wrap it in ``sklearn.frozen.FrozenEstimator``. One that starts with scikit-learn's
        vectorizers gets the texts alone, with an empty one for a missing one.
    train : (X, y), or dict of those
        The training set, or several by name. A third item, ``groups``, names the rows that share a
        fold and are resampled together. Copies of a text always do.
    test : (X, y), or dict of those, optional
        Each system is trained on each training set and scored on each test set. Without one, it is
        cross-validated on its training set, and scored on the whole of any other.
    scoring : str, callable, list of str or dict, default="f1_macro"
        One or more scikit-learn scorers. Accuracy, precision, recall, F1 and ``"roc_auc"`` are
        quick; another takes some seconds for each system and each comparison.
    pos_label : label, optional
        The ironic one of two classes, which scorers such as ``"f1"`` are about. By default the
        systems' own ``pos_label``. Labels of 0 and 1 need none.
    baseline : str, optional
        Compare the others with this system only, which needs less correction. By default all pairs
        are compared.
    cv : int or splitter, default=5
        As in :func:`ablate`.
    random_state : int, default=0
        Seeds the folds, the resamples and the swaps.

    Returns
    -------
    SystemComparison

    Examples
    --------
    >>> from sklearn.dummy import DummyClassifier
    >>> from irofeat import IronyClassifier, compare_systems
    >>> from irofeat.datasets import load_sample
    >>> sample = load_sample()
    >>> train, test = ((part["text"], part["label"]) for part in (sample[:160], sample[160:]))
    >>> systems = {"majority": DummyClassifier(), "irofeat": IronyClassifier()}
    >>> result = compare_systems(systems, train, test)
    >>> result.pairs.query("p_value < 0.05")[["system", "against"]]
        system   against
    0  irofeat  majority
    """
    _check_systems(systems)
    reference = next(iter(systems)) if baseline is None else baseline
    check_choice("baseline", reference, list(systems))
    pairs = list(combinations(dict.fromkeys([reference, *systems]), 2))
    pairs = [pair for pair in pairs if baseline is None or pair[0] == baseline]
    trains = _read_sets("train", train)
    tests = trains if test is None else _read_sets("test", test)
    if test is None and any(isinstance(system, FrozenEstimator) for system in systems.values()):
        raise ValueError(
            "A frozen system cannot be cross-validated. Pass a test set that it has not seen."
        )
    settings = {"scoring": scoring, "pos_label": pos_label, "cv": cv, "random_state": random_state}
    outcomes = [
        _Outcome(
            {"train": train_name, "test": test_name},
            Trial(systems.values(), trains[train_name], tests[test_name], **settings),
            {},
        )
        for train_name in trains
        for test_name in tests
    ]
    for train_name in trains:
        _run(systems, [outcome for outcome in outcomes if outcome.names["train"] == train_name])

    cells = [(outcome, metric) for outcome in outcomes for metric in outcome.trial.metrics]
    n_swaps = max(N_RESAMPLES, _SWAPS_PER_COMPARISON * len(cells) * len(pairs))
    measured = [_measure(*cell, pairs, n_swaps) for cell in progress(cells, "Comparing")]
    scores, gaps = (pd.concat(parts, ignore_index=True) for parts in zip(*measured, strict=True))
    gaps["p_value"] = holm(gaps["p_uncorrected"].to_numpy(float))
    against = gaps[gaps["against"] == reference][[*KEYS, "system", "difference", "p_value"]]
    return SystemComparison(
        table=scores.merge(against, "left", [*KEYS, "system"]),
        pairs=gaps,
        errors=pd.concat(map(_errors, outcomes), ignore_index=True),
        baseline=reference,
        held_out=_describe_held_out(outcomes),
    )


def _check_systems(systems: Any) -> None:
    if not isinstance(systems, Mapping) or not systems:
        raise TypeError(
            "systems must map names to classifiers, as in {'TF-IDF': make_tfidf_baseline(), "
            f"'irofeat': IronyClassifier()}}; got {systems!r:.60}."
        )
    for name, system in systems.items():
        if isinstance(system, type) or not hasattr(system, "predict"):
            raise TypeError(
                f"systems[{name!r}] must be a classifier, such as make_pipeline(IronyFeatures(), "
                f"LogisticRegression()); got {system!r:.60}."
            )


def _read_sets(parameter: str, sets: Any) -> dict[str, Labelled]:
    read = {}
    for name, given in (sets if isinstance(sets, Mapping) and sets else {parameter: sets}).items():
        if not isinstance(given, tuple | list) or len(given) not in (2, 3):
            raise TypeError(
                f"{parameter} must be a pair such as (df['text'], df['label']), or a dict of such "
                f"pairs by name; got a {type(given).__name__}."
            )
        try:
            read[name] = Labelled(*given, is_test=parameter == "test")
        except (TypeError, ValueError) as error:
            error.add_note(f"This is about the {parameter} set {name!r}.")
            raise
    return read


def _run(systems: Mapping[str, Any], outcomes: list[_Outcome]) -> None:
    """Fill in the answers of trials that share a training set."""
    for name in progress(list(systems), "Training"):
        try:
            _add_answers(name, systems[name], outcomes)
        except Exception as error:
            train_name = outcomes[0].names["train"]
            error.add_note(f"This is about the system {name!r}, trained on {train_name!r}.")
            raise


def _add_answers(name: str, system: Any, outcomes: list[_Outcome]) -> None:
    # One fit on all rows serves every test set.
    on_all_rows = None
    for _, trial, answers in outcomes:
        if trial.test is trial.train:
            answers[name] = trial.answers(system)
        else:
            on_all_rows = on_all_rows or list(trial.fitted_in_folds(system))
            answers[name] = trial.answers(system, on_all_rows)
        # So that a metric which this system cannot serve stops the run now, and names it.
        for metric in trial.metrics:
            metric.score(metric.as_scored(answers[name][0]))


def _describe_held_out(outcomes: list[_Outcome]) -> str:
    if len(outcomes) == 1:
        return str(outcomes[0].trial.held_out)
    notes = {names["test"]: trial.held_out.note for names, trial, _ in outcomes}
    return "by training and test set" + "".join(f", {n}{note}" for n, note in notes.items() if note)


def _measure(
    outcome: _Outcome, metric: Metric, pairs: list[tuple[str, str]], n_swaps: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return each system's score, and each pair's difference."""
    names, trial, answers = outcome
    held_out = trial.held_out
    keys = {**names, "metric": metric.name}
    draws = pd.DataFrame({name: held_out.draws(metric, own) for name, own in answers.items()})
    scores = held_out.interval(draws).rename(columns={"mean": "score"}).reset_index(names="system")
    scores[["low", "high"]] = scores[["low", "high"]].clip(*metric.range)

    first = [name for name, _ in pairs]
    second = [name for _, name in pairs]
    differences = pd.DataFrame(draws[second].to_numpy() - draws[first].to_numpy())
    gaps = held_out.interval(differences).rename(columns={"mean": "difference"})
    gaps["p_uncorrected"] = [
        held_out.p_value(metric, answers[one], answers[other], differences[place], n_swaps)
        for place, (one, other) in enumerate(pairs)
    ]
    return (
        pd.DataFrame({**keys, **scores}),
        pd.DataFrame({**keys, "system": second, "against": first, **gaps}),
    )


def _errors(outcome: _Outcome) -> pd.DataFrame:
    names, trial, answers = outcome
    rows = trial.held_out.rows
    test = trial.test
    table = pd.DataFrame({**names, "row": rows, "text": take_rows(test.texts, rows)})
    if any(test.texts) and (contexts := read_context(as_frame(test.X))) is not None:
        table["context"] = take_rows(contexts, rows)
    predicted = {name: Answers.join(own).outputs["predict"] for name, own in answers.items()}
    table["label"] = test.y[rows]
    table["n_wrong"] = sum(labels != test.y[rows] for labels in predicted.values())
    for name, labels in predicted.items():
        table[f"{name} (system)" if name in table else name] = labels
    wrong = table[table["n_wrong"] > 0].drop_duplicates("row")
    return wrong.sort_values(["n_wrong", "row"], ascending=[False, True])
