"""The manifest of a certificate: format version 1."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from upton.core.files import write_text
from upton.solver.translation.formula import Cube
from upton.solver.translation.grounding import Instance

FORMAT = 1
MANIFEST = "manifest.json"
COVER = "cover"
# A proof's label is also its folder, which must lie inside the certificate.
LABEL = re.compile(r"[\w-]+(/[\w-]+)*")


def case_name(place: int) -> str:
    return f"case-{place + 1}"


@dataclass(frozen=True)
class Case:
    """With the formula, this fixes the clauses that one proof refutes."""

    cube: Cube
    instances: tuple[Instance, ...]

    def as_json(self) -> dict[str, Any]:
        return {"cube": self.cube, "instances": self.instances}

    @classmethod
    def from_json(cls, data: Any) -> Self:
        cube = tuple(data["cube"])
        instances = tuple((place, digits) for place, digits in data["instances"])
        numbers = [*cube, *(place for place, _ in instances)]
        if any(type(x) is not int for x in numbers) or any(
            type(d) is not str for _, d in instances
        ):
            raise ValueError("a case holds something other than whole numbers and digits")
        return cls(cube, instances)


@dataclass(frozen=True)
class Proof:
    """That a formula has no solution: none in any case, and none outside the cases."""

    cases: tuple[Case, ...]
    cover: Case | None = None

    def parts(self) -> Iterator[tuple[str, Case]]:
        yield from ((case_name(place), case) for place, case in enumerate(self.cases))
        if self.cover is not None:
            yield COVER, self.cover

    def as_json(self) -> dict[str, Any]:
        cover = self.cover and self.cover.as_json()
        return {"cases": [case.as_json() for case in self.cases], "cover": cover}

    @classmethod
    def from_json(cls, data: Any) -> Self:
        cover = None if data["cover"] is None else Case.from_json(data["cover"])
        return cls(tuple(map(Case.from_json, data["cases"])), cover)


def write_manifest(
    folder: Path, kind: str, content: dict[str, Any], proofs: dict[str, Proof]
) -> None:
    listed = {label: proof.as_json() for label, proof in proofs.items()}
    manifest = {"format": FORMAT, "kind": kind, **content, "proofs": listed}
    write_text(folder / MANIFEST, json.dumps(manifest, ensure_ascii=False) + "\n")
