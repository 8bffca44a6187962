"""The syntax that DOT and dagitty share.

    statements = { name "=" value | end { mark end } attributes | ";" }
    end        = name | "{" statements "}"
    attributes = { "[" { name "=" value [ "," | ";" ] } "]" }

It is read in one pass by recursive descent, which is many times faster than a generated parser.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection
from functools import cached_property
from typing import ClassVar

from upton.core.errors import InputError, LimitError
from upton.core.formats.arrows import CIRCLE, NO_CIRCLES, QUOTED, unexpected
from upton.core.formats.text import error_at

MAX_NESTING = 100
MAX_EDGES = 5_000_000

SKIP = r"\s*+(?:(?:(?:#|//)[^\n]*+|/\*[\s\S]*?\*/)\s*+)*+"
HEADER = (
    rf"(?i){SKIP}(?P<strict>strict\b{SKIP})?(?P<kind>digraph|graph|dag|pdag|mag|pag)\b"
    rf"{SKIP}(?:-?[\w.]++|{QUOTED})?{SKIP}(?=\{{)"
)
Attributes = dict[str, str]
Nodes = Collection[str]
Members = dict[str, None]


def token_pattern(string: str, others: str) -> re.Pattern[str]:
    """Matches at every place. What is left open takes all the rest, and the end gives ""."""
    strings = rf"{string}(?:\s*+\+\s*+{string})*+"
    return re.compile(rf'{SKIP}({others}|{strings}|(?:"|/\*)[\s\S]*|\S|\Z)')


class BraceReader(ABC):
    """A dialect gives its tokens, and hears of each node and edge."""

    TOKEN: ClassVar[re.Pattern[str]]
    MARKS: frozenset[str]

    def __init__(self, text: str, start: int) -> None:
        self.text, self.start = text, start
        self.tokens: list[str] = self.TOKEN.findall(text, start)
        self.at = self.edge_count = 0
        self.open_groups: list[Members] = []
        # The name that a token stands for, once that is known.
        self.names: dict[str, str] = {}

    @abstractmethod
    def decode(self, token: str) -> str | None:
        """The name or value that the token spells, if it spells one."""

    @abstractmethod
    def end(self) -> Nodes:
        """Read one end of an edge, and return its nodes."""

    @abstractmethod
    def annotate(self, nodes: Nodes, attributes: Attributes, at: int) -> None:
        """Take the attributes of a statement without edges, which starts at the token `at`."""

    @abstractmethod
    def join(self, tail: str, mark: str, head: str, attributes: Attributes) -> None:
        """Take an edge."""

    def attribute(self) -> tuple[str, str]:
        key = self.name()
        self.expect("=")
        return key, self.value()

    def value(self) -> str:
        return self.name()

    def statements(self, closing: str, members: Members) -> Members:
        """Read up to and including the token `closing`, and add the nodes met to `members`."""
        if len(self.open_groups) >= MAX_NESTING:
            raise LimitError(f"Braces are nested deeper than the limit of {MAX_NESTING}.")
        self.open_groups.append(members)
        tokens = self.tokens
        while (token := tokens[self.at]) != closing:
            if token == ";":
                self.at += 1
                continue
            if not token:
                self.expect(closing)
            start = self.at
            if tokens[start + 1] == "=":
                self.attribute()
                continue
            ends, marks = [self.end()], []
            while (token := tokens[self.at]) in self.MARKS:
                self.at += 1
                marks.append(token)
                ends.append(self.end())
            attributes = self.attributes() if token == "[" else {}
            if marks:
                self.chain(ends, marks, attributes)
            elif attributes:
                self.annotate(ends[0], attributes, start)
        self.at += 1
        return self.open_groups.pop()

    def chain(self, ends: list[Nodes], marks: list[str], attributes: Attributes) -> None:
        for i, mark in enumerate(marks):
            tails, heads = ends[i], ends[i + 1]
            # With groups, a short text could ask for billions of edges.
            self.edge_count += len(tails) * len(heads)
            if self.edge_count > MAX_EDGES:
                raise LimitError(f"The graph has more than the limit of {MAX_EDGES:,} edges.")
            for tail in tails:
                for head in heads:
                    self.join(tail, mark, head, attributes)

    def group(self, members: Members) -> Members:
        self.expect("{")
        return self.statements("}", members)

    def node(self) -> str:
        node = self.name()
        for members in self.open_groups:
            members[node] = None
        return node

    def attributes(self) -> Attributes:
        pairs = []
        while self.take("["):
            while not self.take("]"):
                pairs.append(self.attribute())
                if self.tokens[self.at] in (",", ";"):
                    self.at += 1
        return dict(pairs)

    def name(self) -> str:
        token = self.tokens[self.at]
        name = self.names.get(token)
        if name is None:
            if (name := self.decode(token)) is None:
                raise self.surprise("a name")
            self.names[token] = name
        self.at += 1
        return name

    def take(self, token: str) -> bool:
        found = self.tokens[self.at] == token
        self.at += found
        return found

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise self.surprise(repr(token) if token else "nothing after the graph")

    @cached_property
    def offsets(self) -> list[int]:
        return [match.start(1) for match in self.TOKEN.finditer(self.text, self.start)]

    def error(self, at: int, message: str) -> InputError:
        return error_at(self.text, min(self.offsets[at], len(self.text.rstrip())), message)

    def surprise(self, expected: str) -> InputError:
        token, offset = self.tokens[self.at], self.offsets[self.at]
        circle = re.compile(CIRCLE).search(self.text, max(offset - 2, 0))
        if circle and circle.start() <= offset:
            return error_at(self.text, circle.start(), NO_CIRCLES)
        if token.startswith(('"', "/*")) and self.decode(token) is None:
            return self.error(self.at, "This quote or comment is never closed.")
        if len(token) == 1 and not token.isalnum() and token not in "{}[]=;,":
            return self.error(self.at, unexpected(token))
        found = repr(token[:40]) if token else "the end of the text"
        return self.error(self.at, f"Expected {expected}, not {found}.")


def unquoted(token: str, string: re.Pattern[str]) -> str | None:
    """What stands in the quotes of `"a" + "b"`, or None if a quote is left open."""
    if string.fullmatch(token):
        return token[1:-1]
    if string.sub("", token).replace("+", "").strip():
        return None
    return "".join(part[1:-1] for part in string.findall(token))
