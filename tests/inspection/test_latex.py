import re

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from registry import sample
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union

import irofeat
from irofeat.inspection._display._latex import _IN_T1, _escape

TEXTS, LABELS, _ = sample()
HOSTILE = r"[x] 50% & $5 #a_b \input{secret} sooo 🙃"


def test_a_table_by_hand():
    table = pd.DataFrame({"a_b": ["[x]", "é<"], "F1": [-0.12345, None], "p_value": [1e-5, 0.5]})
    assert irofeat.to_latex(table, caption="5%", label="tab:a").splitlines() == [
        r"\begin{table}",
        r"\centering\small\setlength{\tabcolsep}{4pt}",
        r"\caption{5\%}",
        r"\label{tab:a}",
        r"\begin{tabular}{lrr}",
        r"\toprule",
        r"a\_b & F1 & p\_value \\",
        r"\midrule",
        r"{}[x] & $-$0.123 & $<$0.001 \\",
        r"é\textless{} & -- & 0.500 \\",
        r"\bottomrule",
        r"\end{tabular}",
        r"\end{table}",
    ]


def test_what_pdflatex_cannot_set():
    assert _escape("a\n🙃\x00") == "a [upside-down face]"
    assert _escape('so "great"') == "so “great''"
    assert _escape("да") == r"\ifdefined\Umathcode да\else[U+0434 U+0430]\fi{}"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(st.characters() | st.sampled_from("\\{}$&#^_%~\n")))
def test_no_text_becomes_a_command(text):
    text = re.sub(f"[{_IN_T1}]", "", text)
    ours = r"\\[&%$#_{}]|\\text\w+\{\}|\$-\$|-\{\}|\\ifdefined\\Umathcode |\\else|\\fi\{\}"
    assert not re.search(r"[\\{}$&#^_%~\n]", re.sub(ours, "", _escape(text)))


def reports():
    union = make_union(irofeat.NgramFeatures(), irofeat.FloodingCounter())
    model = make_pipeline(union, LogisticRegression()).fit(TEXTS, LABELS)
    groups = {"feature_groups": {HOSTILE: "*word:*"}, "cv": 2}
    named = [HOSTILE * label + "." for label in LABELS]
    return {
        "ablate": lambda: irofeat.ablate(model, TEXTS, LABELS, **groups),
        "importance": lambda: irofeat.feature_importance(model, TEXTS, LABELS, **groups),
        "classes": lambda: irofeat.compare_classes(model, TEXTS, named),
        "systems": lambda: irofeat.compare_systems(
            {HOSTILE: model, 2: model}, (TEXTS, LABELS), cv=2
        ),
        "audit": lambda: irofeat.audit(
            [t + " " * y for t, y in zip(TEXTS, LABELS, strict=True)], named
        ),
        "explain": lambda: irofeat.explain(model, HOSTILE, method="words"),
        "highlight": lambda: irofeat.highlight(irofeat.evidence(model, [HOSTILE]), [HOSTILE]),
    }


@pytest.mark.parametrize(
    "name", "ablate importance classes systems audit explain highlight".split()
)
def test_every_report_gives_a_whole_table(name):
    begin, _, *rows, _, end = reports()[name]().to_latex().splitlines()
    n_columns = len(re.sub(r"\{[^{}]*\}", "", begin.removeprefix(r"\begin{tabular}{")[:-1]))
    assert (rows.pop(1), end) == (r"\midrule", r"\end{tabular}")
    assert {len(re.split(r"(?<!\\)&", row)) for row in rows} == {n_columns}
    assert r"\input" not in "".join(rows)
    assert re.search(r"\\%|textbackslash", "".join(rows))


def body(table, **options):
    lines = irofeat.to_latex(table, **options).splitlines()
    return [line.removesuffix(r" \\") for line in lines if line.endswith(r" \\")]


def test_no_figure_is_lost_in_rounding_and_counts_stay_whole():
    table = pd.DataFrame({"x": [1e-5, -2.5e-4, 2018.0, 0.0], "n": [3, None, -4, 0], "F1": 1.0})
    assert body(table)[1:] == [
        r"$1.0\times10^{-5}$ & 3 & 1.000",
        r"$-2.5\times10^{-4}$ & -- & 1.000",
        "2018 & $-$4 & 1.000",
        "0.000 & 0 & 1.000",
    ]


def test_the_index_and_every_level_of_a_header_are_kept():
    table = pd.DataFrame({("F1", "mean"): [0.5], ("n_", ""): [2]})
    assert body(table.set_axis(["a%"])) == [r" & F1 / mean & n\_", r"a\% & 0.500 & 2"]
    assert body(table.rename_axis(0)) == [r"0 & F1 / mean & n\_", "0 & 0.500 & 2"]
    both = pd.MultiIndex.from_tuples([("nl", 2018)], names=["lang", None])
    assert body(table.set_axis(both)) == [r"lang &  & F1 / mean & n\_", "nl & 2018 & 0.500 & 2"]


def test_an_empty_table_and_an_odd_label():
    assert body(pd.DataFrame(columns=["a", "b"])) == ["a & b"]
    written = irofeat.to_latex(pd.DataFrame(), label="tab:a_b%")
    assert r"\begin{tabular}{l}" in written
    assert r"\label{tab:a_b-}" in written
