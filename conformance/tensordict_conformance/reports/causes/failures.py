"""What a failure tells about its cause."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from ...model.results import UNEXPLAINED, WRONG, Result

if TYPE_CHECKING:
    from tensordict_spec import Case

    from .. import Outcome

_ERROR = re.compile(r"(?:In the set-up: )?(?:\w+\.)*(\w*(?:Error|Exception|Warning))\b:? ?(.*)")
_DIFFERENCE = re.compile(r"Wrong (.+?) at ([^\[]+)")
# Names, numbers and shapes in a message vary with the input, and not with the cause.
_PARTICULARS = re.compile(r"""(?<!\w)'[^']*'|"[^"]*"|\[[^\]]*\]|<[^>]*>|\{.*|\(.*|\S*\d\S*""")
_WORDS_KEPT = 8


@dataclass(frozen=True)
class Failure:
    """A case that went wrong. `reason` is its known deviation's, if it has an explained one."""

    id: str
    topic: str
    status: str
    headline: str
    frame: str
    reason: str

    @classmethod
    def of(cls, id: str, topic: str, result: Result | Outcome) -> Failure:
        reason, message = "", result.message
        if result.status == "xfail":
            reason, _, message = message.partition("\n")
        told = result.actual if _ERROR.match(result.actual) or not message else message
        if not (message or _ERROR.match(told) or told in ("(no error)", "(no warning)")):
            told = "Wrong output"
        headline = told.partition("\n")[0]
        return cls(
            id, topic, result.status, headline, result.frame, reason * (reason != UNEXPLAINED)
        )

    @cached_property
    def promise(self) -> str:
        """The clause or the sample: the id without its kind or situation."""
        return re.split(r"[\[@]", self.id)[0]

    @property
    def entry(self) -> str:
        return self.id.partition("::")[0]

    @property
    def call(self) -> str:
        """One name for a method, its in-place form, and the functions that are named after it."""
        return re.sub(r"^(TensorDictBase|torch)\.", "", self.entry).strip("_")

    @property
    def situation(self) -> str:
        """Empty, unless the case is a crossed one."""
        return self.id.partition("@")[2]

    @property
    def setting(self) -> str:
        """The situation or the kind, if there is one."""
        return self.id[len(self.promise) :].strip("[]@")

    @cached_property
    def error(self) -> str:
        """The class of the error, and how its message starts. Empty if nothing was raised."""
        if not (found := _ERROR.match(self.headline)):
            return ""
        words = _PARTICULARS.sub(" ", found[2].partition(": ")[0]).split()
        return " ".join([found[1], *words[:_WORDS_KEPT]])

    @cached_property
    def difference(self) -> tuple[str, str]:
        """What was wrong, such as the names, and in what, such as the result or a pickle."""
        found = _DIFFERENCE.match(self.headline)
        return (found[1], found[2]) if found else (_PARTICULARS.sub("", self.headline), "")


def failures_in(results: Iterable[tuple[Case, Result]]) -> list[Failure]:
    """Those that went wrong, whether or not that was known."""
    return [
        Failure.of(case.id, case.topic, result)
        for case, result in results
        if result.status in (*WRONG, "xfail")
    ]
