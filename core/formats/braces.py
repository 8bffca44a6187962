"""The grammar that DOT and dagitty share: statements in braces, with attributes in brackets."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken

from upton.core.errors import InputError, LimitError
from upton.core.formats.arrows import CIRCLE, NO_CIRCLES, unexpected
from upton.core.formats.text import error_at

MAX_NESTING = 100
MAX_EDGES = 5_000_000

# Each dialect adds `start`, `_end`, `group`, `attribute`, `_value` and the terminals.
SHARED = r"""
_statements: (chain | option | ";")*
chain: _end (EDGE _end)* attributes
option: _id "=" _value
attributes: ("[" (attribute (";" | ",")?)* "]")*
_id: NAME | string
string: STRING ("+" STRING)*
%ignore /(?:\s|(?:#|\/\/)[^\n]*|\/\*[\s\S]*?\*\/)++/
"""
EXPECTED = {"NAME": "a name", "RBRACE": "'}'", "RSQB": "']'", "LBRACE": "'{'", "EQUAL": "'='"}


class Chain(NamedTuple):
    """A statement: one end, or several joined by edge marks. An end is a name or a group."""

    ends: list[Any]
    marks: list[Token]
    attributes: dict[str, Token]


class Group(NamedTuple):
    name: Token | None
    statements: list[Chain]


class Builder(Transformer[Token, Any]):
    """Makes chains and groups. A dialect says how to `unescape` what stands between quotes."""

    def unescape(self, text: str) -> str:
        raise NotImplementedError

    def string(self, parts: list[Token]) -> Token:
        return parts[0].update(value="".join(self.unescape(part[1:-1]) for part in parts))

    def attribute(self, parts: list[Token]) -> tuple[str, Token]:
        return parts[0].value, parts[-1]

    def attributes(self, pairs: list[tuple[str, Token]]) -> dict[str, Token]:
        return dict(pairs)

    def option(self, _: list[Token]) -> None:
        return None

    def chain(self, parts: list[Any]) -> Chain:
        return Chain(parts[:-1:2], parts[1:-1:2], parts[-1])

    def group(self, parts: list[Any]) -> Group:
        name = parts[0] if parts and isinstance(parts[0], Token) else None
        return Group(name, [part for part in parts if isinstance(part, Chain)])

    def start(self, parts: list[Any]) -> list[Any]:
        return parts


@cache
def _parser(dialect: str, builder: type[Builder]) -> Lark:
    return Lark(dialect + SHARED, parser="lalr", transformer=builder())


def parse(text: str, dialect: str, builder: type[Builder]) -> Any:
    try:
        return _parser(dialect, builder).parse(text)
    except UnexpectedCharacters as error:
        raise _bad_character(text, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        token, offset = error.token, error.token.start_pos or 0
        if token.type == "CIRCLE":
            raise _bad_character(text, offset + len(token) - 3) from None
        expected = " or ".join(words for name, words in EXPECTED.items() if name in error.expected)
        found = repr(token.value[:40])
        if token.type == "$END":
            found, offset = "end of text", len(text.rstrip())
        advice = f" Expected {expected}." if expected else ""
        raise error_at(text, offset, f"Unexpected {found}.{advice}") from None


def _bad_character(text: str, offset: int) -> InputError:
    circle = re.compile(CIRCLE).search(text, max(offset - 2, 0))
    if circle and circle.start() <= offset:
        return error_at(text, circle.start(), NO_CIRCLES)
    if text[offset] == '"':
        return error_at(text, offset, "This quote is never closed.")
    return error_at(text, offset, unexpected(text[offset]))


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise LimitError(f"Braces are nested deeper than the limit of {MAX_NESTING}.")


class Expander:
    """Spells out `{a b} -> {c d}`, within a limit: a short text could ask for billions of edges."""

    count = 0

    def edges(self, ends: list[list[str]], marks: list[Token]) -> Iterator[tuple[str, Token, str]]:
        for tails, mark, heads in zip(ends, marks, ends[1:], strict=False):
            self.count += len(tails) * len(heads)
            if self.count > MAX_EDGES:
                raise LimitError(f"The graph has more than the limit of {MAX_EDGES:,} edges.")
            yield from product(tails, (mark,), heads)
