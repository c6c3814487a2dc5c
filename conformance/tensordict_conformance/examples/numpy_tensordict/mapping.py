"""Listing, removing, selecting and renaming entries."""

from __future__ import annotations

from collections.abc import Iterator, Set
from typing import Any, Self

from .tree import MISSING, Path, Tree, checked_path


class Keys(Set):
    """A view that follows later changes."""

    def __init__(self, tree: Tree, nested: bool, leaves_only: bool, sort: bool) -> None:
        self._tree, self._nested, self._leaves_only, self._sort = tree, nested, leaves_only, sort

    _from_iterable = set

    def __iter__(self) -> Iterator[Any]:
        found = _walk(self._tree, self._nested, self._leaves_only, self._sort, parents_first=False)
        return (key for key, _ in found)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, key: object) -> bool:
        path = checked_path(key, TypeError)
        value = self._tree.get(path, None)
        if self._nested or value is None:
            return value is not None
        return len(path) == 1 and not (self._leaves_only and isinstance(value, Tree))


def _walk(
    tree: Tree, nested: bool, leaves_only: bool, sort: bool, parents_first: bool
) -> list[tuple[Any, Any]]:
    def below(node: Tree, prefix: Path) -> Iterator[tuple[Path, Any]]:
        for key, value in node._entries.items():
            path, is_node = (*prefix, key), isinstance(value, Tree)
            own = [] if leaves_only and is_node else [(path, value)]
            inner = list(below(value, path)) if nested and is_node else []
            yield from own + inner if parents_first else inner + own

    found = sorted(below(tree, ()), key=lambda pair: ".".join(pair[0]) if sort else "")
    return [(path if len(path) > 1 else path[0], value) for path, value in found]


class Mapping(Tree):
    def keys(
        self, include_nested: bool = False, leaves_only: bool = False, *, sort: bool = False
    ) -> Keys:
        return Keys(self, include_nested, leaves_only, sort)

    def items(
        self, include_nested: bool = False, leaves_only: bool = False, *, sort: bool = False
    ) -> list[tuple[Any, Any]]:
        return _walk(self, include_nested, leaves_only, sort, parents_first=True)

    def values(
        self, include_nested: bool = False, leaves_only: bool = False, *, sort: bool = False
    ) -> list[Any]:
        return [value for _, value in self.items(include_nested, leaves_only, sort=sort)]

    def __contains__(self, key: Any) -> bool:
        return self.get(checked_path(key, RuntimeError), None) is not None

    def is_empty(self) -> bool:
        return not any(self._leaves())

    def to_dict(self) -> dict[str, Any]:
        return {k: v.to_dict() if isinstance(v, Mapping) else v for k, v in self._entries.items()}

    def setdefault(self, key: Any, default: Any, inplace: bool = False) -> Any:
        return (self if key in self else self.set(key, default)).get(key)

    def set_(self, key: Any, item: Any) -> Self:
        if key not in self:
            raise KeyError(f"there is no entry {key!r} to copy into")
        return self.set(key, item, inplace=True)

    def pop(self, key: Any, default: Any = MISSING) -> Any:
        *parents, last = checked_path(key)
        if (value := self.get(key) if default is MISSING else self.get(key, None)) is None:
            if default is MISSING:
                raise KeyError(f"there is no entry {key!r}")
            return default
        parent = self.get(tuple(parents)) if parents else self
        parent._check_unlocked()
        del parent._entries[last]
        return value

    def del_(self, key: Any) -> Self:
        self.pop(key)
        return self

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def clear(self) -> Self:
        self._check_unlocked()
        self._entries.clear()
        return self

    def select(self, *keys: Any, strict: bool = True) -> Self:
        wanted: dict[str, list[Path]] = {}
        for path in map(checked_path, keys):
            wanted.setdefault(path[0], []).extend([path[1:]] if path[1:] else [])
        result = type(self)(batch_size=self.shape)
        for key, inner in wanted.items():
            value = self._entries.get(key)
            if inner and isinstance(value, Mapping):
                result.set(key, value.select(*inner, strict=strict))
            elif value is not None and not inner:
                result.set(key, value)
            elif strict:
                raise KeyError(f"there is no entry {(key, *inner[0]) if inner else key!r}")
        return result

    def exclude(self, *keys: Any) -> Self:
        paths = [checked_path(key) for key in keys]
        result = type(self)(batch_size=self.shape)
        for key, value in self._entries.items():
            inner = [path[1:] for path in paths if path[0] == key]
            if () not in inner:
                is_cut = inner and isinstance(value, Mapping)
                result.set(key, value.exclude(*inner) if is_cut else value)
        return result

    def flatten_keys(self, separator: str = ".") -> Self:
        result = type(self)(batch_size=self.shape)
        for path, leaf in self._leaves():
            if (key := separator.join(path)) in result:
                raise KeyError(f"two paths join to {key!r}")
            result.set(key, leaf)
        return result

    def unflatten_keys(self, separator: str = ".") -> Self:
        result = self.copy()
        for key in self._entries:
            if len(path := tuple(key.split(separator))) > 1:
                if path in result:
                    raise KeyError(f"{key!r} splits into {path!r}, which exists")
                result.set(path, result.pop(key))
        return result
