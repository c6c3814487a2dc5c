"""
Testing your own backend
========================

The conformance suite runs on any package that offers the TensorDict API, or a part of it. We write
a very small one, let the suite find a bug in it, and mend the bug.
"""

# %%
# A backend in thirty lines
# -------------------------
# The suite builds containers with the constructor, and reads them through
# ``is_tensor_collection``, ``keys``, ``get`` and ``batch_size``. With those in place, it can test
# any other method. Ours has one, :meth:`~tensordict.TensorDictBase.flatten_keys`.
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt

source = """
import torch


class TensorDictBase:
    def keys(self):
        return self.entries.keys()

    def get(self, key, default=None):
        first, *rest = (key,) if isinstance(key, str) else key
        value = self.entries.get(first, default)
        return value.get(rest, default) if rest else value

    def flatten_keys(self, separator=".", inplace=False, is_leaf=None):
        flat = {}
        for key, value in self.entries.items():
            if is_tensor_collection(value):
                inner = value.flatten_keys(separator).entries
                found = {key + separator + name: leaf for name, leaf in inner.items()}
            else:
                found = {key: value}
            flat.update(found)
        return TensorDict(flat, self.batch_size)


class TensorDict(TensorDictBase):
    def __init__(self, source, batch_size=()):
        self.batch_size = torch.Size(batch_size)
        self.entries = {
            key: TensorDict(value, batch_size) if isinstance(value, dict) else value
            for key, value in source.items()
        }


def is_tensor_collection(value):
    return isinstance(value, TensorDictBase)
"""

scratch = tempfile.TemporaryDirectory()
folder = Path(scratch.name)
module = folder / "tiny.py"
_ = module.write_text(source)

# %%
# Run the suite
# -------------
# In a shell, the command is ``tdspec run --backend module:tiny --select ...``. Its workers see
# ``tiny`` under the name ``tensordict``. A case id has an API name, one of its promises, and the
# kind of container; ``tdspec list`` prints them all. We select those that a first draft should
# pass.
promises = ["joins", "source-kept", "shares", "collision"]
cases = [f"TensorDictBase.flatten_keys::{promise}[dense]" for promise in promises]


def tdspec_run(*options):
    command = [sys.executable, "-m", "tensordict_conformance", "run", "--backend", "module:tiny"]
    command += [f"--select={case}" for case in cases]
    done = subprocess.run([*command, *options], cwd=folder, capture_output=True, text=True)
    print((done.stdout + done.stderr).replace(str(folder), "."))
    return done.returncode


status = tdspec_run("--json", "draft.json", "--write-deviations", "known.yaml")
assert status == 1

# %%
# The report quotes the promise, and the statement that broke it. If a tensordict has both the key
# ``"a.b"`` and the path ``("a", "b")``, our method silently loses one of them. The script that the
# report names repeats the failure without the suite, for a debugger or a bug report.
#
# Live with a bug
# ---------------
# We also asked for a list of known deviations. Fill in the reasons, commit it, and pass it with
# ``--deviations``: CI is then green until something else breaks. The list is strict, so a case
# that starts to pass fails the run until you remove it.
print((folder / "known.yaml").read_text())

# %%
# Or mend it
# ----------
# Two lines do it.
mended = """\
            if clash := flat.keys() & found.keys():
                raise KeyError(f"Flattening gives {sorted(clash)} twice.")
            flat.update(found)
"""
module.write_text(source.replace("            flat.update(found)\n", mended))

status = tdspec_run("--json", "mended.json")
assert status == 0

# %%
# ``--json`` wrote each run's results in a versioned format, for your own tools.
fig, ax = plt.subplots(figsize=(6, 2), layout="constrained")
for row, run in enumerate(["draft", "mended"]):
    results = json.loads((folder / f"{run}.json").read_text())
    for case in results["cases"]:
        box = {"boxstyle": "round,pad=0.6", "color": "C0" if case["status"] == "pass" else "C3"}
        column = cases.index(case["id"])
        ax.text(column, row, case["status"], bbox=box, color="white", ha="center", va="center")
ax.set_xticks(range(len(promises)), promises)
ax.set_yticks([0, 1], ["draft", "mended"])
ax.set(xlim=(-0.5, len(promises) - 0.5), ylim=(1.5, -0.5), title="Promises of flatten_keys")
plt.show()

# %%
# From here, widen the selection one name at a time: ``inplace`` and ``is_leaf`` are still ignored,
# and ``--select TensorDictBase.flatten_keys`` will say so. :doc:`/backends` shows how a plug-in
# declares what you leave out, and builds a backend on NumPy. :doc:`/conformance` has the options,
# and the way to run the same cases under pytest.
scratch.cleanup()
