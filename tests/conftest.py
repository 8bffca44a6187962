import json
from dataclasses import dataclass

import pytest
from hypothesis import settings

from upton.cli.main import run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def upton(capsys):
    """Run a command line in this process: `upton("cpdag", "a -> b", "--json")`."""

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call
