"""Records a program's calls into tensordict, from inside each of its processes.

`tracing` copies this file to `sitecustomize.py`, so it imports the standard library alone. It
watches through Python's profile hook and replaces nothing, so the program meets the very objects
that it would have met. Each new call is written at once, since a process may end without warning.
"""

from __future__ import annotations

import atexit
import contextlib
import copyreg
import gc
import importlib.machinery
import importlib.util
import os
import sys
import threading
from collections.abc import Iterator
from itertools import islice
from json import dumps, loads

# Bound now, since a test may replace them.
from os import close, getpid, listdir, write
from os import open as open_file
from types import CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

_HERE = os.path.dirname(__file__)
_STANDARD = os.path.dirname(os.__file__) + os.sep
_VARARGS = 0x04
_COMPILER = "torch._dynamo.symbolic_convert"
_GO_BETWEENS = ("torch", "pyvers")  # Upstream picks some of its functions through pyvers.
_WATCHED = ("ours", "compiler")
# How many values of one call are looked at for their kinds, and on how many calls from one line.
_LOOKS, _DEEP_CALLS = 200, 8
_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")
_KINDS = {
    "LazyStackedTensorDictStore": "store",
    "TensorDictStore": "store",
    "PersistentTensorDict": "h5 zarr",
    "NonTensorStack": "",
    "NonTensorDataBase": "",
    "NonTensorData": "",
    "LazyStackedTensorDict": "lazy",
    "TensorDictParams": "params",
    "TypedTensorDict": "typed",
    "TensorClass": "tensorclass",
    "TensorDictBase": "dense",
}


class Tracer:
    def __init__(self, packages: list[str], home: str) -> None:
        self._home = home + os.sep  # Where the command was given.
        self._packages = packages
        self._roles: dict[str, str] = {}
        self._installed: dict[str, bool] = {}
        self._classes: dict[type, tuple[tuple[str, ...], str]] = {}
        self._members: dict[tuple[CodeType, Any], list[tuple[str, FunctionType]]] = {}
        self._calls: dict[Any, int] = {}
        self._written: set[str] = set()

    def start(self) -> None:
        roles = self._roles

        def hook(frame: FrameType, event: str, value: Any) -> None:
            if event == "call":
                module = frame.f_globals.get("__name__")
            elif event == "c_call":
                module = value.__module__
            else:
                return
            if (
                type(module) is str
                and (role := roles.get(module) or self._role(module)) in _WATCHED
            ):
                try:
                    if role == "ours":
                        self._entered(frame, value)
                    elif frame.f_code.co_name == "__init__":
                        self._compiling(frame.f_locals.get("f_code"))
                except RecursionError:
                    pass  # The program is about to meet its own.
                except Exception as error:
                    self._write({"lost": f"the tracer failed with {error!r}"})

        def check() -> None:
            if sys.getprofile() is not hook and "tensordict" in sys.modules:
                self._write({"lost": "the command replaced Python's profile hook"})
            sys.setprofile(None)  # Python is about to take this module apart.

        atexit.register(check)
        threading.setprofile(hook)
        sys.setprofile(hook)

    def _role(self, module: str) -> str:
        """`ours`, `compiler`, `between` for code that only passes calls on, or `other`."""
        if module not in self._roles:
            root = module.partition(".")[0]
            if root in sys.stdlib_module_names:  # A user's module may have such a name too.
                file = getattr(sys.modules.get(module), "__file__", None) or _STANDARD
                role = "between" if str(file).startswith(_STANDARD) else "other"
            elif root in _GO_BETWEENS:
                role = "compiler" if module == _COMPILER else "between"
            else:
                role = "other"
            self._roles[module] = "ours" if self._is_ours(module) else role
        return self._roles[module]

    def _is_ours(self, module: Any) -> bool:
        return any(f"{module}.".startswith(f"{package}.") for package in self._packages)

    def _role_of(self, frame: FrameType) -> str:
        role = self._role(str(frame.f_globals.get("__name__")))
        is_generated = frame.f_code.co_filename == "<string>" and frame.f_code.co_name == "__init__"
        return "between" if role == "compiler" or (is_generated and role == "other") else role

    def _compiling(self, code: Any) -> None:
        """Python never runs a function that torch compiles, so its source must be read instead."""
        if type(code) is CodeType:
            lines = [line for _, _, line in code.co_lines() if line] or [0]
            self._write({"compiled": code.co_filename, "lines": [min(lines), max(lines)]})

    def _entered(self, frame: FrameType, builtin: Any) -> None:
        code = frame.f_code
        if builtin is None and code.co_name == "<module>":
            if frame.f_globals["__name__"] == "tensordict":
                self._write({"loaded": code.co_filename})
            return
        first = caller = frame if builtin else frame.f_back
        while caller and self._role_of(caller) == "between":
            caller = caller.f_back
        if caller and self._role_of(caller) == "ours":
            # Of the backend's calls to itself, only those to the user's modules count.
            if not first or first.f_globals.get("__name__") != "torch.nn.modules.module":
                return
            while caller and self._role_of(caller) != "other":
                caller = caller.f_back
        user = caller
        while user and (
            self._role_of(user) != "other" or self._is_installed(user.f_code.co_filename)
        ):
            user = user.f_back
        where = [(f.f_code.co_filename, f.f_lineno) for f in (user or caller, caller) if f]
        if builtin:
            self._write({"names": [builtin.__name__], "classes": [], "kinds": [], "at": where})
        else:
            self._record(frame, where)

    def _record(self, frame: FrameType, where: list[tuple[str, int]]) -> None:
        code, variables = frame.f_code, frame.f_locals
        count = code.co_argcount + code.co_kwonlyargcount
        arguments = [variables.get(name) for name in code.co_varnames[: code.co_argcount]]
        if (
            code.co_flags & _VARARGS
            and type(rest := variables.get(code.co_varnames[count])) is tuple
        ):
            arguments += rest
        owner: Any = None
        if arguments:
            owner = arguments[0] if issubclass(type(arguments[0]), type) else type(arguments[0])
        names = self._names(code, variables, owner)
        if not names:
            owner, names = None, self._names(code, variables, None)
        if "__torch_function__" in names:
            owner, names = None, [f"torch.{getattr(arguments[1], '__name__', '')}"]
        key = (owner, *names, *where)
        self._calls[key] = calls = self._calls.get(key, 0) + 1
        deep = calls <= _DEEP_CALLS or not calls & (calls - 1)
        if deep:
            self._note_transforms(frame, where)
        if not names:
            return
        kinds = self._kinds([*arguments, *variables.values()], deep)
        if (key, kinds) not in self._calls:
            self._calls[key, kinds] = 0
            classes = self._class(owner)[0] if owner else ()
            self._write({"names": names, "classes": classes, "kinds": sorted(kinds), "at": where})

    def _note_transforms(self, frame: FrameType | None, where: list[tuple[str, int]]) -> None:
        """Tell which of torch's machinery a call runs under."""
        while frame := frame and frame.f_back:
            module = str(frame.f_globals.get("__name__"))
            if module.startswith("torch.") and not module.startswith("torch.nn."):
                self._write({"under": module, "at": where})

    def _names(self, code: CodeType, variables: dict[str, Any], owner: type | None) -> list[str]:
        """The names under which a class, or else the package, offers the running function."""
        if (code, owner) not in self._members:
            self._members[code, owner] = [
                (name, function)
                for members in self._namespaces(owner)
                for name, member in list(members.items())
                for function in _functions(member)
                if function.__code__ is code
            ]
        # One decorator's code serves many functions, which differ in what they close over.
        found = (name for name, f in self._members[code, owner] if _closes_over(f, variables))
        return sorted(set(found))

    def _namespaces(self, owner: type | None) -> list[Any]:
        if owner:
            reducer = {"__reduce__": copyreg.dispatch_table.get(owner)}
            return [*map(vars, (*owner.__mro__, *type(owner).__mro__)), reducer]
        loaded = [m for name, m in list(sys.modules.items()) if self._is_ours(name)]
        modules = [vars(module) for module in loaded if isinstance(module, ModuleType)]
        values = [value for module in modules for value in list(module.values())]
        classes = {v for v in values if issubclass(type(v), type) and self._class(v)[0]}
        static = [
            {
                f"{cls.__name__}.{name}": m
                for name, m in vars(cls).items()
                if type(m) is staticmethod
            }
            for cls in classes
        ]
        return modules + static

    def _class(self, cls: type) -> tuple[tuple[str, ...], str]:
        """The package's classes that it derives from, and its kinds."""
        if cls not in self._classes:
            own = [c.__name__ for c in cls.__mro__ if self._is_ours(c.__module__)]
            if any(vars(c).get("_is_tensorclass") for c in cls.__mro__):
                own.append("TensorClass")
            self._classes[cls] = tuple(own), next((_KINDS[c] for c in _KINDS if c in own), "")
        return self._classes[cls]

    def _kinds(self, values: list[Any], deep: bool) -> frozenset[str]:
        """The kinds among the values. `deep` looks inside them, without running their code."""
        kinds: set[str] = set()
        seen = set()
        for value in values:
            if id(value) in seen:
                continue
            seen.add(id(value))
            inside: Any = ()
            if type(value) in (list, tuple, dict):
                inside = value.values() if type(value) is dict else value
            elif kind := self._class(type(value))[1]:
                state = (
                    object.__getattribute__(value, "__dict__") if type(value).__dictoffset__ else {}
                )
                kinds.update(kind.split(), ["memmap"] * (state.get("_is_memmap") is True))
                if deep and kind in ("dense", "lazy", "tensorclass", "typed"):
                    inside = gc.get_referents(value)
            elif type(value).__name__ == "MemoryMappedTensor":
                kinds.add("memmap")
            if room := max(0, (_LOOKS if deep else _LOOKS // 10) - len(values)):
                values += list(islice(inside, room))
        return frozenset(kinds)

    def _is_installed(self, path: str) -> bool:
        """Whether the file lies in an environment, or beside a package that pip installed."""
        if path not in self._installed:
            folder = os.path.dirname(path)
            try:
                beside = listdir(folder) if folder != path else []
            except OSError:
                beside = []
            self._installed[path] = (
                any(name in _ENVIRONMENT or name.endswith(".dist-info") for name in beside)
                and not self._home.startswith(folder.rstrip(os.sep) + os.sep)
            ) or (folder != path and self._is_installed(folder))
        return self._installed[path]

    def _write(self, record: dict[str, Any]) -> None:
        line = dumps(record) + "\n"
        if line not in self._written:
            self._written.add(line)
            with contextlib.suppress(OSError):  # The process has outlived the command.
                file = open_file(
                    f"{_HERE}/{getpid()}.jsonl", os.O_WRONLY | os.O_APPEND | os.O_CREAT
                )
                write(file, line.encode())
                close(file)


def _functions(member: Any, depth: int = 0) -> Iterator[FunctionType]:
    """The Python functions behind a class's or a module's member."""
    inner: list[Any] = []
    if type(member) is FunctionType:
        yield member
        inner = [vars(member).get("__wrapped__")]
    elif issubclass(type(member), property):
        inner = [member.fget, member.fset]
    elif type(member) in (classmethod, staticmethod, MethodType):
        inner = [member.__func__]
    elif type(member).__module__ == "functools":
        inner = [getattr(member, name, None) for name in ("func", "__wrapped__")]
    for function in inner if depth < 10 else ():
        yield from _functions(function, depth + 1)


def _closes_over(function: FunctionType, variables: dict[str, Any]) -> bool:
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        if name in variables and variables[name] is not cell.cell_contents:
            return False
    return True


def _run_hidden_sitecustomize() -> None:
    others = [folder for folder in sys.path if folder != _HERE]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec and spec.loader:
        sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)


if __name__ == "sitecustomize":
    with open(os.path.join(_HERE, "settings.json")) as _file:
        Tracer(**loads(_file.read())).start()
    _run_hidden_sitecustomize()
