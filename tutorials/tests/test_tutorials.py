"""The site's build runs the tutorials on the reference. These tests cover the other two ways.

They need that build's notebooks and a download of upstream, so `make tutorials` runs them.
"""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient

from tensordict_conformance.backends import pypi

TUTORIALS = Path(__file__).parents[1]
GALLERY = TUTORIALS.parent / "docs" / "tutorials"
TIMEOUT = 300

# The methods of an ordinary day's work. Some tutorial must call each.
EVERYDAY = """
__getitem__ __setitem__ __contains__ __len__ get set set_ set_at_ setdefault update update_ pop del_
keys values items select exclude rename_key_ flatten_keys unflatten_keys batch_size names device
to clone empty apply apply_ lock_ unlock_ fill_ zero_ detach contiguous to_dict to_tensordict
reshape view flatten unflatten squeeze unsqueeze permute transpose expand split chunk unbind gather
where mean sum save load memmap_ state_dict share_memory_ consolidate to_module send recv
"""

# Runs a script, then tells which `tensordict` it had.
RUN = """
import runpy, sys
runpy.run_path(sys.argv[1], run_name="__main__")
import tensordict
print(tensordict.__name__, tensordict.__version__)
"""

each_tutorial = pytest.mark.parametrize(
    "script", sorted(TUTORIALS.glob("*.py")), ids=lambda script: script.stem
)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder. Tests run in parallel, so each process gets one thread."""
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


def test_the_tutorials_call_every_everyday_method():
    records = list(GALLERY.glob("*.uses.json"))
    assert records, "Run `make docs` first."
    used = {name for record in records for name in json.loads(record.read_text())}
    assert [word for word in EVERYDAY.split() if f"TensorDictBase.{word}" not in used] == []


@each_tutorial
def test_the_download_shows_no_raw_markup(script):
    notebook = nbformat.read(GALLERY / f"{script.stem}.ipynb", as_version=4)
    text = "\n".join(cell.source for cell in notebook.cells)
    assert not re.findall(r":\w+:`.*|docs/\S+\.md|^\.\. .*", text, re.MULTILINE)


@each_tutorial
def test_script_runs_on_upstream(script, folder):
    path = [str(pypi.install("tensordict==0.15.7")), os.environ.get("PYTHONPATH")]
    settings = {"PYTHONPATH": os.pathsep.join(filter(None, path)), "MPLBACKEND": "Agg"}
    done = subprocess.run(
        [sys.executable, "-c", RUN, str(script)],
        cwd=folder,
        env=os.environ | settings,
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[-1] == "tensordict 0.15.7"
    assert not list(folder.iterdir())


@each_tutorial
def test_notebook_runs_in_a_kernel(script, folder, monkeypatch):
    file = GALLERY / f"{script.stem}.ipynb"
    assert file.exists(), f"{file} is missing. Run `make docs` first."
    notebook = nbformat.read(file, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("import tensordict; tensordict.__name__"))
    notebook.cells[-1].pop("id")  # The gallery writes a version of the format that has no ids.

    monkeypatch.delenv("MPLBACKEND", raising=False)
    monkeypatch.setenv("IPYTHONDIR", str(folder.parent / "ipython"))
    kernel = AsyncKernelManager(ip="127.0.0.1")
    # With no installed kernels to choose from, it starts one in this interpreter.
    kernel.kernel_spec_manager.kernel_dirs = []
    client = NotebookClient(notebook, km=kernel, timeout=TIMEOUT, startup_timeout=TIMEOUT)
    client.execute(cwd=str(folder), cleanup_kc=True)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert outputs[-1].data["text/plain"] == "'tensordict_ref'"
    pictures = [output for output in outputs if "image/png" in output.get("data", ())]
    assert len(pictures) == script.read_text(encoding="utf-8").count("plt.show()")
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert not list(folder.iterdir())
