"""Strict YAML: every scalar is text, no key repeats, and every fault has a file and a line.

PyYAML's own constructors keep the last of two equal keys, read `on` as true and `0.10` as 0.1.
So only its parser is used here, and the model gives each value its type.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
M = TypeVar("M", bound=BaseModel)


@dataclass(frozen=True, order=True)
class Problem:
    """One fault in a file."""

    path: Path
    line: int
    cause: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.cause}"


class SpecError(Exception):
    """Files that cannot be used, with every fault found in them."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = problems
        super().__init__("\n".join(map(str, problems)))


@dataclass(frozen=True)
class Source:
    """A place in a YAML file."""

    path: Path
    node: yaml.Node

    def at(self, *steps: str | int) -> Source:
        """The place reached by these keys and positions, or the nearest one that exists."""
        node = self.node
        for step in steps:
            if isinstance(node, yaml.MappingNode):
                node = next((value for key, value in node.value if key.value == step), node)
            elif isinstance(node, yaml.SequenceNode) and isinstance(step, int):
                node = node.value[step]
        return Source(self.path, node)

    @property
    def line(self) -> int:
        return self.node.start_mark.line + 1

    def problem(self, cause: str, *steps: str | int) -> Problem:
        """A fault at the key that `steps` end on."""
        parent = self.at(*steps[:-1]).node
        if steps and isinstance(parent, yaml.MappingNode):
            for key, _ in parent.value:
                if key.value == steps[-1]:
                    return Problem(self.path, key.start_mark.line + 1, cause)
        return Problem(self.path, self.at(*steps).line, cause)

    def data(self) -> Any:
        """The value here, as dicts, lists and strings."""
        try:
            return self._plain(self.node)
        except RecursionError:
            raise SpecError(self.problem("this value contains itself or is too deep")) from None

    def _plain(self, node: yaml.Node) -> Any:
        if isinstance(node, yaml.ScalarNode):
            return node.value
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item) for item in node.value]
        mapping = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                raise SpecError(Source(self.path, key).problem("a key must be text"))
            if key.value in mapping:
                raise SpecError(Source(self.path, key).problem(f"{key.value!r} is used twice"))
            mapping[key.value] = self._plain(value)
        return mapping

    def validate(self, model: type[M], data: Any) -> M:
        """`data`, which was read from this place, as an instance of `model`."""
        try:
            return model.model_validate(data)
        except ValidationError as error:
            raise SpecError(*self._problems(error.errors())) from None

    def _problems(self, errors: Iterable[Any]) -> Iterator[Problem]:
        for error in errors:
            steps = error["loc"]
            cause = {
                "extra_forbidden": "unknown field",
                "missing": "this field is required",
                "string_type": "expected text (quote one that holds ': ' or starts with [ or {)",
                "model_type": "expected a mapping of fields",
            }.get(error["type"], error["msg"].removeprefix("Value error, "))
            where = ".".join(map(str, steps))
            yield self.problem(f"{where}: {cause}" if where else cause, *steps)


def read_documents(path: Path) -> list[Source]:
    """The non-empty documents of a YAML file, in UTF-8 or, with a byte-order mark, UTF-16."""
    try:
        raw = path.read_bytes()
        text = raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        nodes = list(yaml.compose_all(text, _Loader))
    except OSError as error:
        raise SpecError(Problem(path, 1, f"cannot read the file: {error.strerror}")) from None
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise SpecError(Problem(path, line, "not UTF-8; save the file as UTF-8")) from None
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        cause = ", ".join(filter(None, [error.context, error.problem]))
        line = mark.line + 1 if mark else 1
        # The quoted line shows what an editor hides, such as a tab or a no-break space.
        quoted = "".join(f": {shown[:60]!r}" for shown in text.splitlines()[line - 1 : line])
        raise SpecError(Problem(path, line, cause + quoted)) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise SpecError(Problem(path, line, error.reason)) from None
    return [Source(path, node) for node in nodes if node.value != ""]
