"""Arrow text: `a -> b; b -- c; d <-> e; f`."""

import json
import re
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from upton.core.errors import InputError

Pair = tuple[Hashable, Hashable]
BARE = r"[\w.]+"
TOKEN = re.compile(
    rf'(?P<name>{BARE}|"(?:[^"\\\n]|\\.)*")|(?P<mark><->|->|<-|--)|(?P<end>[;\n]|\Z)|(?P<other>\S)'
)


class Written(NamedTuple):
    nodes: list[Hashable]
    directed: list[Pair]
    undirected: list[Pair]
    bidirected: list[Pair]


def parse_arrows(text: str) -> Written:
    written = Written([], [], [], [])
    edges = {
        "->": written.directed,
        "<-": written.directed,
        "--": written.undirected,
        "<->": written.bidirected,
    }
    last = mark = None
    for token in TOKEN.finditer(text):
        if token.lastgroup == "name" and (last is None or mark):
            name = json.loads(token[0]) if token[0][0] == '"' else token[0]
            written.nodes.append(name)
            if mark:
                edges[mark].append((name, last) if mark == "<-" else (last, name))
            last, mark = name, None
        elif token.lastgroup == "mark" and last is not None and not mark:
            mark = token[0]
        elif token.lastgroup == "end" and not mark:
            last = None
        else:
            line = text.count("\n", 0, token.start()) + 1
            column = token.start() - text.rfind("\n", 0, token.start())
            raise InputError(f"Line {line}, column {column}: unexpected {token[0]!r}.")
    return written


def format_name(name: Hashable) -> str:
    text = str(name)
    return text if re.fullmatch(BARE, text) else json.dumps(text, ensure_ascii=False)


def format_arrows(
    nodes: Iterable[Hashable],
    directed: Sequence[Pair],
    undirected: Sequence[Pair],
    bidirected: Sequence[Pair],
) -> str:
    marked = (("->", directed), ("--", undirected), ("<->", bidirected))
    parts = [
        f"{format_name(u)} {mark} {format_name(v)}" for mark, edges in marked for u, v in edges
    ]
    joined = {end for _, edges in marked for edge in edges for end in edge}
    return "; ".join(parts + [format_name(name) for name in nodes if name not in joined])
