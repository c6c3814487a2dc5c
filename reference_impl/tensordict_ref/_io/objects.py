"""Python objects in files: as JSON that loses nothing, or as pickles that run nothing."""

from __future__ import annotations

import base64
import collections
import hashlib
import io
import pickle
from typing import Any, ClassVar

from .files import DamagedFileError, PathLike

_SCALARS = (type(None), bool, int, float, str)
_COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset}
_NOTED_CLASSES = {cls.__name__: cls for cls in (dict, list, tuple, collections.OrderedDict)}
_PLAIN_CLASSES = {
    "builtins": "Ellipsis bool bytearray bytes complex dict float frozenset int list range set "
    "slice str tuple",
    "collections": "Counter OrderedDict defaultdict deque",
    "datetime": "date datetime time timedelta timezone",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "pathlib": "Path PosixPath PurePosixPath PureWindowsPath WindowsPath",
    "types": "SimpleNamespace",
    "uuid": "UUID",
}


def is_json(value: Any, tuples: bool = False) -> bool:
    """Whether plain JSON gives `value` back. With `tuples`, those may come back as lists."""
    kind = type(value)
    if kind is list or (tuples and kind is tuple):
        return all(is_json(item, tuples) for item in value)
    if kind is dict:
        return all(type(key) is str and is_json(item, tuples) for key, item in value.items())
    return kind in _SCALARS


def to_json(value: Any) -> Any:
    """`value` as JSON in which each object is a tag. Raises `TypeError` for other classes."""
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind is list:
        return [to_json(item) for item in value]
    if kind is dict:
        return {"dict": [[to_json(key), to_json(item)] for key, item in value.items()]}
    if kind in _COLLECTIONS.values():
        return {kind.__name__: [to_json(item) for item in value]}
    if kind is bytes:
        return {"bytes": base64.b64encode(value).decode()}
    if kind is complex:
        return {"complex": [value.real, value.imag]}
    raise TypeError(f"A {kind.__name__} has no form in JSON.")


def from_json(value: Any) -> Any:
    """The inverse of `to_json`. Raises `ValueError` or `TypeError` for anything else."""
    if isinstance(value, list):
        return [from_json(item) for item in value]
    if not isinstance(value, dict):
        return value
    ((tag, content),) = value.items()
    if tag == "dict":
        return dict(from_json(content))
    if tag == "bytes":
        return base64.b64decode(content, validate=True)
    if tag == "complex":
        return complex(*content)
    if tag in _COLLECTIONS:
        return _COLLECTIONS[tag](from_json(content))
    raise ValueError(f"the tag {tag!r} is unknown")


def pickled(value: Any, what: str) -> bytes:
    """`value` as a pickle. `what` names it in an error."""
    try:
        try:
            return pickle.dumps(value, protocol=4)
        except (pickle.PicklingError, AttributeError) as error:
            try:
                import cloudpickle  # It also takes lambdas and local classes.
            except ImportError:
                raise error from None
            return cloudpickle.dumps(value, protocol=4)
    except Exception as error:
        raise TypeError(f"Cannot save {what}, which pickle refuses: {error}") from error


def class_note(value: Any, content: bytes) -> dict[str, Any] | None:
    """What spares a reader the pickle `content`, if `value` is a container class of pytrees."""
    if not any(value is cls for cls in _NOTED_CLASSES.values()):
        return None
    return {"types": {"data": value.__name__}, "pickle_sha256": hashlib.sha256(content).hexdigest()}


def noted_class(note: dict[str, Any], content: bytes) -> type | None:
    """The class for which this is the `class_note`."""
    return next((cls for cls in _NOTED_CLASSES.values() if class_note(cls, content) == note), None)


class RefusedPickleError(RuntimeError):
    """A pickle that only `allow_pickle=True` loads."""


class _Refused(Exception):
    pass


class _PlainUnpickler(pickle._Unpickler):
    """Builds values of the standard library. Only the Python unpickler can guard `BUILD`."""

    dispatch: ClassVar[Any] = dict(pickle._Unpickler.dispatch)
    stack: list[Any]

    def find_class(self, module: str, name: str) -> Any:
        if name not in _PLAIN_CLASSES.get(module.removesuffix("._local"), "").split():
            raise _Refused(f"{module}.{name}")
        return super().find_class(module.removesuffix("._local"), name)

    def _build(self) -> None:
        if isinstance(self.stack[-2], type):
            raise _Refused(f"a change to the class {self.stack[-2].__name__}")
        super().load_build()  # type: ignore[misc]

    dispatch[pickle.BUILD[0]] = _build


def unpickled(file: PathLike, content: bytes, allow_pickle: bool | None) -> Any:
    """The value in a pickle. With `allow_pickle=None`, only a plain one."""
    advice = "Pickles can run any code: pass allow_pickle=True if you trust this one."
    if allow_pickle is False:
        raise RuntimeError(f"{file} holds pickled data. {advice}")
    try:
        if allow_pickle:
            return pickle.loads(content)
        return _PlainUnpickler(io.BytesIO(content)).load()
    except _Refused as refused:
        message = f"{file} holds a pickle that asks for {refused}. {advice}"
        raise RefusedPickleError(message) from None
    except Exception as error:  # A damaged pickle can raise anything.
        raise DamagedFileError(file, f"unpickling it fails ({error!r})") from error
