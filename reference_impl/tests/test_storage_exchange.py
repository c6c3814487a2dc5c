"""Upstream and the reference each write files, in a process of their own, and read the other's."""

import os
import subprocess
import sys

import pytest

from tensordict_conformance.backends.pypi import install
from tensordict_spec.editions import RELEASES

PROGRAM = """
import collections, pickle, sys
from pathlib import Path

import tensordict as lib
import torch
from tensordict import MetaData, NonTensorData, NonTensorStack, TensorDict, nn
from torch.distributions import Normal


@lib.tensorclass
class Step:
    obs: torch.Tensor
    note: str = None
    spare: torch.Tensor = None


class State(lib.TypedTensorDict):
    obs: torch.Tensor


def dense(n=0):
    entries = {"obs": torch.arange(6.0).view(2, 3) + n, "next": {"done": torch.arange(2) > 0}}
    return TensorDict({**entries, "task": f"task {n}"}, [2], names=["time"])


def objects():
    rows = NonTensorStack("push", "pull")
    td = TensorDict(rows=rows, raw=NonTensorStack(b"a", b"b"), batch_size=[2])
    values = {"none": None, "labels": {1: "cat"}, "form": collections.OrderedDict, "d": {"a": [1]}}
    td.update({key: NonTensorData(value, batch_size=[2]) for key, value in values.items()})
    return td.set("run", MetaData("first", batch_size=[2]))


SAVES = {
    "dense": dense(),
    "odd": TensorDict({"a/b c": torch.ones(1).bfloat16(), "..": {"": torch.zeros(0)}, "bare": {}}),
    "lazy": lib.LazyStackedTensorDict(
        dense(), dense(1).set("extra", torch.ones(2)), stack_dim=1, stack_dim_name="env"
    ),
    "record": Step(obs=torch.ones(2), note="first", batch_size=[2]),
    "mixed": TensorDict(steps=lib.lazy_stack([Step(obs=torch.ones(n), note="a") for n in (1, 2)])),
    "objects": objects(),
    "ragged": TensorDict(words=torch.nested.nested_tensor([torch.ones(1), torch.ones(3)])),
}
PICKLES = {"dense": dense(), "locked": dense().lock_(), "lazy": SAVES["lazy"]}
PICKLES["rows"] = objects().select("rows")
OTHERS = {
    **{name: SAVES[name] for name in ("record", "mixed", "objects")},
    "typed": State(obs=torch.ones(2), batch_size=[2]),
    "no-members": lib.LazyStackedTensorDict(batch_size=[2]),
    "unbatched": dense().set("scale", lib.UnbatchedTensor(torch.ones(5))),
    "params": lib.TensorDictParams(dense().exclude("task")),
    "part": dense()._get_sub_tensordict(slice(1, 2)),
    "consolidated": dense().consolidate().unlock_(),
    "consolidated-record": TensorDict(step=SAVES["record"]).consolidate().unlock_(),
    "shared": dense().exclude("task").share_memory_(),
}


def modules():
    torch.manual_seed(0)
    head = torch.nn.Sequential(torch.nn.Linear(3, 4), nn.NormalParamExtractor())
    net = lambda: nn.TensorDictModule(head, ["obs"], ["loc", "scale"])
    sampler = nn.ProbabilisticTensorDictModule(
        ["loc", "scale"], ["act"], distribution_class=Normal, return_log_prob=True
    )
    named = nn.TensorDictModule(torch.nn.Tanh(), {"loc": "input"}, ["act"], out_to_in_map=False)
    return {
        "selected": net().select_out_keys("loc"),
        "sequence": nn.TensorDictSequential(net(), named).select_out_keys("act"),
        "actor": nn.ProbabilisticTensorDictSequential(net(), sampler),
        "wrapper": nn.TensorDictModuleWrapper(net()),
    }


def told(value):
    if isinstance(value, torch.Tensor):
        rows = [row.tolist() for row in value.unbind(0)] if value.is_nested else value.tolist()
        return value.dtype, rows
    head = type(value).__name__.lstrip("_"), value.batch_size
    if isinstance(value, (NonTensorStack, NonTensorData, MetaData)):
        return head, value.tolist()
    if lib.is_tensorclass(value):
        return head, told(value._tensordict)
    if isinstance(value, lib.LazyStackedTensorDict):
        return head, value.names, value.stack_dim, [told(member) for member in value.tensordicts]
    return head, value.names, {key: told(value.get(key)) for key in value.keys()}


def write(folder):
    for name, td in SAVES.items():
        td.save(folder / name)
        td.save(folder / f"{name}.tdz")
        td.save(folder / f"{name}-small.tdz", compression="deflate")
    mapped = dense().memmap(folder / "mapped")
    for name, td in {**PICKLES, "mapped": mapped, "modules": modules()}.items():
        torch.save(td, folder / f"{name}.pt")
    (folder / "all.pickle").write_bytes(pickle.dumps(PICKLES | OTHERS))
    dense().save(folder / "log")


def read(folder, with_modules):
    for name, td in SAVES.items():
        for path in (name, f"{name}.tdz", f"{name}-small.tdz"):
            found = told(lib.load(folder / path, allow_pickle=None if is_reference else True))
            assert found == told(td), (path, found, told(td))
    for name, td in PICKLES.items():
        for weights_only in (False, True):
            back = torch.load(folder / f"{name}.pt", weights_only=weights_only)
            assert (told(back), back.is_locked) == (told(td), td.is_locked), (name, told(back))
    for name, back in pickle.loads((folder / "all.pickle").read_bytes()).items():
        td = (PICKLES | OTHERS)[name]
        assert (told(back), back.is_locked) == (told(td), td.is_locked), (name, told(back))
    mapped = torch.load(folder / "mapped.pt", weights_only=False)
    assert mapped.is_memmap() and mapped["obs"].tolist() == dense()["obs"].tolist()
    loaded = torch.load(folder / "modules.pt", weights_only=False) if with_modules else {}
    for name, module in loaded.items():
        own = modules()[name]
        assert (module.out_keys, told(module(dense()))) == (own.out_keys, told(own(dense()))), name


def grow(folder, rows):
    lib.append_memmap(folder / "log", dense())
    log = lib.load(folder / "log")
    assert log["obs"].tolist() == dense()["obs"].tolist() * (rows // 2)


ours, theirs = Path("ours"), Path("theirs")
is_reference = "tensordict_ref" in sys.modules
assert is_reference == (sys.argv[1] == "reference")
write(ours if is_reference else theirs)
print("written", flush=True)
input()
read(theirs if is_reference else ours, with_modules=is_reference)
grow(theirs if is_reference else ours, 4)
print("read", flush=True)
input()
grow(ours if is_reference else theirs, 6)
if is_reference:
    read(ours, with_modules=True)
    # Upstream does not record how many members a stack has, and an overwrite must find them all.
    SAVES["lazy"][:, :1].save(theirs / "lazy")
    assert not (theirs / "lazy/1").exists()
print("done", flush=True)
"""


@pytest.mark.upstream
@pytest.mark.parametrize("release", RELEASES.values())
def test_each_reads_what_the_other_writes(tmp_path, release):
    (tmp_path / "program.py").write_text(PROGRAM)
    upstream = {**os.environ, "PYTHONPATH": str(install(f"tensordict=={release}"))}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": tmp_path}
    drop_in = [sys.executable, "-m", "tensordict_ref", "program.py", "reference"]
    with (
        subprocess.Popen([sys.executable, "program.py", "upstream"], env=upstream, **pipes) as one,
        subprocess.Popen(drop_in, **pipes) as other,
    ):
        for stage in ("written", "read", "done"):
            assert [side.stdout.readline().strip() for side in (one, other)] == [stage, stage]
            for side in (one, other) if stage != "done" else ():
                print(file=side.stdin, flush=True)
