"""Match many templates at once, without listing the sentences that they stand for.

Each word of a template is a node that knows which words may follow it, so the work of matching
follows the length of what was said and not the size of the grammar.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from voicecaller.phrases.english import ENGLISH
from voicecaller.phrases.numbers import PAUSE, is_numeral
from voicecaller.phrases.templates import Group, Words, folded, parse, spoken

Label = TypeVar("Label")
Fields = dict[str, Any]
Fillings = Iterator[tuple[int, Fields]]  # Where each ends, and what it says.
# Given a slot, the words and a position: where each filling of the slot ends, and what it says.
SlotReader = Callable[[str, Words, int], Iterable[tuple[int, Fields]]]

SKIPPED = frozenset((PAUSE, *ENGLISH.lists.hesitations, *ENGLISH.lists.asides))


@dataclass(eq=False, slots=True)
class _Node:
    template: int
    words: dict[str, list["_Node"]] = field(default_factory=dict)
    slots: dict[str, list["_Node"]] = field(default_factory=dict)
    final: bool = False


def _no_slots(slot: str, words: Words, at: int) -> Iterable[tuple[int, Fields]]:
    return ()


class Matcher(Generic[Label]):
    def __init__(self, templates: Iterable[tuple[str, Label]]) -> None:
        self._root = _Node(-1)
        self._labels: list[Label] = []
        for template, label in templates:
            for node in self._add(parse(template), [self._root]):
                node.final = node is not self._root
            self._labels.append(label)

    def matches(
        self, words: Words, start: int, read_slot: SlotReader = _no_slots
    ) -> Iterator[tuple[int, Label, Fields]]:
        """The end, label and slots of each template that fits the folded words from `start` on."""
        stack: list[tuple[list[_Node], int, Fields]] = [([self._root], start, {})]
        while stack:
            nodes, at, fields = stack.pop()
            for template in sorted({node.template for node in nodes if node.final}):
                yield at, self._labels[template], fields
            while at < len(words):
                if after := self._after(nodes, words[at]):
                    stack.append((after, at + 1, fields))
                filled = [] if words[at] == PAUSE else _filled(nodes, words, at, read_slot)
                stack += [(after, end, fields | more) for after, end, more in filled]
                if filled or words[at] not in SKIPPED:
                    break
                at += 1

    def longest(self, words: Words, start: int, read_slot: SlotReader = _no_slots) -> int:
        """Where the longest match ends; `start` if there is none."""
        return max((end for end, _, _ in self.matches(words, start, read_slot)), default=start)

    def fits(self, words: Words, read_slot: SlotReader = _no_slots) -> bool:
        """Whether some template is all of the words."""
        return bool(words) and self.longest(words, 0, read_slot) == len(words)

    @staticmethod
    def _after(nodes: list[_Node], word: str) -> list[_Node]:
        for part in spoken((word,)) if is_numeral(word) else (word,):
            nodes = list(dict.fromkeys(each for n in nodes for each in n.words.get(part, ())))
        return nodes

    def _add(self, piece: str | Group, before: list[_Node]) -> list[_Node]:
        """Put the piece after these nodes, and give those that it may end on."""
        if isinstance(piece, str):
            for word in folded((piece,)):
                node = _Node(len(self._labels))
                for last in before:
                    edges = last.slots if word[0] in "{#" else last.words
                    edges.setdefault(word, []).append(node)
                before = [node]
            return before
        ends = before * piece.optional
        for choice in piece.choices:
            current = before
            for part in choice:
                current = self._add(part, current)
            ends += current
        return list(dict.fromkeys(ends))


def _filled(
    nodes: list[_Node], words: Words, at: int, read_slot: SlotReader
) -> list[tuple[list[_Node], int, Fields]]:
    """The nodes, position and fields after each slot that can be filled from here."""
    return [
        ([each for node in nodes for each in node.slots.get(slot, ())], end, fields)
        for slot in dict.fromkeys(slot for node in nodes for slot in node.slots)
        for end, fields in read_slot(slot, words, at)
    ]


def any_of(*templates: str) -> Matcher[None]:
    return Matcher((template, None) for template in templates)
