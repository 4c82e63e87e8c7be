"""How English is cut into tokens, tagged and negated."""

from irofeat.languages._grammar import Compounding, Grammar, TagRule
from irofeat.languages._tags import Tense

_CLITIC = r"(?:t|s|m|d|ll|re|ve)(?![\w'-])"
_PRESENT_NEGATIVES = "don't doesn't isn't aren't ain't can't haven't hasn't mustn't needn't"
_PAST_NEGATIVES = "didn't wasn't weren't hadn't couldn't"
_NEGATIVES = f"{_PRESENT_NEGATIVES} {_PAST_NEGATIVES} won't shan't wouldn't shouldn't"
_NEGATIVE_AUXILIARIES = f"""{_NEGATIVES} {_NEGATIVES.replace("'", "")} cannot"""
_WITH_BE = """i'm im you're we're they're he's she's it's that's thats there's what's who's here's
    i've ive you've we've they've"""
_WITH_WILL = "i'll you'll he'll she'll it'll we'll they'll that'll"
# Verbs in their own right to Pattern's table, but far more often past forms.
_PASTS = {"saw": "see", "found": "find", "fell": "fall", "felt": "feel"}

_CANNOT = "couldn't|couldnt|can't|cant|cannot"
_BE = "is|are|was|were|be|been|am"
_THINK = "think|believe|feel|reckon|suppose|say"
_SUBJECT = "!EDGE|CCONJ|SCONJ|AUX|NOT|about|of|what|which|who|it's|that's"
_DETERMINER = "DET|DET_PRON|POSSESSIVE"
_NOUN = "NOUN|NOUN_VERB"
_SUBJECT_IS = "it's|its|that's|thats|he's|she's|they're|you're|i'm|we're|there's"
_DEGREE = "very|so|too|really|that|all|particularly|especially|exactly|quite|any"
# What cannot be done enough is praise: "can't recommend it enough".
_COMMEND = "recommend|praise|thank|speak|rate|stress|emphasize|emphasise|express|tell|love"

_EVENT = "county|state|book|trade|job|career|science|craft|art|street|fun|village|school|world's"
_STRIVE = """work|works|worked|working|try|tries|tried|trying|study|studied|studying|train|trained\
|think|thought|laugh|laughed|laughing|play|played|fight|fought|push|pushed"""
_SEEM = "look|looks|looked|looking|seem|seems|seemed|sound|sounds|sounded|feel|feels|felt|smells"

_PLURALS = [("'s", ""), ("s", ""), ("ies", "y"), ("es", ""), ("ves", "f"), ("ves", "fe")]
_ENDINGS = {
    "PLURAL": _PLURALS,
    "NOUN": _PLURALS[:1],
    # The longest first, since the tag lexicon has "happi".
    "GRADED": [("ier", "y"), ("er", "e"), ("er", ""), ("iest", "y"), ("est", "e"), ("est", "")],
    "VERB": [("s", ""), ("ed", "e"), ("ed", ""), ("ing", ""), ("ing", "e"), ("in", "")],
}


def _respell(stem: str, old: str, new: str) -> list[str]:
    return [stem, stem[:-1]] if stem[-1] == stem[-2] and not new else [stem + new]


GRAMMAR = Grammar(
    split_contraction=rf"(?<=\w)(?: ?' {_CLITIC}| '(?-i:{_CLITIC})| n't\b)",
    word_tags=frozenset(["not"]),
    negations=frozenset(
        f"""not no never none nothing nobody nowhere neither nor without hardly barely scarcely
        rarely seldom noone no-one nvr nothin doesn isn didn wasn weren couldn wouldn shouldn
        mightn't daren't oughtn't
        {_NEGATIVE_AUXILIARIES}""".split()
    ),
    negation_idioms=(
        "never been|felt|seen|had|looked|heard|laughed ? so|this|such|more|better|happier|prouder",
        "never been|felt|seen|had|looked|heard|read|owned|used|tasted|met ? ? better|worse",
        "not only|just|merely|least|surprisingly",
        "not to mention",
        f"{_CANNOT}|never ADV? {_COMMEND} * enough",
        f"can|could not ADV? {_COMMEND} * enough",
        f"{_CANNOT}|not say enough",
        f"[{_CANNOT}|never get enough] of|EDGE",
        f"{_CANNOT} ? ? more|better|happier|prouder|worse",
        f"{_CANNOT}|not ask|asked|wish|hope for ? more|better",
        f"{_CANNOT}|not have asked|wished|hoped for ? more|better",
        "NOT think|believe * ever|could|can * so|such|more|better|happier|prouder|worse",
        "NOT tell|describe|express you? how",
        "could|can not ? ? more|better|happier|prouder|worse",
        f"{_CANNOT} help|stop|believe|wait|beat",
        "nothing better|worse|beats",
        "nothing is|feels better|worse",
        "nothing short|less of|than",
        "none other than",
        "like no other",
        "second to none",
        "if not the most|best|worst|greatest|finest",
        "whether ? ? or not",
        "why not",
        "oh|hell|aw|god no",
    ),
    denials=(
        "!so|how|too|as|this|that|very|not [far from] ADJ|PAST|being",
        "EDGE|CCONJ [far from] a|an|the ADJ",
        f"{_BE}|{_SUBJECT_IS} still? [far from] GERUND|ADV|a|an|the",
        f"{_BE}|{_SUBJECT_IS} ADV? [anything|everything but] ADJ|PAST|GERUND|ADV|a|an|fun",
        "!NUM|no|nothing|not|much|far|for|in|cost|costs|weigh|weighs|pay|paid|spend|spent"
        " [less than] ADJ|PAST",
        "EDGE [anything but] ADJ EDGE",
        "!ground|to|from|below|of|at|a|the [zero] NOUN|NOUN_VERB|ADJ",
        "!for|a|the|feel [free of|from] !charge|EDGE",
        "[devoid of]",
    ),
    denied_phrases=(
        # The negation of "I don't think the soup is good" belongs to "good".
        f"NOT ADV? {_THINK} {_SUBJECT}* {_BE}|{_SUBJECT_IS} [{_DEGREE}|a|an|the* ADJ|PAST]",
        f"NOT ADV? find|consider|call {_DETERMINER} ADJ? {_NOUN}+ [{_DEGREE}* ADJ]",
        # "Cheap it is not", and "Problems: none".
        f"EDGE [{_DEGREE}|a|an? ADJ NOUN?] SUBJECT|DET_PRON {_BE} ADV? NOT EDGE",
        f"EDGE [{_DEGREE}|a|an? ADJ NOUN?] it|this|he|she isn't|wasn't|ain't EDGE",
        "EDGE [ADJ? NOUN|NOUN_VERB+] : none|never EDGE",
    ),
    superlative_endings=("st",),
    superlative_adverbs=frozenset(["most"]),
    negation_absorbers=frozenset("doubt question wonder fail fails matter worries".split()),
    light_words=frozenset("a an any very so too really think believe had ever once single".split()),
    compounding=Compounding(
        weak_heads=frozenset(
            """based old down right kind game well long high low top light sound fly round
            side end hand handed made minded sighted mean fair fine hard fit filled free
            live life class stop care play drop cut pay value action half wise conscious
            absorbed much more new rank elect full loud dead centered owned owning directed
            lived blooded hearted party""".split()
        ),
        participle_endings=("ed", "ing", "made", "written", "done", "built", "run", "ass"),
        weak_modifiers=frozenset(
            """half full high low long short hard cold hot light dark black white old new
            fast top right left straight first self hand heart free good best much little
            wide glad""".split()
        ),
        degree_prefixes=frozenset("super mega ultra pretty".split()),
        denying_prefixes=frozenset("non anti un zero".split()),
        denying_heads=frozenset("free proof less resistant".split()),
    ),
    swear_words=tuple(
        """fuck shit ass bitch damn crap cunt dick hell piss cock twat fucking fucked fucker fuckin
        fucks fuckers shitty shits bullshit asshole assholes arse arsehole bitches bastard damned
        dammit pissed sucks slut whore prick wanker dickhead motherfucker""".split()
    ),
    other_senses=(
        f"{_EVENT} [fair|fairs]",
        f"a|the|this [fair] EDGE|ADP|{_BE}",
        f"{_STRIVE} so|very|really|too|as|that|extra? [hard|harder|hardest]",
        "[hard] work|worker|workers|working|earned|drive|drives|disk|copy|rock|cover",
        "[kind|kinds] of !you|him|her|them",
        "!a|the|such [pretty] ADJ|ADV|PAST|fun|darn|damn",
        "a|the [pretty] good|bad|decent|nice|big|solid|cool|great",
        "[right] now|away|here|there|after|before|back|into|out|off|next|wing|side|hand|click",
        "far|alt|human|civil|POSSESSIVE [right|rights] EDGE|TO|ADP|CCONJ",
        "[rights]",
        "SUBJECT|MODAL|NOT|that|this|which|would ADV? [mean]",
        "[means]",
        "as [well]",
        "EDGE|oh [well] EDGE|SUBJECT|i'm|it's|that's",
        f"{_SEEM}|{_BE}|{_SUBJECT_IS}|something|anything|things|more|much [like] !to",
    ),
    lookalike_nouns=(
        "[game|games|gamed|base|based|bases|subject|subjects|fly|flies|others|lyrics]",
        "[owned|owns|sounds|sounded|lights|fines|fined|rounds]",
        f"{_DETERMINER}|ADJ|{_NOUN} [sound] EDGE|ADP|CCONJ|TO|quality|{_BE}",
        f"{_DETERMINER}|red|green|low|bright [light] EDGE|ADP|TO|{_BE}",
        f"!is|was a|the|NUM|parking|speeding|hefty|big|huge [fine] EDGE|ADP|CCONJ|{_BE}",
        "a|the|POSSESSIVE [present|novel|patient|safe|minute] EDGE|ADP|CCONJ|AUX",
    ),
    verblike_nouns=("a|POSSESSIVE [saw|rose|shot|thought|bit|wound]",),
    abbreviations=frozenset(
        "mr mrs ms dr prof st mt gov sen lt sgt capt col pres vs approx dept ft".split()
    ),
    final_abbreviations=frozenset(
        "etc jr sr inc ltd co corp ave blvd vol jan feb aug sept oct nov dec".split()
    ),
    one_letter_words=frozenset(["i", "u"]),
    contrastives=frozenset("but however yet though although except instead whereas".split()),
    function_words={
        "SUBJECT": "i we they he she you u it who",
        "PRON": f"""me us them him mine yours ours theirs myself yourself himself herself itself
            ourselves themselves what whom which someone anyone everyone somebody anybody
            everybody nobody something anything everything nothing none y'all ya {_WITH_BE}""",
        "PRON_MODAL": f"{_WITH_WILL} i'd you'd he'd she'd we'd they'd let's",
        "POSSESSIVE": "my your ur his her its our their whose",
        "DET": "the a an every each another no any some all both",
        "DET_PRON": "this that these those",
        "AUX": """am is are was were be been being isn't aren't wasn't weren't ain't haven't
            hasn't hadn't isnt arent wasnt werent aint havent hasnt""",
        "VERB_AUX": "have has had do does did",
        "MODAL": """can could will would shall should may might must can't cannot couldn't won't
            wouldn't shouldn't mustn't shan't don't doesn't didn't cant wont dont doesnt didnt
            couldnt wouldnt shouldnt""",
        "TO": "to",
        "PART": "not",
        "CCONJ": "and or but nor",
        "SCONJ": "because if when while although though unless whether since how why where cuz",
        "ADP_VERB": "like",
        "ADP": "up out off",
        "ADV": "so just never there here back",
        "VERB": "gonna wanna gotta",
        "INTJ": "oh ah wow yay yeah yes yep nope hey hi lol lmao haha hahaha omg ugh please ok",
    },
    perfect_auxiliaries=frozenset(
        "have has had haven't hasn't hadn't havent hasnt i've ive you've we've they've".split()
    ),
    persons=(
        """i me my mine myself we us our ours ourselves i'm im i've ive i'll i'd we're we've
        we'll we'd let's""",
        "you u your ur yours yourself yourselves y'all ya you're you've you'll you'd",
        """he him his himself she her hers herself it its itself they them their theirs
        themselves he's she's it's they're they've he'll she'll it'll they'll he'd she'd they'd""",
    ),
    tenses={
        Tense.PRESENT: f"""{_WITH_BE} {_PRESENT_NEGATIVES} {_PRESENT_NEGATIVES.replace("'", "")}
            can cannot may must""",
        Tense.PAST: f"""{_PAST_NEGATIVES} {_PAST_NEGATIVES.replace("'", "")} could
            {" ".join(_PASTS)}""",
        Tense.FUTURE: f"will shall won't wont shan't gonna {_WITH_WILL}",
        Tense.NONE: "be would should might",
    },
    lemmas={
        **_PASTS,
        "children": "child",
        "men": "man",
        "women": "woman",
        "feet": "foot",
        "teeth": "tooth",
        "mice": "mouse",
        "better": "good",
        "best": "good",
        "worse": "bad",
        "worst": "bad",
        "news": "news",
    },
    lexicon_tags={
        "NNP": "PROPN",
        "NNS": "PLURAL",
        "NN": "NOUN",
        "JJR": "GRADED",
        "JJS": "GRADED",
        "JJ": "ADJ",
        "VBD": "INFLECTED",
        "VBN": "INFLECTED",
        "VB": "VERB",
        "MD": "MODAL",
        "RB": "ADV",
        "WRB": "ADV",
        "RP": "ADP",
        "IN": "ADP",
        "PRP": "PRON",
        "WP": "PRON",
        "DT": "DET",
        "WDT": "DET",
        "PDT": "DET",
        "CC": "CCONJ",
        "CD": "NUM",
        "UH": "INTJ",
    },
    verb_columns={
        0: (Tense.PRESENT, 0),
        1: (Tense.PRESENT, 1),
        2: (Tense.PRESENT, 0),
        3: (Tense.PRESENT, 3),
        5: (Tense.NONE, 0),
        6: (Tense.PAST, 0),
        10: (Tense.PAST, 0),
        11: (Tense.PAST, 0),
    },
    verb_tags={"VBD": (Tense.PAST, 0), "VBN": (Tense.PAST, 0), "VBP": (Tense.PRESENT, 0)},
    verb_endings={"ed": (Tense.PAST, 0), "s": (Tense.PRESENT, 3)},
    endings=_ENDINGS,
    respell=_respell,
    rules=(
        TagRule("NOUN_VERB ADP_VERB", "VERB", after="SUBJECT"),
        TagRule("NOUN_VERB", "VERB", after="EDGE PUNCT ADV", before="DET POSSESSIVE PRON SUBJECT"),
        TagRule("NOUN_VERB", "VERB", after="EDGE PUNCT ADV", before="GERUND DET_PRON SCONJ"),
        TagRule("NOUN_VERB", "VERB", after="ADV", before="TO AUX"),
        TagRule("NOUN_VERB", "INFINITIVE", after="TO PART", before="DET POSSESSIVE PRON SUBJECT"),
        TagRule("NOUN_VERB ADP_VERB VERB VERB_AUX", "INFINITIVE", after="MODAL PRON_MODAL"),
        TagRule("VERB VERB_AUX", "INFINITIVE", after="TO"),
        TagRule("VERB GERUND", "NOUN", after="DET POSSESSIVE"),
        TagRule("VERB", "NOUN", after="ADJ ADP"),
        TagRule("ADJ", "NOUN", after="DET POSSESSIVE", before="EDGE ADP AUX"),
        TagRule("VERB_AUX", "AUX", before="PAST SUBJECT PART AUX"),
        TagRule("PAST", "ADJ", after="DET POSSESSIVE"),
        TagRule("DET_PRON", "DET", before="NOUN NOUN_VERB ADJ PROPN NUM"),
        TagRule("TO", "PART", before="VERB VERB_AUX AUX"),
    ),
)
