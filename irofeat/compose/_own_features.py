"""Any transformer or union of the user's, scaled as ``IronyFeatures`` scales its members."""

from collections.abc import Iterator
from typing import Any

from sklearn.pipeline import FeatureUnion

from irofeat.compose._extra import adopt
from irofeat.compose._groups import Member
from irofeat.compose._scaled_union import ScaledUnion
from irofeat.corpus import Conversation, Language, as_language


class OwnFeatures(ScaledUnion):
    """Each member of a ``FeatureUnion`` is a group, and ``IronyFeatures`` keeps its own."""

    sparse_output = True

    def __init__(self, transformer: Any, *, lang: str | Language) -> None:
        self.transformer = transformer
        self.lang = lang

    def choose_members(self, conversation: Conversation) -> list[Member]:
        name = type(self.transformer).__name__.lower()
        return list(_members(name, self.transformer, conversation))

    def _why_empty(self) -> str:
        return "Use more texts or other features."


def _members(name: str, transformer: Any, conversation: Conversation) -> Iterator[Member]:
    if isinstance(transformer, FeatureUnion):
        yield from _members_of_union(transformer, conversation)
        return
    own = adopt(transformer, conversation.language, "features")
    if isinstance(own, ScaledUnion):
        yield from own.choose_members(Conversation.of(conversation, as_language(own.lang)))
    else:
        yield Member(name, own, weight=1)


def _members_of_union(union: FeatureUnion, conversation: Conversation) -> Iterator[Member]:
    weights = union.transformer_weights or {}
    parts = {
        name: list(_members(name, part, conversation))
        for name, part in union.transformer_list
        if not (isinstance(part, str) and part == "drop")
    }
    groups = [group for members in parts.values() for group in {m.group for m in members}]
    for name, members in parts.items():
        for member in members:
            is_ambiguous = groups.count(member.group) > 1 and member.group != name
            group = f"{name}_{member.group}" if is_ambiguous else member.group
            yield member._replace(group=group).weighted(weights.get(name, 1))
