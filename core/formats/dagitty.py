"""dagitty's text: `dag { x [exposure]; x -> {m y} }`. It follows dagitty's own grammar."""

import re

from upton.core.errors import InputError
from upton.core.formats.arrows import BARE, NO_CIRCLES, stray, unexpected
from upton.core.formats.braces import Builder, Chain, Expander, Group, check_nesting, parse
from upton.core.formats.marked import MarkedGraph, from_marks, marked_edges
from upton.core.formats.reading import HEADER
from upton.core.formats.text import error_at

# No rule takes a CIRCLE: it keeps `a o-> b` from passing as the nodes a and o.
NAME = BARE.replace("/", r"\/")
GRAMMAR = rf"""
start: _statements CIRCLE?
_end: _id | group
group: "{{" _statements "}}"
attribute: _id ("=" _value)?
_value: _id | NUMBER
EDGE: /<->|->|<-|--/
CIRCLE.2: /[ \t]++(?:o-[>o-]|[<-]-o)(?=[ \t]+[\w."{{])/
NAME: /{NAME}/
NUMBER.1: /-?[0-9.]+(?:[eE][-+]?[0-9]+)?(?![\w.])/
STRING: /"(?:[^"\\\n]|\\["\n]?+)*+"/
"""
SPELLINGS = {
    "exposures": ("exposure", "e", "source"),
    "outcomes": ("outcome", "o", "target"),
    "latents": ("latent", "l", "unobserved", "u"),
    "adjusted": ("adjusted", "a"),
}
ROLE_OF = {word: role for role, words in SPELLINGS.items() for word in words}


class _Builder(Builder):
    def unescape(self, text: str) -> str:
        return re.sub(r'\\(?:(")|\n)', r"\1", text)


def parse_dagitty(text: str) -> MarkedGraph:
    """The graph and its marks. The header may be left out; positions and labels are skipped."""
    body = text
    if header := re.match(HEADER, text):
        if header[1].lower() == "pag":
            raise error_at(text, header.start(1), f"This is a PAG. {NO_CIRCLES}")
        if header[1].lower() == "mag":
            advice = (
                "upton does not handle MAGs. To read its edges as a mixed graph's, write 'dag'."
            )
            raise error_at(text, header.start(1), advice)
        body = " " * (header.end() - 1) + text[header.end() - 1 :]
    statements = [part for part in parse(body, GRAMMAR, _Builder) if isinstance(part, Chain)]
    if header and (len(statements) > 1 or statements[0].marks):
        raise InputError("There is text after the brace that closes the graph.")

    edges: list[tuple[str, str, str]] = []
    roles: dict[str, list[str]] = {role: [] for role in SPELLINGS}
    expander = Expander()

    def members(chains: list[Chain], depth: int) -> list[str]:
        check_nesting(depth)
        found: list[str] = []
        for ends, marks, attributes in chains:
            first = ends[0]
            if attributes and not marks and first == "graph" and first.type == "NAME":
                continue
            named = []
            for end in ends:
                if isinstance(end, Group):
                    named.append(members(end.statements, depth + 1))
                elif not end.isascii() and end.type == "NAME" and (at := stray(end)) is not None:
                    raise error_at(text, end.start_pos + at, unexpected(end[at]))
                else:
                    named.append([end.value])
                found += named[-1]
            if marks:
                edges.extend((u, mark.value, v) for u, mark, v in expander.edges(named, marks))
                continue
            for word, value in attributes.items():
                if word in ROLE_OF:
                    roles[ROLE_OF[word]] += named[0]
                elif word in ("selected", "s"):
                    advice = "upton does not handle selection nodes. Condition on the node instead."
                    raise error_at(text, value.start_pos or 0, advice)
        return list(dict.fromkeys(found))

    graph = from_marks(members(statements, 0), edges)
    return MarkedGraph(graph, **{role: tuple(names) for role, names in roles.items()})


def format_dagitty(marked: MarkedGraph) -> str:
    graph = marked.graph
    spelled = {node: _quoted(str(node)) for node in graph.nodes}
    roles = {words[0]: set(getattr(marked, role)) for role, words in SPELLINGS.items()}
    lines = ["pdag {" if len(graph.lines) else "dag {"]
    for node, name in spelled.items():
        marks = ",".join(word for word, nodes in roles.items() if node in nodes)
        lines.append(f"{name} [{marks}]" if marks else name)
    lines += [f"{spelled[u]} {mark} {spelled[v]}" for u, mark, v in marked_edges(graph)]
    return "\n".join([*lines, "}"])


def _quoted(name: str) -> str:
    if re.fullmatch(r"[A-Za-z0-9_.]+", name) and name != "graph":
        return name
    if re.search(r"[\x00-\x1f\x7f]", name):
        raise InputError(
            f"dagitty cannot spell the control character in {name!r}. Use DOT or JSON."
        )
    # A final backslash would escape the closing quote, but for a line continuation between them.
    return '"' + name.replace('"', '\\"') + ('\\\n"' if name.endswith("\\") else '"')
