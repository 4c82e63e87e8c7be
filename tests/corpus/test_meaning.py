"""Reading what a text means: denial, compounds, masked words and words with two senses."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from irofeat import Corpus, Language, Lexicon, LexiconSentiment
from irofeat.corpus import Kind, Pos


def score(text, code):
    sentiment = LexiconSentiment(lang=code, lexicons="pattern").set_output(transform="pandas")
    return sentiment.fit_transform([text])["pattern_score"].item()


def cases(**by_language):
    """Run a test on each text. Semicolons part the texts of a language."""
    pairs = [
        (code, " ".join(text.split()))
        for code, texts in by_language.items()
        for text in texts.split(";")
    ]
    return pytest.mark.parametrize(("code", "text"), pairs)


def marked_word(text, code):
    """Return the corpus of a text without its braces, and the place of the word within them."""
    before = Corpus([text.partition("{")[0]], code)
    return Corpus([text.replace("{", "").replace("}", "")], code), len(before.type_ids)


@cases(
    en="""{cheap} it is not; very {funny} it wasn't; {Crashes}: none; far from {clean};
    the room was far from a {bargain}; it was anything but {fun}; it was less than {helpful};
    Anything but {pleasant}; I can't say it is {good} enough;
    I don't think the soup is {good}; I do not believe that the new staff are very {friendly};
    I don't think you will be {disappointed}; I wouldn't say the plot is {original};
    I didn't find the last chapter {useful}; never had any problems with {crashes};
    without any {delay}; zero {issues}; free of {bugs}; it never {jams};
    I haven't had a single {crash}; I can't get enough {sleep}; far from *{clean}*""",
    nl="""{leuk} is het niet; echt {spannend} werd het nooit; {leuk} is het níét;
    {mooi} kan ik het niet noemen; {goedkoop} is die winkel niet; {vertraging} was er niet;
    een {aanrader} is het niet; {problemen} heb ik nooit gehad; de printer {hapert} nooit;
    hij {crasht} niet; de app {crasht} nooit meer; gelukkig {lekt} de kraan niet;
    het {verveelt} geen moment; dat {stoort} me helemaal niet; verre van {schoon};
    allesbehalve {leuk}; het is alles behalve {leuk}; weinig {origineel};
    ik denk niet dat de soep {lekker} is; ik vind niet dat het erg {mooi} is;
    zonder enige {vertraging}; nul {problemen}""",
    it="""poco {interessante}; un film poco {riuscito}; tutt'altro che {bello};
    è tutto tranne che {bello}; lungi dall'essere {perfetto}; privo di {errori}; zero {problemi};
    {bello} non è; {facile} non lo è di certo; {problemi} non ce ne sono; {ritardi}: nessuno;
    non credo che la zuppa sia {buona}; non ho mai avuto alcun {problema}""",
)
def test_a_word_is_denied(code, text):
    corpus, place = marked_word(text, code)
    assert corpus.is_negated[place]
    assert corpus.denies[corpus.negators[place]]


@cases(
    en="""it costs less than {good} ones;
    far from {home}; so far from {happy} people; less than {ten} euros; below zero {weather};
    free of {charge}; it is {cheap}, is it not; {cheap} it is, not bad;
    I can't believe the soup is so {good}; I don't think so, the soup is {good};
    I don't think about how the soup is {good}; I don't think I could be {happier};
    I can't recommend this {lovely} cafe enough; can't thank the {kind} staff enough;
    I cannot speak {highly} enough of them; couldn't have asked for a {better} day;
    not only {good} but cheap; nothing less than {brilliant}; if not the {best};
    last but not least {great} food; I have never owned a {better} phone""",
    nl="""niet alleen {mooi} maar ook lekker; hij {crasht} niet alleen, hij lekt ook;
    {leuk} dat je er niet bent; {mooi} is het, niet duur; {jammer} dat het niet werkt;
    de {storing} is niet opgelost; {storing} nog niet opgelost; ik {haat} het niet te slapen;
    hij {crasht} en start niet; hij {crasht} als je niet oplet; {gelukkig} is het niet duur;
    ik kan dit {mooie} boek niet genoeg aanbevelen; niet voor niets {populair};
    zelden zo'n {mooi} boek gelezen; ik lees het {boek} niet; ik {baal} zonder jou""",
    it="""un poco {stanco}; a dir poco {meraviglioso}; tra poco {pronto}; {bello} non è finito;
    non solo {bello} ma anche buono; non posso che {ringraziare}; non smetterò mai di {amare};
    non ringrazierò mai abbastanza {Anna}; il più bel film mai {visto}; anno zero {puntata};
    non credo, la zuppa è {buona}; i {problemi} non finiscono""",
)
def test_a_word_is_not_denied(code, text):
    corpus, place = marked_word(text, code)
    assert not corpus.is_negated[place]


@cases(
    en="far from clean; I don't think the soup is good; anything is far from perfect",
    nl="leuk is het niet; verre van mooi",
    it="poco interessante; tutt'altro che bello",
)
def test_denied_praise_is_negative(code, text):
    assert score(text, code) < 0


@cases(
    en="I can't recommend this lovely cafe enough",
    nl="niet alleen mooi maar ook lekker",
    it="non solo bello ma anche buono",
)
def test_praise_with_a_negation_that_does_not_deny_is_positive(code, text):
    assert score(text, code) > 0


def test_the_words_that_deny_have_no_polarity_of_their_own():
    assert score("far from clean", "en") == -score("clean", "en")


def test_negators_point_both_ways_within_their_own_text():
    corpus = Corpus(["het lekt", "niet leuk", "hij crasht niet"], "nl")
    assert corpus.negators.tolist() == [-1, -1, -1, 2, -1, 6, -1]


def test_a_phrase_is_not_denied_by_its_own_negation():
    corpus = Corpus(["het werkt niet", "het lekt niet"], "nl")
    assert Lexicon(["werkt niet", "lekt"]).match(corpus).negated.tolist() == [False, True]


def test_negations_of_ones_own_replace_the_other_ways_to_deny():
    corpus = Corpus(["far from clean", "nae clean"], Language("en", negations=["nae"]))
    assert corpus.is_negated.tolist() == [False, False, False, False, True]


@pytest.mark.parametrize(
    ("code", "denied", "plain"),
    [
        ("en", "not the worst meal I have had", "the worst meal I have had"),
        ("en", "not the best", "the best"),
        ("en", "not the nicest room", "the nicest room"),
        ("en", "not the most beautiful room", "the most beautiful room"),
        ("en", "not my greatest day", "my greatest day"),
        ("en", "far from the worst", "the worst"),
        ("nl", "niet het slechtste boek", "het slechtste boek"),
        ("nl", "niet de beste film", "de beste film"),
        ("nl", "niet het meest boeiende boek", "het meest boeiende boek"),
        ("it", "non è il peggiore", "è il peggiore"),
        ("it", "non è il miglior film", "è il miglior film"),
        ("it", "non è il più bello", "è il più bello"),
    ],
)
def test_a_denied_superlative_is_near_zero(code, denied, plain):
    assert score(denied, code) / score(plain, code) == pytest.approx(-0.15)


@pytest.mark.parametrize(
    ("code", "denial", "plain"),
    [
        ("en", "not", "the honest man"),
        ("en", "not", "a better day"),
        ("nl", "niet", "de juiste keuze"),
        ("it", "non", "è migliore"),
        ("it", "non", "è più bello"),
    ],
)
def test_other_denied_words_are_reversed_in_full(code, denial, plain):
    assert score(f"{denial} {plain}", code) == -score(plain, code) != 0


@pytest.mark.parametrize(
    ("code", "word", "term", "is_denied"),
    [
        ("nl", "treinvertraging", "vertraging", False),
        ("nl", "Treinvertragingen", "vertraging", False),
        ("nl", "verkeersongeluk", "ongeluk", False),
        ("nl", "computerstoring", "storing", False),
        ("nl", "wifi-storing", "storing", False),
        ("nl", "supersaaie", "saai", False),
        ("nl", "rotboek", "rot", False),
        ("nl", "storingsvrij", "storing", True),
        ("nl", "fan-tas-tisch", "fantastisch", False),
        ("en", "super-boring", "boring", False),
        ("en", "mini-disasters", "disaster", False),
        ("en", "awful-looking", "awful", False),
        ("en", "rip-off", "ripoff", False),
        ("en", "fed-up", "fed up", False),
        ("en", "hassle-free", "hassle", True),
        ("en", "non-toxic", "toxic", True),
        ("en", "not-so-great", "great", True),
        ("en", "not hassle-free", "hassle", False),
        ("it", "super-noiosa", "noioso", False),
        ("it", "anti-rumore", "rumore", True),
    ],
)
def test_a_compound_is_found_by_its_parts(code, word, term, is_denied):
    assert Lexicon([term]).match(Corpus([word], code)).negated.tolist() == [is_denied]


@pytest.mark.parametrize(
    ("code", "word", "term"),
    [
        ("nl", "vertrouwen", "trouwen"),
        ("nl", "hoofdstuk", "stuk"),
        ("nl", "rampzalig", "zalig"),
        ("nl", "dolfijn", "fijn"),
        ("nl", "procedure", "duur"),
        ("nl", "schrijfster", "ster"),
        ("nl", "onaardig", "aardig"),
        ("nl", "xyzvertraging", "vertraging"),
        ("nl", "kankeronderzoek", "kanker"),
        ("en", "great-aunt", "great"),
        ("en", "super-tired", "super"),
        ("en", "web-based", "base"),
        ("en", "carpet", "pet"),
    ],
)
def test_no_part_is_found_that_means_something_else(code, word, term):
    assert not Lexicon([term]).match(Corpus([word], code)).tokens.size


def test_a_listed_compound_goes_before_its_parts():
    lexicon = Lexicon(["boring", "super-boring", "hassle", "hassle-free"])
    matches = lexicon.match(Corpus(["super-boring", "hassle-free"]))
    assert [lexicon.terms[entry] for entry in matches.entries] == ["super-boring", "hassle-free"]
    assert not matches.negated.any()


def test_matching_by_sense_can_be_turned_off():
    corpus = Corpus(["a super-boring talk", "they worked hard"])
    matches = Lexicon(["boring", "hard"]).match(corpus, by_sense=False)
    assert matches.segments.sizes.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("code", "masked", "word"),
    [
        ("en", "sh*t", "shit"),
        ("en", "SH*T", "shit"),
        ("en", "sh!t", "shit"),
        ("en", "s***", "shit"),
        ("en", "f**king", "fucking"),
        ("en", "f*****g", "fucking"),
        ("en", "f*ck*ng", "fucking"),
        ("en", "f*k", "fuck"),
        ("en", "f#ck", "fuck"),
        ("en", "a**hole", "asshole"),
        ("en", "bullsh*t", "bullshit"),
        ("nl", "k*t", "kut"),
        ("nl", "kl*te", "klote"),
        ("it", "c***o", "cazzo"),
        ("it", "m*rda", "merda"),
    ],
)
def test_a_masked_word_is_one_token_and_found(code, masked, word):
    corpus = Corpus([f"oh {masked}!"], code)
    assert corpus.tokens() == [["oh", masked, "!"]]
    assert Lexicon([word]).match(corpus).tokens.tolist() == [1]


@cases(en="2*3; a*b; so*very*good; *sigh*ok; **so** good; ***shh***; sad!then; c#; it is a*")
def test_other_marks_mask_nothing(code, text):
    assert not Corpus([text], code).vocabulary.is_masked.any()


@cases(
    en="""the county {fair}; we went to the {fair}; they worked {hard}; she tried so {hard};
    a {kind} of soup; {pretty} dull; {right} now; I {mean} it; it looks {like} rain; as {well}""",
    nl="""ik ga {naar} huis; de stad {waar} ik woon; {erg} saai; {laat} me slapen;
    {hard} werken; {net} als gisteren""",
    it="un {bel} po'; {ben} pochi; al {fine} di capire",
)
def test_no_list_finds_a_word_in_another_sense(code, text):
    corpus, place = marked_word(text, code)
    assert not Lexicon([text.split("{")[1].split("}")[0]]).match(corpus).tokens.size
    assert place in corpus.other_senses


@cases(
    en="""a {fair} price; that is {fair}; the bed is {hard}; how {kind} of you; a {pretty} dress;
    you are {right}; he is so {mean}; I just {like} it; it went {well}""",
    nl="""een {naar} gevoel; wat {naar}; dat is {waar}; dat is {erg}; de trein is te {laat};
    het bed is {hard}""",
    it="un {bel} film; {ben} fatto",
)
def test_the_adjective_is_still_found(code, text):
    corpus, place = marked_word(text, code)
    assert Lexicon([text.split("{")[1].split("}")[0]]).match(corpus).tokens.tolist() == [place]


@cases(
    en="the county fair; they worked hard; I paid a fine; the game; it is based on a book",
    nl="ik ga naar huis; hij krijgt een straf",
    it="la porta; la fine del mese; questo tipo",
)
def test_no_polarity_comes_from_the_wrong_part_of_speech(code, text):
    assert score(text, code) == 0


def test_a_list_of_ones_own_may_mean_the_noun():
    assert Lexicon(["fine"]).match(Corpus(["I paid a fine"])).tokens.tolist() == [3]


@pytest.mark.parametrize(
    ("text", "lemma", "pos"),
    [
        ("la {porta}", "porta", Pos.NOUN),
        ("apri la {porta}", "porta", Pos.NOUN),
        ("alla {porta}", "porta", Pos.NOUN),
        ("il {sale}", "sale", Pos.NOUN),
        ("lui {porta} il pane", "portare", Pos.VERB),
        ("lo {porta} a casa", "portare", Pos.VERB),
    ],
)
def test_a_noun_does_not_get_the_lemma_of_a_verb(text, lemma, pos):
    corpus, place = marked_word(text, "it")
    assert (corpus.lemmas == lemma)[place]
    assert corpus.pos[place] == pos
    assert Lexicon(["portare"]).match(corpus).tokens.size == (lemma == "portare")


def test_symbols_that_unicode_dropped_are_emoji():
    assert Corpus(["♡★♪"]).kinds.tolist() == [Kind.EMOJI] * 3


_WORDS = """leuk is het niet hij crasht de beste meest naar treinvertraging storingsvrij verre van
    ik denk dat , * 😂 #niet""".split()


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(st.lists(st.sampled_from(_WORDS), max_size=7).map(" ".join), min_size=1, max_size=5)
)
def test_a_text_is_read_the_same_in_any_batch(texts):
    sentiment = LexiconSentiment(lang="nl", lexicons="pattern").fit(["leuk"])
    alone = [sentiment.transform([text])[0].tolist() for text in texts]
    assert sentiment.transform(texts).tolist() == alone
