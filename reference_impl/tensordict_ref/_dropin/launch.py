"""`python -m tensordict_ref`: runs a program as `python` would, with the reference installed."""

from __future__ import annotations

import builtins
import os
import pkgutil
import runpy
import sys
from types import ModuleType
from typing import Any, NoReturn

from . import environment, install

USAGE = """\
usage: python -m tensordict_ref (script.py | -m module | -c code | -) [argument ...]
       python -m tensordict_ref (--enable | --disable)

Runs a program, and the processes that it starts, with `import tensordict` meaning the
reference. --enable does so for every program in this environment, until --disable."""


def main(arguments: list[str]) -> None:
    match arguments:
        case ["-h" | "--help"]:
            print(USAGE)
        case ["--enable" | "--disable" as switch]:
            try:
                print(environment.enable() if switch == "--enable" else environment.disable())
            except OSError as error:
                _refuse(f"cannot change {environment.switch_file()}: {error.strerror}")
        case ["-m", module, *rest]:
            _start(["-m", *rest], os.getcwd())
            # What `python -m` itself calls: unlike `run_module`, it runs in the real `__main__`.
            runpy._run_module_as_main(module)  # type: ignore[attr-defined]
        case ["-c", code, *rest]:
            _run(code, "<string>", _start(["-c", *rest], ""))
        case ["-", *_]:
            _run(sys.stdin.buffer.read(), "<stdin>", _start(arguments, ""))
        case [script, *_] if not script.startswith("-"):
            _run_script(script, arguments)
        case _:
            _refuse(f"expected a program to run\n{USAGE}")


def _refuse(cause: str) -> NoReturn:
    print(f"tensordict_ref: {cause}", file=sys.stderr)
    sys.exit(2)


def _start(argv: list[str], folder: str) -> dict[str, Any]:
    """The namespace of a new `__main__`, where pickle and spawned children look for the program."""
    sys.argv = argv
    if not sys.flags.safe_path:
        sys.path[0] = folder
    install()
    module = sys.modules["__main__"] = ModuleType("__main__")
    vars(module)["__builtins__"] = builtins
    return vars(module)


def _run_script(script: str, argv: list[str]) -> None:
    path = os.path.abspath(script)
    if pkgutil.get_importer(path):  # A folder or a zip file, which holds a `__main__.py`.
        if sys.flags.safe_path:
            sys.path.insert(0, path)
        _start(argv, path)
        runpy._run_module_as_main("__main__", alter_argv=False)  # type: ignore[attr-defined]
        return
    try:
        with open(path, "rb") as file:
            source = file.read()
    except OSError as error:
        _refuse(f"cannot open {script!r}: {error.strerror}")
    namespace = _start(argv, os.path.dirname(os.path.realpath(path)))
    namespace["__file__"] = path
    _run(source, path, namespace)


def _run(source: str | bytes, name: str, namespace: dict[str, Any]) -> None:
    try:
        exec(compile(source, name, "exec", dont_inherit=True), namespace)
    except Exception as error:
        assert error.__traceback__
        frames = error.__traceback__.tb_next  # The program's own.
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(1)
