"""Saves under faults: writers that die, files that are damaged, and disks that fill up."""

import itertools
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
import threading
import traceback
from pathlib import Path

import pytest
import torch

import tensordict_ref as lib
from tensordict_ref import NonTensorData, NonTensorStack, TensorDict

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


@lib.tensorclass
class Step:
    obs: torch.Tensor


def old():
    team = lib.lazy_stack([TensorDict(x=torch.tensor(n)) for n in (1, 2)])
    data = {"obs": torch.ones(2, 3), "team": team, "tags": NonTensorData({1}, batch_size=[2])}
    return TensorDict({**data, "task": NonTensorStack("push", "pull")}, [2])


def new():
    # A folder takes the place of a file, and a tensorclass that of a stack.
    data = {"obs.memmap": {"x": torch.zeros(1)}, "team": Step(obs=torch.zeros(1), batch_size=[1])}
    return TensorDict({**data, "tags": "none", "task": torch.zeros(1)}, [1])


def told(value):
    if isinstance(value, torch.Tensor):
        return value.dtype, value.tolist()
    if value._is_non_tensor:
        return value.tolist()
    return list(value.batch_size), {key: told(item) for key, item in value._items()}


def contents(folder):
    return {file: file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()}


def in_child(function):
    """The exit status of a forked call. An error gives 1."""
    if pid := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    try:
        torch.set_num_threads(1)  # A fork would wait for OpenMP threads that it lacks.
        function()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def killed_at(step, function):
    """Whether `function` was killed before its change number `step` to the file system."""
    steps = itertools.count()
    changes = ("os.rename", "os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod")

    def hook(event, arguments):
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if (writes or event in changes) and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    status = in_child(lambda: (sys.addaudithook(hook), function()))
    assert status in (0, -signal.SIGKILL)
    return status != 0


def rows(count):
    return TensorDict(obs=torch.ones(count), next={"obs": torch.ones(count)}, batch_size=[count])


OVERWRITES = {
    "directory": (old(), new(), lambda path: new().save(path)),
    "atomic": (rows(1), rows(2), lambda path: rows(2).save(path, atomic=True)),
    "archive.tdz": (old(), new(), lambda path: new().save(path)),
    "append": (rows(1), rows(3), lambda path: lib.append_memmap(path, rows(2))),
    "entry": (
        rows(1),
        rows(1).set(("more", "x"), torch.zeros(1)),
        lambda path: lib.load(path).memmap_().make_memmap(("more", "x"), [1]),
    ),
}


@pytest.mark.parametrize("name", OVERWRITES)
def test_killed_writer_leaves_old_or_new(tmp_path, name):
    before, after, overwrite = OVERWRITES[name]
    path, outcomes = tmp_path / name, []
    keeps_others = name not in ("atomic", "archive.tdz")
    for step in itertools.count():
        before.save(path)
        assert not path.is_dir() or not list(path.glob(".*")), "the next save tidies up"
        if keeps_others:
            (path / "notes.txt").write_text("mine")
        was_killed = killed_at(step, lambda: overwrite(path))
        left = contents(tmp_path)
        loaded = lib.load(path)
        outcomes.append([told(before), told(after)].index(told(loaded)))
        if name in ("atomic", "append"):
            assert told(lib.load(path / "next")) == told(loaded["next"])
        assert contents(tmp_path) == left, "loading changes no file"
        assert not keeps_others or (path / "notes.txt").read_text() == "mine"
        if not was_killed:
            break
    assert outcomes == sorted(outcomes)
    assert (outcomes[0], outcomes[-1]) == (0, 1)


def test_readers_see_whole_saves_while_two_writers_race(tmp_path):
    saves = [rows(count) * count for count in (1, 2)]
    saves[0].save(tmp_path)
    writers = [
        threading.Thread(target=lambda td=td: [td.save(tmp_path) for _ in range(15)])
        for td in saves
    ]
    for writer in writers:
        writer.start()
    while any(writer.is_alive() for writer in writers):
        assert told(lib.load(tmp_path)) in map(told, saves)
        writers[0].join(0.005)  # A reader that never waits starves them of the interpreter.
    assert sorted(os.listdir(tmp_path)) == ["meta.json", "next", "obs.memmap"]


@pytest.mark.parametrize("name", [*OVERWRITES, "consolidated"])
def test_new_data_is_synced_before_anything_old_goes(tmp_path, name):
    path = tmp_path / name
    before, _, overwrite = OVERWRITES.get(name, (None, None, rows(2).consolidate))
    rows(1).consolidate(path) if before is None else before.save(path)

    def states():
        files = (file for file in tmp_path.rglob("*") if file.is_file())
        return {(file.stat().st_ino, file.stat().st_size) for file in files}

    def watched():
        synced, fsync, commits = states(), os.fsync, []

        def record(descriptor):
            fsync(descriptor)
            synced.add((os.fstat(descriptor).st_ino, os.fstat(descriptor).st_size))

        def hook(event, arguments):
            if event in ("os.rename", "os.remove") and not commits:
                commits.append(states() <= synced)

        os.fsync = record
        sys.addaudithook(hook)
        overwrite(path)
        assert commits == [True]

    assert in_child(watched) == 0


def test_no_way_of_saving_takes_a_file_of_the_users(tmp_path):
    rows(1).save(tmp_path / "rows.tdz")
    folder = tmp_path / "run"
    ways = [
        lambda: rows(1).save(folder),
        lambda: rows(1).memmap_like(folder),
        lambda: lib.unpack_memmap(tmp_path / "rows.tdz", folder),
    ]
    for name in ("meta.json", "next/meta.json", "obs.memmap"):
        for content in ('{"shape": [1]}', '{"author": "me",}', "[1]", "my notes"):
            shutil.rmtree(folder, ignore_errors=True)
            (folder / "next").mkdir(parents=True)
            (folder / name).write_text(content)
            for way in ways:
                with pytest.raises(FileExistsError, match=name):
                    way()
            with pytest.raises(RuntimeError, match="no saved tensordict"):
                rows(1).save(folder, atomic=True)
            assert contents(folder) == {folder / name: content.encode()}


def loads_whole_or_names(path, expected, culprit):
    """Whether the load was refused."""
    try:
        loaded = told(lib.load(path))
    except (ValueError, RuntimeError, FileNotFoundError) as error:
        assert str(culprit) in str(error)
        return True
    assert loaded == expected
    return False


def test_any_lost_or_truncated_file_is_named(tmp_path):
    old().save(tmp_path)
    generator = random.Random(0)
    for file, content in contents(tmp_path).items():
        for length in (None, 0, len(content) - 1, generator.randrange(len(content))):
            file.unlink() if length is None else file.write_bytes(content[:length])
            left = contents(tmp_path)
            assert loads_whole_or_names(tmp_path, None, file)
            assert contents(tmp_path) == left
            file.write_bytes(content)


def test_garbled_metadata_gives_the_data_or_an_error(tmp_path):
    # Tensors and the values of objects carry no checksum, so the format cannot tell for them.
    td = old().exclude("task")
    td.save(tmp_path)
    files = sorted(tmp_path.rglob("meta.json"))
    generator, refused = random.Random(0), 0
    for _ in range(600):
        file = generator.choice(files)
        content = file.read_bytes()
        garbled = bytearray(content)
        garbled[generator.randrange(len(content))] = generator.choice(b'019-.ex"[]{},: \0\xff')
        file.write_bytes(garbled)
        refused += loads_whole_or_names(tmp_path, told(td), tmp_path)
        file.write_bytes(content)
    assert refused > 300


@pytest.mark.parametrize("compression", ["stored", "deflate", "bzip2", "lzma"])
def test_damaged_archive_gives_the_data_or_an_error(tmp_path, compression):
    path = tmp_path / "saved.tdz"
    td = old().exclude("team").set("obs", torch.full([2, 3], 1.1))
    td.save(path, compression=compression)
    content, generator = path.read_bytes(), random.Random(0)
    # Uncompressed tensors are mapped, not read, so their checksums go unchecked.
    start = content.find(td["obs"].numpy().tobytes())
    positions = [at for at in range(len(content)) if start < 0 or not start <= at < start + 24]
    refused = 0
    for position in generator.sample(positions, 150):
        garbled = bytearray(content)
        garbled[position] ^= 1 << generator.randrange(8)
        path.write_bytes(garbled)
        refused += loads_whole_or_names(path, told(td), path)
    assert refused > 50
    for length in generator.sample(range(len(content)), 20):
        path.write_bytes(content[:length])
        assert loads_whole_or_names(path, None, path)


LARGE = 10_000
WRITES = {
    "directory": lambda path: rows(LARGE).save(path),
    "threads": lambda path: rows(LARGE).save(path, num_threads=2, return_early=True).result(),
    "archive.tdz": lambda path: rows(LARGE).save(path),
    "append": lambda path: lib.append_memmap(path, rows(LARGE)),
    "entry": lambda path: (
        lib.load(path).memmap_().make_memmap_from_tensor("x", torch.ones(1, LARGE))
    ),
}


@pytest.mark.parametrize("name", WRITES)
def test_full_disk_names_the_cause_and_changes_nothing(tmp_path, name):
    rows(1).save(tmp_path / name)
    before = contents(tmp_path)

    def overfill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGE, LARGE))
        with pytest.raises(OSError, match=f"File too large.*{name}"):
            WRITES[name](tmp_path / name)

    assert in_child(overfill) == 0
    assert contents(tmp_path) == before


def test_read_only_files_map_privately():
    folder = Path(tempfile.mkdtemp())  # Other users cannot reach pytest's folders.
    folder.chmod(0o755)
    rows(1).save(folder)

    def read():
        (folder / "obs.memmap").chmod(0o444)
        if os.getuid() == 0:  # Root can write any file.
            os.setuid(65534)
        lib.load(folder).fill_("obs", 3)
        assert lib.load(folder)["obs"].tolist() == [1]
        with pytest.raises(PermissionError, match=r"obs\.memmap"):
            lib.load(folder, mode="r+")

    try:
        assert in_child(read) == 0
    finally:
        shutil.rmtree(folder)


def test_huge_metadata_is_refused_unread(tmp_path):
    rows(1).save(tmp_path)
    os.truncate(tmp_path / "next/meta.json", 1 << 29)
    with pytest.raises(ValueError, match=r"next/meta\.json takes 536870912 bytes"):
        lib.load(tmp_path)


def test_plain_pickle_cannot_change_a_class(tmp_path):
    TensorDict(tags={1}).save(tmp_path)
    change = b"cfractions\nFraction\n(N}Vplanted\nI1\nstb."
    (tmp_path / "tags/other.pickle").write_bytes(change)
    with pytest.raises(RuntimeError, match="a change to the class Fraction"):
        lib.load(tmp_path)
