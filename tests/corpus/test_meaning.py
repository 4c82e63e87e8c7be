"""Reading what a text means: denial, compounds, masked words and words with two senses."""

import pytest

from irofeat import Corpus, Language, Lexicon, LexiconSentiment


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
    en="""far from {home}; so far from {happy} people; less than {ten} euros; below zero {weather};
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
