"""A scene as a `tikzpicture` that needs no TikZ library, with styles and nodes to edit."""

import re
import unicodedata

from upton.core.errors import LimitError
from upton.core.pictures.layout import Scene, Stroke

# TeX has no longer length.
MAX_POINTS = 16_000
PREAMBLE = r"""% Needs \usepackage{tikz}.
\begin{tikzpicture}[x=1pt, y=1pt, >=latex, semithick,
    vertex/.style={draw, fill=white, align=center, inner sep=1pt},
    shaded/.style={fill=black!20},
    marked/.style={draw={rgb,255:red,0;green,114;blue,178}, ultra thick},
    highlighted/.style={color={rgb,255:red,213;green,94;blue,0}, very thick}]"""
SPECIAL = {
    **{c: f"\\{c}" for c in "#$%&_{}"},
    **{c: f"{{{c}}}" for c in "-[]*'`,"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "\n": r"\\",
}
CAPITALS = (
    "Gamma",
    "Delta",
    "Theta",
    "Lambda",
    "Xi",
    "Pi",
    "Sigma",
    "Upsilon",
    "Phi",
    "Psi",
    "Omega",
)


def tikz(scene: Scene) -> str:
    if any(abs(frame.centre) + abs(frame.size) / 2 > MAX_POINTS for frame in scene.frames):
        raise LimitError("The picture is too large for TeX. Draw it as PDF or SVG.")
    lines = [PREAMBLE]
    for frame in scene.frames:
        if len(scene.frames) > 1:
            low, high = frame.centre - frame.size / 2, frame.centre + frame.size / 2
            lines.append(rf"  \draw[black!15] {_point(low)} rectangle {_point(high)};")
        if frame.title:
            place = _point(frame.title_centre)
            lines.append(rf"  \node[align=center] at {place} {{{_text(frame.title)}}};")
    for i, shape in enumerate(scene.shapes):
        options = ["vertex"]
        if shape.round:
            options.append(f"circle, minimum size={shape.size.real:.0f}pt")
        else:
            options.append(f"rounded corners=9pt, minimum width={shape.size.real:.0f}pt")
            options.append(f"minimum height={shape.size.imag:.0f}pt")
        options += [style for style in ("shaded", "marked", "dashed") if getattr(shape, style)]
        lines.append(
            rf"  \node[{', '.join(options)}] (v{i}) at {_point(shape.centre)} "
            f"{{{_text(shape.label)}}};"
        )
    for stroke in sorted(scene.strokes, key=lambda stroke: stroke.highlighted):
        heads = ("-", "->", "<->")[sum(stroke.heads)]
        lines.append(
            rf"  \draw[{heads}{', highlighted' * stroke.highlighted}] {_path(stroke, scene)};"
        )
    return "\n".join([*lines, r"\end{tikzpicture}", ""])


def _path(stroke: Stroke, scene: Scene) -> str:
    first, last = (f"(v{end})" for end in stroke.ends)
    start, end = (scene.shapes[end].centre for end in stroke.ends)
    if start != end:
        along = (end - start) / abs(end - start)
        if all(abs(((point - start) / along).imag) < 1.5 for point in stroke.curve):
            return f"{first} -- {last}"
    points = [*map(_point, stroke.curve)]
    pieces = zip(points[1::3], points[2::3], points[3::3], strict=True)
    return points[0] + "".join(f" .. controls {a} and {b} .. {c}" for a, b, c in pieces)


def _point(place: complex) -> str:
    return f"({place.real:.1f},{place.imag:.1f})"


def _text(text: str) -> str:
    return "".join(SPECIAL.get(c) or _greek(c) or c for c in text)


def _greek(character: str) -> str | None:
    """pdfLaTeX has Greek letters only in mathematics."""
    match = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(character, ""))
    if not match or not "Α" <= character <= "ω" or character == "ο":
        return None
    name = match[2].lower().replace("lamda", "lambda")
    if match[1] == "SMALL":
        return f"$\\{name}$"
    return f"$\\{name.title()}$" if name.title() in CAPITALS else None
