"""The normalising rules that look across spaces, each with the cue that a text needs it."""

import re

from irofeat.corpus._cleaning import INNER_BREAK
from irofeat.corpus._dictionary import load_dictionary
from irofeat.corpus._language import Language
from irofeat.corpus._placeholders import PHONE_CUE, replace_phones
from irofeat.languages import grammar_of

_SPLIT_RUN = re.compile(r"([!?.]) (?:(?<!\. )(?=[!?](?!\S))|(?<=\. )(?=\.(?!\S)))")
_HTML_BREAK = re.compile(r"<br ?/?>|</?p>", re.I)
_HTML_STYLE = re.compile(
    r"</?(?:b|i|em|strong|a|span)>|<(?:a|span) \w+=(?:[^<>]|<url>){1,500}>", re.I
)
_PRINTED_BYTES = re.compile(r"""b(['"])(.*)\1""", re.S)
_SEVEN_DIGITS = re.compile(r"[0-9](?:\D{0,3}[0-9]){6}")
# With its opening tag, </s> is no irony tag. Nor is the /s of "50 Mbit /s".
_STRUCK_THROUGH = re.compile(r"<s>([^<]*)</s>", re.I)
_AFTER_NO_UNIT = r"(?<![kmg]bit )(?<![\d ][kmg]b )(?<![\d ]km )"


class TextRules:
    """Split contractions and runs, irony tags, phone numbers, and the language's own rewriting.

    ``cue`` matches in a chunk, between line breaks, whose text may need one of them.
    """

    def __init__(self, language: Language) -> None:
        self.code = language.code
        self.grammar = grammar = grammar_of(language.code)
        hashtags, closers = (
            "|".join(tag[1:] for tag in language.removed_tags if tag[0] == sign) or "(?!)"
            for sign in "#/"
        )
        self.contraction = re.compile(grammar.split_contraction, re.I)
        closer = rf"[/\\](?:{closers})"
        self.tag = re.compile(
            rf"( ?)(?:\\?#({hashtags})\b|<(?:{closers})>"
            # In brackets or emphasis, raised as on Reddit, or bare.
            rf"|\^{{0,9}}(?:[(\[{{<]|(?<!\w)[*_~]{{1,3}}){closer}[)\]}}>*_~]{{1,3}}"
            rf"|(?:\^{{1,9}}|(?<![\w/]){_AFTER_NO_UNIT}){closer}(?![\w/']))",
            re.I,
        )
        # Most hashtags fail at their first letter, which is quicker than trying each tag.
        initials = "".join({tag[1] for tag in language.removed_tags}) or "#"
        self.tag_cue = re.compile(
            rf"#(?i:(?=[{initials}])(?:{hashtags}))\b|/(?i:{closers})(?![^\W_])|\\(?i:{closers})\b|<(?i:{closers})>"
        )
        cues = [
            rf" |{INNER_BREAK}|'(?:(?=\n)|(?<=\n')|(?<=\n[nN]'))",
            r"!(?<=\n!)\n|\?(?<=\n\?)\n|\.(?<=\n\.)\n|<(?i:br\b|/?(?:p|b|i|em|strong|a|span)[>\n]|s>)",
            r"""'(?<=\nb')|"(?<=\nb")""",
            self.tag_cue.pattern,
            PHONE_CUE,
            grammar.rewrite_cue,
        ]
        self.cue = re.compile("|".join(filter(None, cues)))

    def apply(self, text: str) -> str:
        if printed := _PRINTED_BYTES.fullmatch(text):
            text = printed[2]
        if "<" in text:
            text = _HTML_STYLE.sub("", _HTML_BREAK.sub("\n", text))
            text = _STRUCK_THROUGH.sub(r"\1", text)
        text = text.replace(INNER_BREAK, "\n")
        if "  " in text:
            text = re.sub("  +", " ", text)
        # The expressions are slow to search with, so each waits for a sign that it can match.
        if " '" in text or "' " in text or " n'" in text.lower():
            text = self.contraction.sub(lambda match: match[0].replace(" ", ""), text)
        if self.tag_cue.search(text):
            text = self.tag.sub(self._remove_tag, text)
        if _SEVEN_DIGITS.search(text):
            text = replace_phones(text)
        if ". ." in text or " !" in text or " ?" in text:
            text = _SPLIT_RUN.sub(r"\1", text)
        return self.grammar.rewrite(text, self._is_word) if self.grammar.rewrite else text

    def without_tags(self, text: str) -> str:
        """Remove the irony tags from a text as it was written, and change nothing else."""
        if not self.tag_cue.search(text):
            return text
        untagged = self.tag.sub(self._remove_tag, text)
        return text if untagged == text else untagged.strip()

    def find_tags(self, text: str) -> list[tuple[int, int]]:
        """Return the start and end of each irony tag in a text."""
        matches = self.tag.finditer(text)
        return [(match.end(1), match.end()) for match in matches if not self._is_plain_word(match)]

    def _is_word(self, form: str) -> bool:
        return load_dictionary(self.code).knows(form)

    def _is_plain_word(self, match: re.Match[str]) -> bool:
        """Tell whether a tag is a word of its sentence, as in "I am #not going"."""
        after = match.string[match.end() : match.end() + 2]
        is_followed = after[:1] == " " and (after[1:].isalnum() or after[1:] in ("'", '"'))
        return is_followed and (match[2] or "").lower() in self.grammar.word_tags

    def _remove_tag(self, match: re.Match[str]) -> str:
        space, tag = match.groups("")
        if self._is_plain_word(match):
            return f" {tag}"
        # Leave no trace, not even a space before a full stop.
        return "" if match.string[match.end() : match.end() + 1] in " .,!?;" else space
