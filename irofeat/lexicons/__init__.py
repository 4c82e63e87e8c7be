"""Word lists with values, and finding their entries in a corpus."""

from irofeat.lexicons._builtin import (
    builtin_cues,
    builtin_liking,
    builtin_norms,
    cues_resource,
    liking_resource,
    norms_resources,
    vader_table,
    vader_valences,
)
from irofeat.lexicons._choice import (
    LexiconsLike,
    as_lexicon,
    choose_lexicons,
    choose_norms,
    default_lexicons,
    lexicon_resources,
    polar_hits,
    token_polarity,
    vad_hits,
    warn_if_unused,
)
from irofeat.lexicons._fetch import fetch_lexicon
from irofeat.lexicons._irony_lists import choose_list, list_resource, load_lexicon
from irofeat.lexicons._lexicon import Lexicon
from irofeat.lexicons._matching import Matches
from irofeat.lexicons._scales import DIMENSIONS, category_weights

__all__ = [
    "DIMENSIONS",
    "Lexicon",
    "LexiconsLike",
    "Matches",
    "as_lexicon",
    "builtin_cues",
    "builtin_liking",
    "builtin_norms",
    "category_weights",
    "choose_lexicons",
    "choose_list",
    "choose_norms",
    "cues_resource",
    "default_lexicons",
    "fetch_lexicon",
    "lexicon_resources",
    "liking_resource",
    "list_resource",
    "load_lexicon",
    "norms_resources",
    "polar_hits",
    "token_polarity",
    "vad_hits",
    "vader_table",
    "vader_valences",
    "warn_if_unused",
]
