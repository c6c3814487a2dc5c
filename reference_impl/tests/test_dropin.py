"""Standing in for `tensordict`, beside a rival package of that name and without one."""

import os
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

import tensordict_ref

PROGRAM = """
import importlib.metadata, importlib.util, multiprocessing, pickle, subprocess, sys

class Marker: ...

def which():
    import tensordict.utils
    return tensordict.utils.__name__

if __name__ == "__main__":
    import tensordict, tensordict_ref
    import tensordict.base
    from tensordict.utils import __name__ as utils

    assert tensordict is tensordict_ref and utils == "tensordict_ref.utils"
    assert tensordict.base.TensorDictBase is tensordict_ref.TensorDictBase
    assert importlib.util.find_spec("tensordict._dropin.spare") is None
    import tensordict.__main__ as late
    assert late is sys.modules["tensordict_ref.__main__"]
    # TorchRL 0.15 installs only beside a release in this range.
    from packaging.specifiers import SpecifierSet
    assert importlib.metadata.version("tensordict") in SpecifierSet(">=0.15.2,<0.16.0")
    assert tensordict.__version__ == "0.16.2+ref"
    assert type(pickle.loads(pickle.dumps(Marker()))) is Marker
    child = subprocess.Popen(
        [sys.executable, "-c", "import tensordict; print(tensordict.__name__)"],
        stdout=subprocess.PIPE, text=True,
    )
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(pool.apply(which), child.communicate()[0].strip(), sys.argv[1:], sys.path[0])
"""
WHICH = "import tensordict; print(tensordict.__name__)"


@pytest.fixture
def rival(tmp_path):
    """A folder that holds another `tensordict`, with its metadata."""
    folder = tmp_path / "rival"
    (folder / "tensordict").mkdir(parents=True)
    (folder / "tensordict" / "__init__.py").touch()
    (folder / "tensordict-0.1.dist-info").mkdir()
    (folder / "tensordict-0.1.dist-info" / "METADATA").write_text("Name: tensordict\nVersion: 0.1")
    return folder


def python(*arguments, cwd, path=(), executable=sys.executable):
    entries = [*map(str, path), str(Path(tensordict_ref.__file__).parent.parent)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(entries)}
    command = [executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)


def test_script_and_its_children_get_the_reference(tmp_path, rival):
    script = tmp_path / "a folder" / "program.py"
    script.parent.mkdir()
    script.write_text(PROGRAM)
    done = python("-m", "tensordict_ref", script, "-c", "x y", cwd=tmp_path, path=[rival])
    assert done.stdout == f"tensordict_ref.utils tensordict_ref ['-c', 'x y'] {script.parent}\n"


def test_module_keeps_its_arguments_and_exit_status(tmp_path):
    (tmp_path / "tool.py").write_text(f"{WHICH}\nimport sys\nprint(__name__, sys.argv)\nexit(7)")
    done = python("-m", "tensordict_ref", "-m", "tool", "--help", cwd=tmp_path)
    assert done.stdout == f"tensordict_ref\n__main__ {[str(tmp_path / 'tool.py'), '--help']}\n"
    assert done.returncode == 7


def test_code_fails_with_its_own_traceback(tmp_path):
    done = python("-m", "tensordict_ref", "-c", f"{WHICH}; 1 / 0", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "tensordict_ref\n")
    assert "ZeroDivisionError" in done.stderr
    assert "launch.py" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"), [([], "usage:"), (["-m"], "usage:"), (["nowhere.py"], "nowhere.py")]
)
def test_bad_arguments_exit_2(arguments, cause, capsys):
    from tensordict_ref._dropin.launch import main

    with pytest.raises(SystemExit, match="2"):
        main(arguments)
    assert cause in capsys.readouterr().err


def test_install_refuses_once_a_rival_is_imported(tmp_path, rival):
    code = "import tensordict, tensordict_ref; tensordict_ref.install()"
    done = python("-c", code, cwd=tmp_path, path=[rival])
    assert f"RuntimeError: another tensordict is already imported, from {rival}" in done.stderr


def test_enable_and_disable_switch_an_environment(tmp_path, rival):
    venv.create(tmp_path / "env", symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(tmp_path / "env")}))
    (packages / "shared.pth").write_text("\n".join([str(rival), *site.getsitepackages()]))
    there = {"cwd": tmp_path, "executable": tmp_path / "env" / "bin" / "python"}
    assert python("-m", "tensordict_ref", "--enable", **there).returncode == 0
    assert python("-c", WHICH, **there).stdout == "tensordict_ref\n"
    assert python("-c", WHICH, **there, path=[rival]).stdout == "tensordict\n"
    assert python("-m", "tensordict_ref", "--disable", **there).returncode == 0
    assert python("-c", WHICH, **there).stdout == "tensordict\n"
