import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal
from pipelines import PIPELINES, with_spacy
from registry import nonzero, sample
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline, make_union

from irofeat import Corpus, Language, NgramFeatures, PosCounts, SentimentClash, clear_caches
from irofeat.arrays import tree_depths
from irofeat.corpus import Pos, Tense, _spacy_engine, _spacy_input, load_dictionary
from irofeat.corpus._spacy_rules import apply_rules, is_plain

LAYERS = ("morphology", "lemmas", "entities", "parse")
every_language = pytest.mark.parametrize("code", PIPELINES)


def rows(corpus):
    """Return, for each text, everything that is known about each of its tokens."""
    lemmas, relations, entities = corpus.lemmas, corpus.relations, corpus.entities
    columns = {
        "pos": [Pos.NAMES[tag] for tag in corpus.pos],
        "tense": corpus.tense,
        "person": corpus.person,
        "lemma": [lemmas.table[i] for i in lemmas.ids],
        "entity": [["", *entities.names][i] for i in entities.types],
        "starts": entities.starts,
        "head": corpus.heads - corpus.segments.spread(corpus.segments.offsets[:-1]),
        "relation": [relations.table[i] for i in relations.ids],
    }
    tokens = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    return [[next(tokens) for _ in range(size)] for size in corpus.segments.sizes]


def by_token(text, code, column):
    corpus = Corpus([text], with_spacy(code))
    return dict(zip(corpus.tokens()[0], (row[column] for row in rows(corpus)[0]), strict=True))


@pytest.fixture
def passes(monkeypatch):
    """Record the texts and the components of every run of the pipeline."""
    runs, analyse = [], _spacy_engine.run_pipeline

    def recording(corpus, pipeline, layers):
        runs.append((corpus.texts, pipeline.components(layers)))
        return analyse(corpus, pipeline, layers)

    clear_caches()
    monkeypatch.setattr(_spacy_engine, "run_pipeline", recording)
    return runs


@every_language
def test_layers_are_those_of_spacy_itself(code):
    language = with_spacy(code)
    import spacy

    nlp, corpus = spacy.load(language.spacy), Corpus(sample(code)[0], language)
    n_compared = 0
    for text, tokens, ours in zip(corpus.texts, corpus.tokens(), rows(corpus), strict=True):
        plain = Corpus([text], code)
        is_plain_text = (plain.is_word | plain.among(set(".,?!"))).all()
        doc = nlp(text)
        if not is_plain_text or plain.vocabulary.is_flooded.any() or tokens != list(map(str, doc)):
            continue
        n_compared += 1
        for token, row, is_word in zip(
            doc, ours, plain.vocabulary.n_letters[plain.type_ids], strict=True
        ):
            assert (row["head"], row["relation"]) == (token.head.i, token.dep_)
            # Verbs with clitics get their lemma from the word lists.
            if (
                is_word
                and token.is_alpha
                and not load_dictionary(code).without_clitics(token.lower_)
            ):
                assert (row["pos"], row["lemma"]) == (token.pos_, token.lemma_.lower().split()[0])
    assert n_compared >= 20


def test_array_rules_match_the_attribute_ruler():
    nlp = _spacy_engine.pipeline_of(with_spacy("en")).nlp
    ruler = nlp.get_pipe("attribute_ruler")
    texts = [*sample()[0], "There is no way, I ain't gonna", "y'all let's go there", "is it"]
    ours, theirs = (
        list(nlp.pipe(texts, disable=["attribute_ruler", "lemmatizer", "ner"])) for _ in "ab"
    )
    assert is_plain(ruler)
    apply_rules(ruler, ours)
    columns = ["POS", "MORPH", "LEMMA", "TAG", "DEP", "HEAD"]
    for actual, expected in zip(ours, map(ruler, theirs), strict=True):
        assert_array_equal(actual.to_array(columns), expected.to_array(columns))


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("en", "I'll go and she will see", {"I'll": "FUTURE", "go": "NONE", "will": "FUTURE"}),
        (
            "en",
            "He has eaten, but wants to sleep",
            {"has": "NONE", "eaten": "PAST", "wants": "PRESENT", "sleep": "NONE"},
        ),
        ("en", "I'm reading his will", {"I'm": "PRESENT", "reading": "NONE", "will": "NONE"}),
        ("nl", "Ik zal komen", {"zal": "FUTURE", "komen": "NONE"}),
        ("nl", "Hij heeft gewerkt en slaapt", {"gewerkt": "PAST", "slaapt": "PRESENT"}),
        ("it", "Domani andremo a mangiare", {"andremo": "FUTURE", "mangiare": "NONE"}),
        ("it", "Ho mangiato mentre lui era qui", {"mangiato": "PAST", "era": "PAST"}),
    ],
)
def test_tenses(code, text, expected):
    tenses = by_token(text, code, "tense")
    assert {word: tenses[word] for word in expected} == {
        word: getattr(Tense, name) for word, name in expected.items()
    }


def test_persons():
    persons = by_token("Io parlo del tuo cane per dirlo", "it", "person")
    assert list(persons.values()) == [1, 1, 0, 2, 0, 0, 0]


def test_clitics_and_tweet_tokens():
    text = "@bob I can't 🙄 stand John's dog sooo much #fail http://a.co"
    tags = "X PRON AUX SYM VERB PROPN NOUN ADV ADV X X".split()
    assert list(by_token(text, "en", "pos").values()) == tags
    lemmas = by_token(text, "en", "lemma")
    assert [lemmas[word] for word in ("can't", "John's", "sooo", "#fail")] == [
        "can",
        "john",
        "so",
        "#fail",
    ]
    heads = by_token(text, "en", "head")
    assert [heads[word] for word in ("@user", "I", "🙄", "stand", "John's")] == [0, 4, 3, 4, 6]


@every_language
def test_rows_depend_on_neither_batch_nor_order_of_layers(code):
    language, texts = with_spacy(code), [*sample(code)[0][:20], "", "😂", "@bob"]
    clear_caches()
    together = Corpus(texts, language)
    together.annotate(*LAYERS)
    expected = rows(together)
    for order in (LAYERS, LAYERS[::-1]):
        clear_caches()
        backwards = Corpus(texts[::-1], language)
        for layer in order:
            backwards.annotate(layer)
        assert rows(backwards)[::-1] == expected
    clear_caches()
    assert [rows(Corpus([text], language))[0] for text in texts[-8:]] == expected[-8:]
    assert rows(Corpus([], language)) == []


PIECES = [*"!.,'#@ 😂\u200d\u0301\x00İ1-", "can't", " I'm ", " dog ", "gonna", "y'all'd've", "#Tag"]


@settings(max_examples=25)
@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), max_size=3))
def test_any_text_gives_a_forest_inside_itself(texts):
    corpus = Corpus(texts, with_spacy("en"))
    corpus.annotate(*LAYERS)
    assert len(corpus.pos) == len(corpus.lemmas.ids) == len(corpus.type_ids)
    assert_array_equal(corpus.segments.owner[corpus.heads], corpus.segments.owner)
    tops = corpus.heads
    for _ in range(10):
        tops = tops[tops]
    assert_array_equal(corpus.heads[tops], tops)


def test_tree_depths():
    assert tree_depths(np.array([1, 2, 3, 3, 3, 5])).tolist() == [3, 2, 1, 0, 1, 0]


def test_long_texts_are_cut_into_passages():
    language = with_spacy("en")
    nlp = _spacy_engine.pipeline_of(language).nlp
    corpus = Corpus(["We saw the dog . " * 90, "dog " * 900, "a" * 5000], language)
    given = _spacy_input.PipelineInput(corpus, nlp)
    assert given.passages.sizes.tolist() == [200, 200, 50, 400, 400, 100, 1]
    assert corpus.heads[445:450].tolist() == [446, 446, 448, 446, 446]


def test_each_text_is_parsed_once_across_transformers_and_folds(passes):
    language, (texts, labels, _) = with_spacy("en"), sample()
    union = make_union(PosCounts(lang=language), SentimentClash(lang=language))
    model = make_pipeline(union, LogisticRegression())
    cross_val_score(model, texts * 2, np.tile(labels, 2), cv=5, error_score="raise")
    parsed = [text for batch, _ in passes for text in batch]
    assert sorted(parsed) == sorted(set(Corpus(texts).texts))


def test_only_the_needed_components_run(passes):
    corpus = Corpus(["Jan woont in Gent"], with_spacy("nl"))
    corpus.annotate("entities")
    corpus.annotate("morphology")
    corpus.annotate("lemmas")
    assert [set(components) for _, components in passes] == [
        {"ner"},
        {"tok2vec", "morphologizer", "tagger", "lemmatizer", "attribute_ruler"},
    ]


def test_a_full_cache_changes_nothing(monkeypatch):
    language, texts = with_spacy("en"), sample()[0][:20]
    expected = rows(Corpus(texts, language))
    clear_caches()
    monkeypatch.setattr(_spacy_engine._RECORDS, "max_bytes", 5000)
    assert rows(Corpus(texts, language)) == expected
    assert 0 < _spacy_engine._RECORDS.n_bytes <= 5000


def test_the_pipeline_forgets_the_words_it_meets():
    language = with_spacy("en")
    Corpus(["I met quorzle today"], language).annotate(*LAYERS)
    assert "quorzle" not in _spacy_engine.pipeline_of(language).nlp.vocab.strings


def test_processes_and_threads_give_the_serial_result(monkeypatch):
    language, texts = with_spacy("en"), sample()[0][:24]
    expected = rows(Corpus(texts, language))
    monkeypatch.setattr(_spacy_engine, "_TASK_CHARACTERS", 500)
    clear_caches()
    corpus = Corpus(texts, language)
    corpus.annotate(*LAYERS, n_jobs=2)
    assert rows(corpus) == expected
    clear_caches()
    with ThreadPoolExecutor(3) as pool:
        parts = list(pool.map(lambda i: rows(Corpus(texts[i::3], language)), range(3)))
    assert parts == [expected[i::3] for i in range(3)]


def test_the_default_engine_has_no_entities_or_parse():
    corpus = Corpus(["oh great"])
    corpus.annotate("morphology", "lemmas")
    for name in ("entities", "heads", "relations"):
        with pytest.raises(ValueError, match=r"Language\('en', spacy="):
            getattr(corpus, name)
    with pytest.raises(ValueError, match=r"'morphology'.*got 'pos'"):
        corpus.annotate("pos")


def test_a_missing_pipeline_names_the_command():
    pytest.importorskip("spacy", reason="needs the 'spacy' extra")
    with pytest.raises(OSError, match="python -m spacy download en_core_web_xl"):
        PosCounts(lang=Language("en", spacy="en_core_web_xl")).fit(["oh great"])


def test_a_pipeline_for_another_language_is_refused():
    with pytest.raises(ValueError, match="is for 'en', not lang='nl'"):
        PosCounts(lang=Language("nl", spacy=with_spacy("en").spacy)).fit(["wat leuk"])


def test_a_pipeline_in_a_folder_with_rules_of_its_own(tmp_path):
    spacy = pytest.importorskip("spacy", reason="needs the 'spacy' extra")
    nlp = spacy.load(with_spacy("en").spacy, exclude=["ner"])
    nlp.get_pipe("attribute_ruler").add([[{"SHAPE": "XXX"}]], {"POS": "INTJ"})
    nlp.to_disk(tmp_path)
    language = Language("en", spacy=tmp_path)
    counts = PosCounts(lang=language, stats=["count"])
    assert nonzero(counts, "The DOG") == {"DET_count": 1, "INTJ_count": 1}
    assert counts.resources_[f"spaCy pipeline {tmp_path}"] == f"core_web_sm-{nlp.meta['version']}"
    with pytest.raises(ValueError, match="no component that gives the entities"):
        Corpus(["oh"], language).annotate("entities")


def test_a_saved_model_knows_its_pipeline():
    language = with_spacy("en")
    fitted = NgramFeatures(lang=language, min_df=1).fit(["dogs bark"])
    name = "spaCy pipeline en_core_web_sm"
    assert fitted.resources_[name] == _spacy_engine.pipeline_of(language).nlp.meta["version"]
    fitted.resources_[name] = "0.1"
    with pytest.warns(UserWarning, match=r"en_core_web_sm 0\.1"):
        pickle.loads(pickle.dumps(fitted))


def test_pos_counts_counts_entities_and_not_their_tokens():
    language, text = with_spacy("en"), "Barack Obama flew from New York to Paris"
    counts = PosCounts(lang=language, tags=["VERB"], stats=["count"])
    assert nonzero(counts, text) == {
        "VERB_count": 1,
        "entity_GPE_count": 2,
        "entity_PERSON_count": 1,
    }
    assert counts.mark(Corpus([text], language))["entity_GPE_count"].nonzero()[0].tolist() == [
        4,
        5,
        7,
    ]
    assert nonzero(counts.set_params(entities=False), text) == {"VERB_count": 1}
