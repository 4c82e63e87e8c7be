"""The code in the README, the docs and the example scripts runs."""

import re
import runpy
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from registry import sample

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```python\n(.*?)^```", re.M | re.S)
PAGES = [
    p
    for p in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if BLOCK.search(p.read_text("utf-8"))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_code_blocks_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for block in BLOCK.findall(page.read_text("utf-8")):
        exec(compile(block, page.name, "exec"), namespace)
    assert any(
        getattr(value, "__module__", "").startswith("irofeat") for value in namespace.values()
    )


def test_catalogue_is_current():
    expected = runpy.run_path(ROOT / "docs/write_catalogue.py")["catalogue"]()
    assert (ROOT / "docs/catalogue.md").read_text("utf-8") == expected, "run: make docs"


def run_example(name, *arguments):
    command = [sys.executable, "-X", "utf8", ROOT / "examples" / name, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_demo_reads_a_csv(tmp_path):
    texts, labels, _ = sample()
    path = tmp_path / "tweets.csv"
    pd.DataFrame({"Tweet": [None, *texts[1:]], "Sarcastic": labels}).to_csv(path, sep=";")
    assert "--text" in run_example("demo.py", path, "--text", "body").stderr
    output = run_example("demo.py", path).stdout
    assert re.match(r"80 texts. Macro-F1 over 5 folds: 0\.\d+", output)
    assert "ngrams__" in output


def test_streaming_example():
    output = run_example("stream_with_dask.py", "--megabytes", "0.001").stdout
    assert output.startswith("Wrote 240 rows")


def test_demo_keeps_every_row_of_an_unquoted_file(tmp_path):
    read_table = runpy.run_path(ROOT / "examples/demo.py")["read_table"]
    texts, path = ['"Great" job', '"open', "fine", 'shut"'], tmp_path / "tweets.tsv"
    for kept in (texts, texts[1:]):
        rows = zip(["1", "1.0", "0", "0"], kept, strict=False)
        path.write_text("label\ttext\n" + "".join(f"{label}\t{text}\n" for label, text in rows))
        X, y = read_table(path, None, None)
        assert (X.tolist(), set(y)) == (kept, {"0", "1"})
    path.write_text("label\ttext\n1\ta\n\tb\n")
    with pytest.raises(SystemExit, match="Line 3 has no label"):
        read_table(path, None, None)
