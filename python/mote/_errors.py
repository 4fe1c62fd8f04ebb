"""What mote raises and warns of."""

import warnings
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong. Lines and columns count from 1, and are 0 where there is no such place."""

    message: str
    file: str = ""
    line: int = 0
    column: int = 0


class Error(RuntimeError):
    """A bad effect, or a failure of the GPU or of a file. `file`, `line` and `column` are its first problem's."""

    def __init__(self, text: str, problems: Sequence[Problem] = ()) -> None:
        super().__init__(text)
        self.problems = tuple(problems) or (Problem(text),)
        self.file = self.problems[0].file
        self.line = self.problems[0].line
        self.column = self.problems[0].column


class ParticleWarning(UserWarning):
    """An emitter has dropped particles, lacks an input, or simulated them less exactly than its file asks."""


# Tracebacks show this, and it is where users find them.
Error.__module__ = "mote"


def from_native(text: bytes, problems: Iterable[tuple[bytes, bytes, int, int]]) -> Error:
    return Error(
        text.decode(errors="replace").rstrip("\n"),
        [
            Problem(message.decode(errors="replace"), file.decode(errors="replace"), line, column)
            for message, file, line, column in problems
        ],
    )


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message, ParticleWarning, skip_file_prefixes=(str(Path(__file__).parent),))


def unset_input_warnings(inputs: Iterable[str], given: Container[str]) -> list[str]:
    return [f"the input {name!r} is not set, so its emitters have no births" for name in inputs if name not in given]
