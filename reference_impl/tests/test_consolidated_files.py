"""Consolidated files under faults, and between the reference and upstream."""

import itertools
import os
import pickle
import random
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import torch

import tensordict_ref as ref
from tensordict_conformance.backends import pypi
from tensordict_spec.editions import RELEASES


def batch(fill):
    nested = {"step": torch.full([4], fill), "done": torch.full([4], bool(fill))}
    data = {"obs": torch.full([4, 3000], float(fill)), "next": nested, "task": f"task-{fill}"}
    return ref.TensorDict(data, [4], names=["env"])


def same(first, second):
    def plain(td):
        return {key: value.tolist() for key, value in td.items(True, True, is_leaf=is_leaf)}

    is_leaf = ref.is_leaf_nontensor
    return plain(first) == plain(second)


def in_child(function):
    """The exit code of a fork that calls `function`."""
    if not (child := os.fork()):
        try:
            torch.set_num_threads(1)  # A fork would wait for OpenMP threads that it lacks.
            function()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def kill_at(step):
    """End this process before its `step`-th line in the modules that write files."""
    count = itertools.count()

    def trace(frame, event, _):
        if not frame.f_code.co_filename.endswith("files.py") and frame.f_code.co_name != "chunks":
            return None
        if event == "line" and next(count) == step:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    sys.settrace(trace)


@pytest.mark.parametrize("way", ["mapped", "buffered", "own file"])
def test_a_killed_writer_leaves_the_old_file_or_the_new(tmp_path, way):
    file, old, new = tmp_path / "td.bin", batch(0), batch(1)
    if way == "own file":
        new["task"] = "task-0"
    outcomes = []
    for step in itertools.count():
        old.consolidate(file)

        def write(step=step):
            source = new
            if way == "own file":
                source = ref.from_consolidated(file).update_(new.exclude("task"))
            kill_at(step)
            source.consolidate(file, use_buffer=way == "buffered")

        code = in_child(write)
        loaded = ref.from_consolidated(file)
        outcomes.append("new" if same(loaded, new) else "old" if same(loaded, old) else "mixed")
        if code != -signal.SIGKILL:
            break
    assert code == 0 and step > 10
    assert [outcome for outcome, _ in itertools.groupby(outcomes)] == ["old", "new"]


def test_a_write_that_runs_out_of_room_names_the_file_and_keeps_the_old_one(tmp_path):
    file, new = tmp_path / "td.bin", batch(1)
    batch(0).consolidate(file)

    def write():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
        with pytest.raises(OSError, match=r"td\.bin"):
            new.consolidate(file)

    assert in_child(write) == 0
    assert same(ref.from_consolidated(file), batch(0))
    assert list(tmp_path.iterdir()) == [file]


@pytest.fixture
def stored(tmp_path):
    """A small file, and the offset of its metadata."""
    stack = ref.lazy_stack([ref.TensorDict(reward=0.5, task=task) for task in "ab"])
    td = ref.TensorDict(obs=torch.rand(2, 3), step=torch.arange(2), rows=stack, batch_size=[2])
    td.consolidate(tmp_path / "whole.bin")
    content = (tmp_path / "whole.bin").read_bytes()
    return td, content, len(content) - 8 - int.from_bytes(content[-8:], "little")


def load(folder, content):
    """What loads, or None if the file is refused by name. Either way it stays as it is."""
    file = folder / "damaged.bin"
    file.unlink(missing_ok=True)
    file.write_bytes(content)
    try:
        return ref.from_consolidated(file)
    except RuntimeError as error:
        assert "damaged.bin" in str(error)
        return None
    finally:
        assert file.read_bytes() == content


def test_a_file_that_has_lost_or_gained_bytes_is_refused(tmp_path, stored):
    _, content, _ = stored
    for size in range(1, len(content)):
        assert load(tmp_path, content[:size]) is None
        assert load(tmp_path, content[size:]) is None
    for damaged in (b"", content + b"\0" * 8, b"\0" * 8 + content):
        assert load(tmp_path, damaged) is None


def test_garbled_metadata_never_gives_other_numbers(tmp_path, stored):
    """The format cannot tell a changed key or string, but it can tell a changed place."""
    td, content, start = stored
    generator, refused = random.Random(0), 0
    for _ in range(1500):
        damaged = bytearray(content)
        byte = generator.choice([generator.randrange(256), *b"0123456789-[]"])
        damaged[generator.randrange(start, len(content))] = byte
        loaded = load(tmp_path, bytes(damaged))
        refused += loaded is None
        if loaded is not None:
            assert [x.tolist() for x in loaded._tensors()] == [x.tolist() for x in td._tensors()]
    assert refused > 1000


def test_metadata_that_nests_without_end_is_refused(tmp_path):
    for depth in (400, 100_000):
        text = b'{"a": ' * depth + b"{}" + b"}" * depth
        assert load(tmp_path, text + len(text).to_bytes(8, "little")) is None


def test_a_hundred_levels_come_back(tmp_path):
    td = ref.TensorDict({("level",) * 100: torch.ones(1)})
    assert td.consolidate(tmp_path / "deep.bin").is_consolidated()
    assert ref.from_consolidated(tmp_path / "deep.bin")[("level",) * 100] == 1


def test_a_leaf_that_has_left_the_block_is_noticed():
    packed = batch(0).consolidate()
    packed["obs"].data = torch.ones(4, 3000)
    assert not packed.is_consolidated()


@pytest.mark.upstream
@pytest.mark.parametrize("release", RELEASES.values())
def test_either_implementation_reads_what_the_other_writes(tmp_path, release):
    script = Path(__file__).parent / "programs" / "consolidated_files.py"
    path = [str(pypi.install(f"tensordict=={release}")), *sys.path]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(path)}
    subprocess.run([sys.executable, script, release], cwd=tmp_path, env=environment, check=True)
    assert len(list(tmp_path.glob("*.bin"))) == 12


def test_torch_loads_a_consolidated_tensordict_with_weights_only(tmp_path):
    torch.save(batch(1).consolidate(), tmp_path / "td.pt")
    loaded = torch.load(tmp_path / "td.pt", weights_only=True)
    assert loaded.is_consolidated() and same(loaded, batch(1))


@pytest.mark.parametrize("to_file", [False, True])
def test_a_member_held_twice_has_one_place(tmp_path, to_file):
    a, b = (ref.TensorDict(x=torch.full((3,), n), y=torch.tensor(bool(n))) for n in (1, 0))
    path = tmp_path / "f" if to_file else None
    td = ref.lazy_stack([a, b, a]).consolidate(path, inplace=True)
    a["x"].add_(1)
    assert td.is_consolidated()
    back = ref.from_consolidated(path) if to_file else pickle.loads(pickle.dumps(td))
    assert back["x"][:, 0].tolist() == [2, 0, 2]
    assert back["y"].tolist() == [True, False, True]
