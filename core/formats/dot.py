"""Graphviz's DOT. An edge is read as Graphviz would draw it."""

import html
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from lark import Token

from upton.core.errors import InputError
from upton.core.formats.braces import Builder, Chain, Expander, Group, check_nesting, parse
from upton.core.formats.interchange import MARKS
from upton.core.formats.marked import MarkedGraph, from_marks, mark_of, marked_edges
from upton.core.formats.text import composed, error_at

GRAMMAR = r"""
start: [STRICT] KIND body
body: _id? "{" _statements "}" -> group
_end: nodes | group
nodes: node ("," node)*
?node: _id | _id ":" _id (":" _id)? -> port
group: ("subgraph"i _id?)? "{" _statements "}"
attribute: _id "=" _value
_value: _id | HTML
STRICT: /strict\b/i
KIND: /(?:di)?graph\b/i
EDGE: /->|--/
NAME: /[A-Za-z_\x80-\U0010ffff](?<!\s)(?:\w|[^\s\x00-\x7f])*+/
    | /(?<![\w.])-?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?+)(?![\w.])/
STRING: /"(?:[^"\\]|\\[\s\S])*+"/
HTML: /<(?:[^<>]|<[^<>]*+>)*+>/
"""
ENDS = {
    "forward": (False, True),
    "back": (True, False),
    "both": (True, True),
    "none": (False, False),
}
DIRECTIONS = {"->": "", "--": " [dir=none]", "<->": " [dir=both]"}
Attributes = dict[str, Token]


class _Builder(Builder):
    def unescape(self, text: str) -> str:
        return re.sub(r'(\\\\)|\\(")|\\\n', r"\1\2", text)

    def nodes(self, names: list[Token]) -> list[Token]:
        return names

    def port(self, parts: list[Token]) -> Token:
        return parts[0]


class _Reader(Expander):
    """Gathers the nodes and edges with their attributes. Defaults hold until their brace closes."""

    def __init__(self, text: str, *, strict: bool, directed: bool) -> None:
        self.text, self.strict, self.directed = text, strict, directed
        self.nodes: dict[str, Attributes] = {}
        self.found: dict[Any, tuple[str, str, Attributes]] = {}
        self.subgraphs: dict[Any, tuple[dict[str, None], dict[str, Attributes]]] = {}

    def visit(
        self, group: Group, outer: Mapping[str, Attributes], path: tuple[Any, ...]
    ) -> list[str]:
        check_nesting(len(path))
        # A named subgraph may be opened again, and then has its earlier members and defaults.
        path += (group.name.value if group.name else object(),)
        members, own = self.subgraphs.setdefault(path, ({}, {"node": {}, "edge": {}, "graph": {}}))
        defaults = {kind: outer.get(kind, {}) | own[kind] for kind in own}
        for chain in group.statements:
            first = chain.ends[0][0]
            if first and first.type == "NAME" and first.lower() in own:
                if chain.marks:
                    raise error_at(
                        self.text, first.start_pos, f"A node named {first} needs quotes."
                    )
                own[first.lower()].update(chain.attributes)
                defaults[first.lower()].update(chain.attributes)
                continue
            named = [
                self.visit(end, defaults, path)
                if isinstance(end, Group)
                else [name.value for name in end]
                for end in chain.ends
            ]
            for names in named:
                for name in names:
                    members[name] = None
                    self.nodes.setdefault(name, dict(defaults["node"]))
            if chain.marks:
                self.join(chain, named, defaults["edge"] | chain.attributes)
            elif not isinstance(chain.ends[0], Group):
                for name in named[0]:
                    self.nodes[name].update(chain.attributes)
        return list(members)

    def join(self, chain: Chain, named: list[list[str]], attributes: Attributes) -> None:
        for u, mark, v in self.edges(named, chain.marks):
            if (mark.value == "->") != self.directed:
                advice = "DOT writes -> in a digraph and -- in a graph. Is this --format dagitty?"
                raise error_at(self.text, mark.start_pos or 0, advice)
            key: Any = len(self.found)
            if self.strict:
                key = (u, v) if self.directed else frozenset((u, v))
            if key in self.found:
                tail, head, earlier = self.found[key]
                self.found[key] = tail, head, earlier | chain.attributes
            else:
                self.found[key] = u, v, attributes

    def mark(self, attributes: Attributes) -> str:
        if not attributes:
            return "->" if self.directed else "--"
        if (kind := MARKS.get(attributes.get("type", ""))) in ("--", "<->"):
            return kind
        direction = attributes.get("dir") or ("forward" if self.directed else "none")
        if direction not in ENDS:
            offset = attributes["dir"].start_pos or 0
            raise error_at(self.text, offset, f"dir is one of {', '.join(ENDS)}.")
        ends = []
        for drawn, key in zip(ENDS[direction], ("arrowtail", "arrowhead"), strict=True):
            shape = attributes.get(key, "normal") if drawn else "none"
            ends.append("-" if shape == "none" else "o" if shape in ("dot", "odot") else ">")
        return mark_of(*ends)


def parse_dot(text: str) -> MarkedGraph:
    """The graph, without its invisible edges. If all ids are numerals, labels are the names."""
    strict, kind, body = parse(text, GRAMMAR, _Builder)
    reader = _Reader(text, strict=bool(strict), directed=kind.lower() == "digraph")
    reader.visit(body, {}, ())
    name = {node: node for node in reader.nodes}
    if all(map(str.isdigit, name)):
        name = {node: _label(node, given.get("label")) for node, given in reader.nodes.items()}
        for label, count in Counter(name.values()).items():
            if count > 1:
                raise InputError(f"{count} nodes have the label {label!r}, which is their name.")
    edges = (
        (name[u], reader.mark(attributes), name[v])
        for u, v, attributes in reader.found.values()
        if "invis" not in attributes.get("style", "")
    )
    return MarkedGraph(from_marks(name.values(), edges))


def _label(node: str, label: Token | None) -> str:
    if not label:
        return node
    if label.type == "HTML":
        text = re.sub(r"<[^<>]*>", "", label[1:-1]).strip()
    else:
        escapes = {"N": node, "n": "\n", "l": "\n", "r": "\n"}
        text = re.sub(r"\\(.)", lambda match: escapes.get(match[1], match[1]), label.value)
    return composed(re.sub(r"&#?\w{1,9};", lambda match: html.unescape(match[0]), text))


def format_dot(marked: MarkedGraph) -> str:
    graph = marked.graph
    names = list(map(str, graph.nodes))
    # Graphviz gives backslashes and ampersands a meaning, and only a label can escape them.
    if all(name.isprintable() and "\\" not in name and "&" not in name for name in names):
        declared = ids = ['"' + name.replace('"', '\\"') + '"' for name in names]
    else:
        ids = list(map(str, range(len(names))))
        declared = [f'{i} [label="{_escaped(name)}"]' for i, name in enumerate(names)]
    spelled = dict(zip(graph.nodes, ids, strict=True))
    edges = [
        f"{spelled[u]} -> {spelled[v]}{DIRECTIONS[mark]}" for u, mark, v in marked_edges(graph)
    ]
    return "\n".join(["digraph {", *(f"  {line};" for line in declared + edges), "}"])


def _escaped(name: str) -> str:
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "&#13;", "&": "&amp;"}
    return name.translate(str.maketrans(escapes))
