"""A tensordict whose main keys are declared, and read as attributes."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import MISSING, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, dataclass_transform

import torch

from ..._base import TensorDictBase
from ..._core import builtin
from ..._core.annotations import annotations_of
from ..._core.leaves import is_tensor_collection
from ..wrapper import Wrapper
from .declare import bracket_flags, with_flags
from .hints import is_marked

_CASTING = ("autocast", "nocast")

if TYPE_CHECKING:

    @dataclass_transform(kw_only_default=True)
    class _Declaring(type): ...

    class _Keywords(metaclass=_Declaring):
        """Tells type checkers that subclasses take their fields, and these further keywords."""

        batch_size: Any = field(default=None)
        device: Any = field(default=None)
        names: Any = field(default=None)
        non_blocking: Any = field(default=None)
        lock: Any = field(default=False)

else:

    class _Keywords:
        pass


def _attribute(name: str, default: Any) -> property:
    def read(self: TypedTensorDict) -> Any:
        value = self._tensordict._get(name)
        if value is None and default is MISSING:
            raise AttributeError(f"The field {name!r} of {type(self).__name__} is not set.")
        return default if value is None else value

    def write(self: TypedTensorDict, value: Any) -> None:
        self._tensordict.set(name, value)

    return property(read, write)


class TypedTensorDict(Wrapper, TensorDictBase, _Keywords):
    """The base of tensordicts that declare their keys as annotated fields."""

    # Whether each field is required.
    _fields: ClassVar[dict[str, bool]] = {}
    _shadow: ClassVar[bool] = False
    _frozen: ClassVar[bool] = False

    def __init_subclass__(
        cls, *, shadow: bool | None = None, frozen: bool | None = None, **keywords: Any
    ) -> None:
        for name in _CASTING:
            if keywords.pop(name, False):
                raise TypeError(f"A TypedTensorDict has no option {name}. Use a TensorClass.")
        if keywords.pop("tensor_only", False):
            message = "A TypedTensorDict needs no option tensor_only, which goes in 0.17."
            warnings.warn(message, DeprecationWarning, stacklevel=2)
        super().__init_subclass__(**keywords)
        if shadow is not None:
            cls._shadow = shadow
        if frozen is not None:
            cls._frozen = frozen
        bases = reversed(cls.__mro__)
        cls._fields = {k: v for base in bases for k, v in vars(base).get("_fields", {}).items()}
        for name, annotation in annotations_of(cls).items():
            if name.startswith("_") or is_marked(annotation, "ClassVar"):
                continue
            if hasattr(TensorDictBase, name) and not cls._shadow:
                raise AttributeError(
                    f"The field {name!r} of {cls.__name__} would hide the tensordict member of "
                    "that name. Rename it, or pass shadow=True."
                )
            default = vars(cls).get(name, MISSING)
            cls._fields[name] = default is MISSING and not is_marked(annotation, "NotRequired")
            setattr(cls, name, _attribute(name, default))

    def __class_getitem__(cls, item: Any) -> Any:
        flags, known = bracket_flags(item), ("shadow", "frozen", "tensor_only", *_CASTING)
        if flags is not None and set(flags) <= set(known):
            # Not cached, so that each class that uses a deprecated flag is warned.
            return with_flags.__wrapped__(cls, flags)
        if flags is None and issubclass(cls, Generic):
            return super(TensorDictBase, cls).__class_getitem__(item)
        raise ValueError(f"{cls.__name__}[...] takes the options {known}, and got {item!r}.")

    def __init__(
        self,
        source: Mapping[str, Any] | None = None,
        /,
        *,
        batch_size: Sequence[int] | int | None = None,
        device: torch.device | str | int | None = None,
        names: Sequence[str | None] | None = None,
        non_blocking: bool | None = None,
        lock: bool = False,
        **fields: Any,
    ) -> None:
        if source is not None:
            fields = {**source, **fields}
        declared = self._fields
        for name in fields:
            if name not in declared:
                owner = type(self).__name__
                raise TypeError(f"{owner} has no field {name!r}. Its fields are {list(declared)}.")
        if len(fields) < len(declared):
            self._check_required(fields, "")
        self._tensordict = builtin.TensorDict(
            fields, batch_size, device, names, non_blocking, lock or self._frozen
        )

    @classmethod
    def _check_required(cls, keys: Iterable[str], method: str) -> None:
        missing = [name for name, required in cls._fields.items() if required and name not in keys]
        if missing:
            raise TypeError(
                f"{cls.__name__}{method}() missing required field(s): {', '.join(missing)}"
            )

    @classmethod
    def from_tensordict(cls, td: TensorDictBase, *, check: bool = True) -> Self:
        """Return an instance that reads and writes an existing tensordict."""
        if not is_tensor_collection(td):
            raise TypeError(f"Expected a tensordict, and got {type(td).__name__}.")
        if check:
            cls._check_required(td._keys(), ".from_tensordict")
        return cls._adopt(td)

    @classmethod
    def from_dict(cls, input_dict: Any, **options: Any) -> Self:
        """Build a tensordict from a nested dict, and work out its batch size if asked."""
        return cls._adopt(builtin.TensorDict.from_dict(input_dict, **options))

    @classmethod
    def _adopt(cls, tensordict: Any) -> Any:
        self = object.__new__(cls)
        self._tensordict = tensordict
        return self

    def _wrap(self, result: Any) -> Any:
        return result if type(result) is type(self) else self._adopt(result)
