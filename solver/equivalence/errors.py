"""The ways in which a question about a class can end without the answer asked for."""

from upton.core.errors import UptonError
from upton.core.graph import Graph
from upton.solver.equivalence.witness import Witness


class UndecidedError(UptonError):
    """The time limit passed, or a proof was rejected.

    From `greatest`, `graph` is the largest member found, which may not be the greatest.
    """

    exit_status = 3
    graph: Graph | None = None


class NoGreatestError(UptonError):
    """Two `members` of a class whose union is not in it, as `witness` shows.

    A greatest element would hold the union, and so would have the witness's walk too.
    """

    exit_status = 1

    def __init__(self, members: tuple[Graph, Graph], witness: Witness) -> None:
        super().__init__(members, witness)
        self.members, self.witness = members, witness

    def __str__(self) -> str:
        return (
            "The class has no greatest element. These two graphs are in it:\n"
            f"  {self.members[0]}\n  {self.members[1]}\n"
            f"In both, {self.witness.statement}. In their union this walk is open:\n"
            f"  {self.witness.walk}"
        )
