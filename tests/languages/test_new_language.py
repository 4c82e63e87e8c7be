"""A language is one folder: adding one touches no other file, and no other language's models."""

import pickle
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from registry import sample
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import irofeat
from irofeat import IronyFeatures, extract_features
from irofeat.compose._groups import GROUPS
from irofeat.corpus._versions import resource_version
from irofeat.languages import PROFILES
from irofeat.languages._registry import add_language

TEXTS = ["Mi amas ta pluvo", "Beeela pluvoj!", "Mi amas ta suno", "Tu nak amis pluvo"] * 3
LABELS = [1, 1, 0, 0] * 3


@pytest.fixture
def folder(tmp_path):
    copy = shutil.copytree(Path(__file__).with_name("zz"), tmp_path / "zz")
    add_language(copy)
    resource_version.cache_clear()
    yield copy
    del PROFILES["zz"]
    resource_version.cache_clear()


def test_irony_features_runs_on_it(folder):
    model = make_pipeline(IronyFeatures(lang="zz", groups=GROUPS), LogisticRegression())
    assert model.fit(TEXTS, LABELS).predict(TEXTS).tolist() == LABELS
    assert "sentiment__polarity_score" in model[0].get_feature_names_out()


def test_its_rules_and_lists_are_used(folder):
    table = extract_features(["Beeela pluvoj #zirko", "Tu nak amis pluvo"], lang="zz")
    assert table["sentiment__polarity_score"].tolist() == pytest.approx([0.8, -0.9])
    assert table["sentiment__valence"].tolist() == [2, 2]
    assert table["sentiment__hassle"].tolist() == [0.5, 0.25]
    assert table["platform__hashtags"].tolist() == [0, 0]
    assert table["syntax__past_verbs"].tolist() == table["syntax__second_person"].tolist() == [0, 1]


@pytest.mark.parametrize(
    "transformer",
    [irofeat.WordNetFeatures(), irofeat.NgramFeatures(unit="stem"), irofeat.EmotionScores()],
)
def test_what_it_lacks_is_refused(folder, transformer):
    with pytest.raises(ValueError, match="lang='zz'"):
        transformer.set_params(lang="zz").fit(TEXTS)


def test_a_changed_list_warns_models_of_that_language_alone(folder):
    english = pickle.dumps(IronyFeatures().fit(sample()[0]))
    invented = pickle.dumps(IronyFeatures(lang="zz").fit(TEXTS))
    with (folder / "norms.tsv").open("a") as file:
        file.write("nubo\t4\t3\t4\n")
    PROFILES["zz"] = replace(PROFILES["zz"], grammar=replace(PROFILES["zz"].grammar, elision="l'"))
    resource_version.cache_clear()
    pickle.loads(english)
    with pytest.warns(UserWarning, match="was fitted with") as caught:
        pickle.loads(invented)
    assert {str(w.message).split()[5] for w in caught} == {"zz/norms.tsv", "zz/grammar"}


def test_no_feature_names_a_language():
    package = Path(irofeat.__file__).parent
    naming = set()
    for path in package.rglob("*.py"):
        code = re.sub(
            r'(?s)""".*?"""|lang: [\w |]+ = "en"|"lang", "en"', "", path.read_text("utf-8")
        )
        if re.search(r'"(nl|it)"|(==|\(|\[) ?"en"', code) and "languages" not in path.parts:
            naming.add(path.name)
    # VADER is English, and published resources are listed by the codes of their publishers.
    resources = {"_multipico.py", "_fetch.py", "_wordnet.py", "_detector.py"}
    # These two know the default, for saved models and for systems that name no language.
    assert naming == {"_vader.py", "_migrations.py", "_systems.py", *resources}
