"""Where two runs of one program disagree, and the facts that an explanation can rest on."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .model import BUILD, CONTAINERS, NEW, Outcome, Snapshot, Step, is_sound, leaves_of, same

# When one of these differs, the aspects after it say nothing more.
_STRUCTURE = ("keys", "shape")
_DETAILS = ("kind", "dtype", "values", "names", "device", "lock")
ASPECTS = ("raises", "error-class", "readable", "source", *_STRUCTURE, *_DETAILS)


@dataclass
class Disagreement:
    """One aspect in which the last of `steps` differs. Pairs hold backend, then against."""

    steps: list[Step]
    # The positions of the steps that raised.
    raised: set[int]
    before: Snapshot
    old_before: Snapshot
    outcomes: tuple[Outcome, Outcome]
    aspect: str
    variable: str
    path: str
    seen: tuple[Any, Any]
    like_torch: Sequence[bool | None] = (None, None)

    @property
    def step(self) -> Step:
        return self.steps[-1]

    @property
    def group(self) -> tuple[str, str, str]:
        """What disagreements with one cause are likely to have in common."""
        errors = "/".join("".join(outcome["error"][:1]) for outcome in self.outcomes)
        return self.step["operation"].partition("::")[0], self.aspect, errors

    @property
    def earlier(self) -> list[str]:
        """The operations before the last that did not raise."""
        return [s["operation"] for n, s in enumerate(self.steps[:-1]) if n not in self.raised]

    @property
    def made_by(self) -> str | None:
        """The operation that made `td` from `old`."""
        steps = [step for n, step in enumerate(self.steps) if n not in self.raised]
        return next((s["operation"] for s in steps[::-1] if NEW in s["code"]), None)

    def input_facts(self) -> set[str]:
        inputs = [self.before, self.outcomes[0]["variables"].get("other", {})]
        nodes = [node for snapshot in inputs for node in snapshot.values()]
        kinds = {node["kind"] for node in nodes}
        root = self.before.get("", {})
        holds = {
            "lazy": "lazy" in kinds,
            "lazy-operand": inputs[1].get("", {}).get("kind") == "lazy",
            "longer-nested": any(
                node["kind"] in CONTAINERS and node["shape"] != root["shape"]
                for node in self.before.values()
            ),
            "unnamed-root": not any(root.get("names", ())),
            "stacks": bool(kinds & {"lazy", "objects"}),
            "unlocked-root": not root.get("lock"),
            "tensorclass": "tensorclass" in kinds,
            "objects": "objects" in kinds,
            "no-tensors": all(node["kind"] != "tensor" for node in self.before.values()),
            "empty-node": any(node.get("keys") == [] for node in nodes),
            "size-0": any(0 in node.get("shape", ()) for node in nodes),
            "no-dims": root.get("shape") == [],
            "named": any(any(node.get("names", ())) for node in nodes),
            "locked": any(node.get("lock") for node in nodes),
            "in-nested": bool(self.path),
            "in-objects": self.before.get(self.path, {}).get("kind") == "objects",
        }
        return {fact for fact, true in holds.items() if true}

    def outcome_facts(self, side: int) -> set[str]:
        outcome = self.outcomes[side]
        td = outcome["variables"].get("td", {})
        earlier = self.old_before if self.variable == "old" else self.before
        was = earlier.get(self.path, {}).get("values" if self.aspect == "source" else self.aspect)
        locked = {p: n for p, n in self.before.items() if n.get("lock") and "keys" in td.get(p, n)}
        leaves = [leaves_of(o["variables"].get(self.variable, {})) for o in self.outcomes]
        holds = {
            "raises" if outcome["error"] else "returns": True,
            "sound" if all(map(is_sound, outcome["variables"].values())) else "unsound": True,
            "unchanged" if same(td, self.before) else "changed": True,
            "keeps": was is not None and same(self.seen[side], was),
            "locks-held": all(td.get(p, n)["keys"] == n["keys"] for p, n in locked.items()),
            "same-leaves": same(*leaves),
            "size-0": 0 in td.get("", {}).get("shape", ()),
            "fewer-names": self.aspect == "names" and _has_fewer(*self.seen[:: -1 if side else 1]),
            "like-torch": self.like_torch[side] is True,
            "unlike-torch": self.like_torch[side] is False,
        }
        return {fact for fact, true in holds.items() if true}


def _has_fewer(names: list[Any], others: list[Any]) -> bool:
    return all(name in (None, other) for name, other in zip(names, others))


def compare(
    steps: list[Step], first: list[Outcome], second: list[Outcome]
) -> tuple[int, list[Disagreement]]:
    """How many operations were compared, and the disagreements, up to where the states part."""
    count, found = 0, []
    raised: set[int] = set()
    before: Snapshot = {}
    old: Snapshot = {}
    for number, (step, *pair) in enumerate(zip(steps, first, second), 1):
        count += step["operation"] != BUILD
        outcomes = (pair[0], pair[1])
        differences = list(_differences(*outcomes))
        if pair[0]["error"]:
            raised = raised | {number - 1}
        found += [
            Disagreement(steps[:number], raised, before, old, outcomes, *d) for d in differences
        ]
        if any(d[0] != "error-class" and d[1] != "out" for d in differences):
            break
        before, old = (pair[0]["variables"].get(name, {}) for name in ("td", "old"))
    return count, found


def _differences(first: Outcome, second: Outcome) -> Iterator[tuple[str, str, str, Any]]:
    errors = tuple(
        f"{o['error'][0]}: {o['message']}" if o["error"] else None for o in (first, second)
    )
    if bool(first["error"]) != bool(second["error"]):
        yield "raises", "td", "", errors
        return
    # An error may have several classes. One `except` clause must catch both.
    if first["error"] and not (set(first["error"]) & set(second["error"])) - {"LookupError"}:
        yield "error-class", "td", "", errors
    for name, one in first["variables"].items():
        two = second["variables"].get(name, one)
        found = [] if one == two else list(_in_value(one, two))
        for aspect, path, seen in found[:1] if name in ("old", "other") else found:
            yield "source" if name in ("old", "other") else aspect, name, path, seen
        if found:
            return


def _in_value(one: Snapshot, two: Snapshot) -> Iterator[tuple[str, str, Any]]:
    if unreadable := [s[""]["kind"] == "unreadable" for s in (one, two)].count(True):
        if unreadable == 1:
            yield "readable", "", tuple(s[""].get("values") for s in (one, two))
        return
    for aspect in (*_STRUCTURE, *_DETAILS):
        for path in (path for path in one if path in two):
            seen = one[path].get(aspect), two[path].get(aspect)
            comparable = (one[path]["kind"] in CONTAINERS) == (two[path]["kind"] in CONTAINERS)
            if not same(*seen) and (comparable or aspect in ("keys", "kind")):
                yield aspect, path, seen
                if aspect in _STRUCTURE:
                    return
                break
