"""Text as it comes out of exports and keyboards, with the right reading of each kind."""

import pytest
from pipelines import with_spacy
from registry import values

from irofeat import (
    Corpus,
    Language,
    Lexicon,
    LexiconSentiment,
    LiX,
    PlatformCounts,
    PunctuationCounts,
    StyleCounts,
    extract_features,
)
from irofeat.corpus import Pos

each_engine = pytest.mark.parametrize("engine", [Language, with_spacy], ids=["lists", "spacy"])


def score(text, lang):
    return values(LexiconSentiment(lang=lang), text)["pattern_score"]


@each_engine
@pytest.mark.parametrize(
    ("code", "text"),
    [
        *[("en", f"{no} happy") for no in ("neverrr", "NOTT", "hardly", "barely", "scarcely")],
        ("en", "it is _not_ good"),
        ("en", "it is **not** very good"),
        ("en", "it is not ***very*** good"),
        ("en", 'it is ~~not~~ a "very" good'),
        ("en", "not 👏 good 👏"),
        ("en", "not Mr. Perfect"),
        ("en", "never good"),
        ("en", "Nothing gets better"),
        ("en", "I will never be this happy again"),
        ("en", "it is never so good"),
        ("en", "I am not #happy today"),
        ("en", "oh no so sad"),
        ("nl", "het wordt nooit beter"),
        ("nl", "het is nooit zo leuk"),
        ("it", "non è mai così bello"),
        ("it", "mai #felice"),
        ("en", "not so good"),
        ("en", "couldn't be worse"),
        ("en", "#neverrrHappy"),
        *[("nl", f"{no} goed") for no in ("géén", "níet", "nóóit", "nièt", "nauwelijks")],
        ("nl", "géééén goed idee"),
        ("nl", "niet zo leuk"),
        *[
            ("it", f"{no} bello")
            for no in ("neppure", "nemmeno", "nessun", "ne'", "nonnn", "manco")
        ],
    ],
)
def test_negative(code, text, engine):
    assert score(text, engine(code)) < 0


@each_engine
@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "never been so happy"),
        ("en", "I have never felt this good"),
        ("en", "without a doubt great"),
        ("en", "no doubt great"),
        ("en", "not only good"),
        ("en", "could not be more happy"),
        *[("en", f"no sleep{gap}great start") for gap in ("\n", "\r\n\r\n", " - ", " (", " 😴 ")],
        *[
            ("en", f"no sleep{gap}great start")
            for gap in ("\\n", "<br />", "\u2028", " | ", " :( ")
        ],
        *[("en", f"no sleep{gap}great start") for gap in (" – ", "&#10;", "\n\u200b ", " #not\n")],
        ("nl", "nog nooit zo blij geweest"),
        ("nl", "zonder twijfel geweldig"),
        ("nl", "geen slaap\ngeweldig"),
        ("it", "mai stato cosi' felice"),
        ("it", "senza dubbio ottimo"),
        ("it", "non solo bello"),
        ("it", "niente sonno\nottimo inizio"),
    ],
)
def test_positive(code, text, engine):
    assert score(text, engine(code)) > 0


@pytest.mark.parametrize(
    ("code", "text", "plain"),
    [
        ("it", "sara' bello, difficolta'!", "sarà bello, difficoltà!"),
        ("it", "PERCHE' c'e' un caffe' e'vero", "PERCHÉ c'è un caffè è vero"),
        ("it", "'e' bello' e andro' nel '68 li'", "'è bello' e andrò nel '68 lì"),
        ("en", "''smart'' ``a'' \"\"b\"\"", '"smart" "a" "b"'),
        ("it", "'la verita' fa male' dice", "'la verità fa male' dice"),
        ("nl", ",,slimme'' zet", '"slimme" zet'),
        ("it", "<<bravo>>.", '"bravo".'),
        *[("en", f"great{tag}", "great") for tag in (" /sarcasm", " ^/s", " </s>", "</sarcasm>")],
        *[
            ("en", f"great {tag}", "great")
            for tag in ("\\s", "[/s]", "^(/s)", "*/s*", "_/s_", "/SARC")
        ],
        ("en", "<sarcasm>great</sarcasm>", "great"),
        ("es", "genial #Ironía", "genial"),
        ("de", "toll #Sarkasmus", "toll"),
        ("en", "what a 𝐠𝐫𝐞𝐚𝐭 𝓭𝓪𝔂 ᴡᴏᴡ ⓞⓚ ﬁne, ｗｏｗ！！", "what a great day wow ok fine, wow!!"),
        ("en", "\u2066@ann\u2069 \u202agreat\u202c d\u200bay o\u200dk\u200c", "@user great day ok"),
        ("en", r"late again\nlove it\r\n\\nok", "late again\nlove it\nok"),
        (
            "en",
            r"isn\u2019t isn&amp;#39;t isn\'t isn\xe2\x80\x99t isn<U+2019>t",
            "isn't " * 4 + "isn't",
        ),
        (
            "en",
            r"\ud83d\ude02 \U0001f602 caf\xe9 \"so\" &amp;amp; &amp;lt;3",
            '😂 😂 café "so" & <3',
        ),
        ("en", r"https:\/\/t.co\/abc <b>so</b> a_x000D_b", "<url> so a\nb"),
        ("en", "a \n\n b\r\n", "a\nb"),
        (
            "en",
            "@ann.bsky.social, @ann@mastodon.example u/some_one /u/a-b",
            "@user, @user @user @user",
        ),
        ("en", "https://t.co/abc…awful https://t.co/abc,so", "<url>...awful <url>,so"),
        ("en", "https://a.org/b...so [this](https://a.org/b_(c))so", "<url>...so [this](<url>)so"),
        ("en", "cut https:/… https://t… http:", "cut <url>... <url>... <url>"),
        ("en", "mail jo@clinic.example or call 06-55512345", "mail <email> or call <phone>"),
        ("en", "(jo.b+x@a.co.uk), to:Jo@x.com.", "(<email>), to:<email>."),
        ("en", "(555) 123-4567, 1-800-555-2019 or 555.123.4567", "<phone>, <phone> or <phone>"),
        ("nl", "+31 6 5551 2345, 020 123 4567 of 0612345678.", "<phone>, <phone> of <phone>."),
        ("it", "333 1234567 o 06 12 34 56 78 o +393331234567", "<phone> o <phone> o <phone>"),
    ],
)
def test_reads_as_the_plain_text(code, text, plain):
    assert Corpus([text], code).texts == (plain,)
    # Batches of many chunks take another road.
    assert set(Corpus([text, plain] * 40, code).texts) == {plain}


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("it", "'80 euro, che bello' il '5 stelle' e '#labuonascuola' di noi' ' la vita'"),
        ("nl", r"+10.000.000 op 01-02-24 10.30 good\terrible"),
        ("it", "un po' 'bello' e 'ti amo' l'odio"),
        ("en", r"10 km/s and/or u/s C:\new\table ¯\_(ツ)_/¯ \o/ wait,,what x™"),
        ("en", "1000 and 2024, 2019-2020, 500-1000, 1 000 000 000, 1.000.000.000, 3000000000"),
        ("en", "2024-01-15 10:30, 01-02-2024 10:30, 09.00-17.00, $2345678901, 3.14159265358"),
        ("fa", "می\u200cخواهم 🤦\u200d♀"),
    ],
)
def test_stays_as_it_is(code, text):
    assert Corpus([text], code).texts == (text,)


def test_an_apostrophe_for_an_accent_changes_no_feature():
    table = extract_features(["sara' bello, che difficolta'", "sarà bello, che difficoltà"], "it")
    assert table.iloc[0].equals(table.iloc[1])


@each_engine
@pytest.mark.parametrize(
    "word", ["vergognatevi", "odiandolo", "odiarli", "vergognati", "odiatelo", "vergognarsene"]
)
def test_an_italian_verb_is_found_behind_its_clitics(word, engine):
    verbs = Lexicon({"vergognare": -1, "odiare": -1})
    assert values(LexiconSentiment(lang=engine("it"), lexicons=verbs), word)["lexicon_score"] == -1


def test_nouns_that_end_like_a_clitic_keep_their_lemma():
    lemmas = Corpus(["portale giornali tavolo Natale cittadine"], "it").lemmas
    assert not any(lemmas.table[place].endswith("re") for place in lemmas.ids)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        *[(text, 0) for text in ("**Edit:** great plan", "*my edit:* ok", "under <3.5 stars")],
        *[(text, 0) for text in ("cut https:/…", "<3hrs <3%", "C:/ D:\\", "RT:@ann", "cost:$5")],
        *[
            (text, 1)
            for text in ("late again :@", "so cool 8-)", "B-)", "oops :$", "love :*", "<3")
        ],
    ],
)
def test_emoticons(text, count):
    assert values(StyleCounts(), text)["emoticons"] == count


@pytest.mark.parametrize(("code", "text"), [("en", "''smart''"), ("nl", ",,slimme''")])
def test_doubled_marks_make_one_quoted_span(code, text):
    counts = values(PunctuationCounts(lang=code), text)
    assert (counts["quoted_spans"], counts["commas"]) == (1, 0)


def test_a_number_sign_is_no_hashtag():
    assert values(PlatformCounts(), "my #1 fan #2024 #2day #1_fan")["hashtags"] == 2


@pytest.mark.parametrize(
    ("code", "text", "lix"),
    [
        ("en", "Mr. Fox met Dr. Hill today", 6),
        ("en", "so fun\nrain again\nlove it", 2),
        ("en", "J. K. Fox and I. We met", 3.5),
        ("en", "tea etc. and cake etc. So fun", 3.5),
        ("en", "Time for plan B. Oh joy.", 3),
        ("en", "1. tea\n2. cake", 2),
        ("nl", "Dhr. Vos eet bijv. kaas", 5),
        ("it", "Il dott. Rossi e il sig. Neri", 7),
    ],
)
def test_sentence_ends(code, text, lix):
    assert values(LiX(lang=code), text)["lix"] == lix


@each_engine
def test_a_line_starts_afresh(engine):
    together, apart = (
        Corpus(texts, engine("en"))
        for texts in (["I want the\nLove it"], ["I want the", "Love it"])
    )
    assert together.pos.tolist() == apart.pos.tolist()
    assert together.pos[3] == Pos.VERB
    assert not Lexicon({"the love": 1}).match(together).tokens.size


@pytest.mark.parametrize(
    ("code", "text", "sign"),
    [
        ("it", "non è stata una bella giornata", -1),
        ("it", "non l'ho trovato bello", -1),
        ("it", "sono quanto mai felice", 1),
        ("nl", "da's ni leuk", -1),
        ("nl", "niet zo heel erg leuk", -1),
        ("nl", "zonder meer goed", 1),
        ("en", "I don't think this is good", -1),
        ("en", "it isn''t good", -1),
        ("en", "no sleep • great start", 1),
        ("en", "no worries great job", 1),
    ],
)
def test_the_reach_of_a_negation(code, text, sign):
    assert score(text, code) * sign > 0


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("see <https://example.com/a>, <jo@clinic.example>", "see <url>, <email>"),
        ("late againpic.twitter.com/Ab12 #notpic.twitter.com/x", "late again <url> <url>"),
        ("b'it isn\\xe2\\x80\\x99t fun'", "it isn't fun"),
        ('<a href="https://example.com">so</a> <span>fun</span>', "so fun"),
        ("RT@ann: @ann@bob u/some\\_one", "RT @user: @user @user"),
        ("info/jo@clinic.example", "info/<email>"),
        ("06-12345678/06–87654321 or 333 123 45 67", "<phone>/<phone> or <phone>"),
        ("555-234-5678,555-234-5679x12 15552345678", "<phone>,<phone> <phone>"),
        ("great \\#sarcasm", "great"),
    ],
)
def test_what_exports_wrap_and_glue(text, plain):
    assert Corpus([text]).texts == (plain,)
