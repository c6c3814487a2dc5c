"""HDF5 files and zarr stores under killed writers, full disks and several processes."""

import itertools
import multiprocessing
import os
import pickle
import resource
import shutil
import signal
import subprocess
import sys
import traceback

import h5py
import numpy as np
import pytest
import torch
import zarr

import tensordict_ref as lib
from tensordict_ref import NonTensorData, NonTensorStack, TensorDict

pytestmark = pytest.mark.filterwarnings("ignore:The data type")
both = pytest.mark.parametrize("medium", ["h5", "zarr"])


def save(td, medium, place, **options):
    return getattr(td, f"to_{medium}")(place, **options)


def load(medium, place, **options):
    return getattr(lib, f"from_{medium}")(place, **options)


def contents(td):
    return {
        key: contents(value) if isinstance(value, lib.PersistentTensorDict) else value.tolist()
        for key, value in td.items()
    }


def read(medium, place):
    try:
        td = load(medium, place)
    except FileNotFoundError:
        return None
    found = contents(td)
    td.close()
    return found


def in_child(call):
    """The exit code of a forked process that makes the call."""
    if pid := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    try:
        call()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def killed_at(step, call):
    """Whether a process that makes the call lives to change the file system for the n-th time."""
    steps = itertools.count()

    def hook(event, arguments):
        changes = event in ("os.rename", "os.remove", "os.rmdir", "os.link", "os.truncate")
        if changes and next(steps) == step:
            os.kill(os.getpid(), signal.SIGKILL)

    code = in_child(lambda: (sys.addaudithook(hook), call()))
    assert code in (0, -signal.SIGKILL)
    return bool(code)


def version(number):
    entries = {"n": {"x": torch.full([2], number)}, f"only{number}": torch.ones(2, dtype=int)}
    return TensorDict(entries, [2])


OLD, NEW = ({"n": {"x": [n, n]}, f"only{n}": [1, 1]} for n in (1, 2))


@both
@pytest.mark.parametrize("older", [None, OLD])
def test_a_killed_save_leaves_the_old_data_or_the_new(tmp_path, medium, older):
    seen = []
    for step in itertools.count():
        place = tmp_path / str(step)
        notes = place / "n" / "notes" if older and medium == "zarr" else tmp_path / "notes"
        if older:
            save(version(1), medium, place).close()
        notes.write_text("mine")
        was_killed = killed_at(step, lambda place=place: save(version(2), medium, place))
        seen.append(read(medium, place))
        save(version(1), medium, place).close()
        assert read(medium, place) == OLD
        assert notes.read_text() == "mine"
        assert not list(place.rglob(".*"))
        if not was_killed:
            break
    assert [found for found, _ in itertools.groupby(seen)] == [older, NEW]


@pytest.mark.parametrize(
    ("change", "result"),
    [
        (lambda td: td.set(("n", "x"), torch.ones(2, 1)), OLD | {"n": {"x": [[1], [1]]}}),
        (lambda td: td.set_("only1", torch.tensor([5, 6])), OLD | {"only1": [5, 6]}),
        (lambda td: td.del_("n"), {"only1": [1, 1]}),
    ],
)
def test_a_killed_change_of_a_zarr_entry_leaves_the_old_or_the_new(tmp_path, change, result):
    version(1).to_zarr(tmp_path / "first", chunks=(1,))
    seen = []
    for step in itertools.count():
        place = shutil.copytree(tmp_path / "first", tmp_path / str(step))
        td = lib.from_zarr(place, mode="r+")
        was_killed = killed_at(step, lambda td=td: change(td))
        seen.append(contents(td))
        td["more"] = torch.zeros(2)
        assert read("zarr", place) == seen[-1] | {"more": [0, 0]}
        if not was_killed:
            break
    assert [found for found, _ in itertools.groupby(seen)] == [OLD, result]


@both
def test_new_data_is_synced_before_the_old_goes(tmp_path, medium, monkeypatch):
    place, synced, fsync = tmp_path / "data", set(), os.fsync
    save(version(1), medium, place).close()

    def recording(descriptor):
        if read(medium, place) == OLD:
            synced.add(os.fstat(descriptor).st_ino)
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", recording)
    save(version(2), medium, place).close()
    assert {item.stat().st_ino for item in [place, *place.rglob("*")] if item.is_file()} <= synced


def run_out_of_room(place, restrict):
    """Each write is refused, and the file reads as before."""
    rows, texts = 1_000, ["x" * 3_000] * 1_000
    td = TensorDict(x=torch.ones(rows), s=NonTensorStack(*"a" * rows), batch_size=[rows])
    td["n"] = td.select("x")
    td["blank"] = torch.zeros(()).expand(rows, 1_000)
    td = td.to_h5(place)
    td.file.create_dataset("packed", (rows, 1_000), "f4", compression="gzip")
    td.file.flush()
    before, large = td.to_tensordict(), torch.rand(rows, 1_000)
    restrict()
    writes = [lambda key=key: td.set(key, large) for key in ("x", "new", "n", "blank", "packed")]
    writes += [
        lambda: td.set("n", {"small": large[:, 0], "large": large}),
        lambda: td.set("s", NonTensorStack(*texts)),
        lambda: td.set_at_("s", NonTensorData("".join(texts)), 3),
        lambda: td.set_at_("blank", large[1:], slice(1, None)),
    ]
    for write in writes:
        with pytest.raises(OSError, match=place.name):
            write()
    td.close()
    after = lib.from_h5(place)
    assert after.get("s").tolist() == before.get("s").tolist()
    lib.assert_close(after.to_tensordict().exclude("s"), before.exclude("s"))


def test_hdf5_survives_a_limit_on_file_sizes(tmp_path):
    def restrict():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, 1_000_000))

    assert in_child(lambda: run_out_of_room(tmp_path / "data.h5", restrict)) == 0


def test_hdf5_survives_a_full_disk(tmp_path):
    mount = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=1m none "$0" && "$@"', tmp_path]
    if not shutil.which("unshare") or subprocess.run([*mount, "true"], check=False).returncode:
        pytest.skip("needs a mount namespace")
    subprocess.run([*mount, sys.executable, __file__, tmp_path / "data.h5"], check=True)


@pytest.mark.parametrize("options", [{}, {"chunks": (8,), "compressors": "auto"}])
def test_processes_lose_no_write_to_a_zarr_store(tmp_path, options):
    td = TensorDict(x=torch.zeros(12), n={"y": torch.zeros(12, 3)}, batch_size=[12])
    td = td.to_zarr(tmp_path / "data", **options)

    def work(rank):
        td[f"own{rank}"] = torch.zeros(12)
        for row in range(rank, 12, 3):
            td[row] = TensorDict(x=row, text=str(row))
        for row in range(12):
            td.set_at_(("n", "y"), 1.0, (row, rank))

    context = multiprocessing.get_context("fork")
    workers = [context.Process(target=work, args=[rank]) for rank in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    expected = {"x": [*range(12)], "n": {"y": [[1] * 3] * 12}, "text": [*map(str, range(12))]}
    assert contents(td) == expected | {f"own{rank}": [0] * 12 for rank in range(3)}


def test_a_forked_process_reads_an_hdf5_file_and_cannot_write_it(tmp_path):
    td = version(1).to_h5(tmp_path / "data")

    def work():
        for handle in (td, pickle.loads(pickle.dumps(td))):
            assert contents(handle) == OLD
            with pytest.raises(RuntimeError, match="forked"):
                handle[0] = version(2).select("n")[0]

    assert in_child(work) == 0


def bytes_moved(call):
    def count():
        with open("/proc/self/io") as stream:
            return sum(int(line.split()[1]) for line in stream if line[1:5] == "char")

    before = count()
    call()
    return count() - before


@both
@pytest.mark.skipif(not os.path.exists("/proc/self/io"), reason="needs Linux's counters")
def test_a_step_on_a_row_touches_as_much_of_a_longer_file(tmp_path, medium):
    def cost(rows):
        td = TensorDict(x=torch.ones(rows, 100), batch_size=[rows])
        td["text"] = NonTensorStack(*[f"{row:0100}" for row in range(rows)])
        td["some"] = NonTensorStack(*[None, "x" * 50] * (rows // 2))
        row = td[1].clone()
        save(td, medium, tmp_path / str(rows)).close()
        td = load(medium, tmp_path / str(rows), mode="r+")

        def step():
            td[7], td[[8]] = row, row.unsqueeze(0)
            td[9]["text"] = "new"
            assert (td[7]["text"], td[8]["some"]) == (row["text"], row["some"])
            assert td[[9]]["text"] == td.get_at("text", [9]).tolist() == ["new"]

        step()  # The first one imports modules.
        return bytes_moved(step)

    assert cost(10_000) < 1.5 * cost(1_000)


@pytest.mark.parametrize(
    "cell", [str, int, lambda n: (n, 1), lambda n: {"n": n}, lambda n: n % 2 or None]
)
def test_rewriting_objects_does_not_grow_an_hdf5_file(tmp_path, cell):
    place, sizes = tmp_path / "data", []
    TensorDict(batch_size=[300]).to_h5(place).close()
    for turn in range(12):
        td, cells = lib.from_h5(place, mode="r+"), [cell(1_000 + turn + n) for n in range(300)]
        td["rows"], td["one"] = NonTensorStack(*cells), NonTensorData(cells, batch_size=[300])
        td[turn] = TensorDict(rows=NonTensorData(cells[turn]))
        assert (td.get("rows").tolist(), td["one"]) == (cells, cells)
        td.close()
        sizes.append(place.stat().st_size)
    assert sizes[-1] == sizes[3]


@both
def test_a_column_takes_any_object_in_any_row(tmp_path, medium):
    dense = TensorDict(s=NonTensorStack(1, 2, 3), batch_size=[3])
    td = save(dense, medium, tmp_path / "data")
    values = [7, True, 0.5, "a", "", "b" * 99, None, (1, 2), [3], {"k": 1}, b"\0", "\0", 2**70]
    for turn, value in enumerate([*values, *"abc", None, 1, 2, 3]):
        td[turn % 3] = dense[turn % 3] = TensorDict(s=NonTensorData(value))
        assert repr(td.get("s").tolist()) == repr(dense.get("s").tolist())


def test_a_column_of_opaque_numbers_takes_a_row(tmp_path):
    with h5py.File(tmp_path / "data", "w") as file:
        file["s"] = np.zeros(2, h5py.opaque_dtype(bool))
        file["s"].attrs["__tensordict_stack__"] = [2]
    td = lib.from_h5(tmp_path / "data", mode="r+", batch_size=[2])
    assert td.set_at_("s", NonTensorData(True), 1)["s"] == [False, True]


def test_a_blank_hdf5_leaf_shows_nothing_of_a_removed_one(tmp_path):
    td = TensorDict(gone=torch.ones(9, 999), kept=torch.ones(9, 999), batch_size=[9])
    td = td.to_h5(tmp_path / "data").set("blank", torch.zeros(()).expand(9, 999)).del_("gone")
    assert td.set_at_("blank", 1.0, 4)["blank"].sum() == 999


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("dtype", ["T", "U2", "S2"])
def test_a_zarr_column_of_another_tool_keeps_its_kind(tmp_path, dtype, version):
    group = zarr.open_group(tmp_path / "data", mode="w", zarr_format=version)
    data = np.array([["a", "b"], ["c", "d"]], dtype)
    group.create_array("s", data=data, chunks=(1, 2), attributes={"unit": "name"})
    lib.from_zarr(tmp_path / "data", mode="r+", batch_size=[2]).set_at_("s", "long", 1)
    array = zarr.open_group(tmp_path / "data")["s"]
    assert array[:].astype("T").tolist() == [["a", "b"], ["long", "long"]]
    assert (array.dtype.kind, array.chunks, array.attrs["unit"]) == (dtype[0], (1, 2), "name")


@pytest.mark.parametrize("encoding", ["ascii", "utf-8"])
@pytest.mark.parametrize("width", [None, 2])
def test_an_hdf5_column_of_another_tool_keeps_its_kind(tmp_path, encoding, width):
    with h5py.File(tmp_path / "data", "w") as file:
        data = np.array([b"a", b"b"], h5py.string_dtype(encoding, width))
        file.create_dataset("s", data=data, compression="gzip").attrs["unit"] = "name"
    td = lib.from_h5(tmp_path / "data", mode="r+", batch_size=[2])
    column = td.set_at_("s", NonTensorData("émeu"), 1).file["s"]
    assert column.asstr()[:].tolist() == ["a", "émeu"]
    assert (column.compression, column.attrs["unit"]) == ("gzip", "name")


def test_zeros_that_zarr_writes_are_not_taken_for_a_lost_chunk(tmp_path):
    dtypes = [torch.bool, torch.uint8, torch.int64, torch.float16, torch.complex64]
    td = TensorDict({str(dtype): torch.ones(4, dtype=dtype) for dtype in dtypes}, [4])
    td = td.to_zarr(tmp_path / "data", chunks=(2,))
    for _, array in zarr.open_group(tmp_path / "data").arrays():
        array[:2] = 0
    assert list(contents(td).values()) == [[0, 0, 1, 1]] * len(dtypes)


@pytest.mark.parametrize(
    "options", [{}, {"chunks": 2}, {"chunks": 1, "shards": 2}, {"compressors": "auto"}]
)
def test_every_lost_file_of_a_zarr_store_is_named(tmp_path, options):
    td = TensorDict(
        n={"blank": torch.zeros(()).expand(4)}, x=torch.zeros(4), one="a", batch_size=[4]
    )
    td.set("s", NonTensorStack("", "", "", "")).to_zarr(tmp_path / "data", **options)
    for file in [file for file in (tmp_path / "data").glob("*/**/*") if file.is_file()]:
        file.rename(tmp_path / "lost")
        with pytest.raises(ValueError, match=str(file)):
            lib.from_zarr(tmp_path / "data").to_tensordict()
        (tmp_path / "lost").rename(file)
    assert read("zarr", tmp_path / "data")["n"] == {"blank": [0] * 4}


@both
def test_no_earlier_handle_writes_into_nothing(tmp_path, medium):
    td = save(version(1), medium, tmp_path / "data")
    nested, row = td["n"], td[0]
    save(version(2), medium, tmp_path / "data").close()
    writes = [
        td.zero_,
        nested.zero_,
        row.zero_,
        lambda: td.del_("n"),
        lambda: td.set("new", [1, 2]),
    ]
    for write in [*writes, lambda: setattr(td, "names", ["env"])]:
        with pytest.raises(OSError, match="Another save has replaced"):
            write()
    assert read(medium, tmp_path / "data") == NEW


def test_an_earlier_handle_on_a_zarr_store_in_memory_raises():
    store = zarr.storage.MemoryStore()
    td = version(1).to_zarr(store)
    version(2).to_zarr(store)
    with pytest.raises(OSError, match="Another save has replaced"):
        td.set("new", torch.zeros(2))


def test_a_key_that_is_too_long_for_a_file_name_is_refused(tmp_path):
    with pytest.raises(ValueError, match="k" * 300):
        TensorDict({"k" * 300: 1}).to_zarr(tmp_path / "data")
    assert not list(tmp_path.iterdir())


if __name__ == "__main__":
    import pathlib

    run_out_of_room(pathlib.Path(sys.argv[1]), lambda: None)


@pytest.mark.parametrize(("method", "library"), [("to_h5", "h5py"), ("to_zarr", "zarr")])
def test_listing_keys_and_filling_a_row_read_no_text(tmp_path, monkeypatch, method, library):
    pytest.importorskip(library)
    td = TensorDict({"x": torch.ones(4), "task": list("abcd"), ("n", "task"): list("efgh")}, [4])
    stored = getattr(td, method)(tmp_path / "file")
    for reader in ("read_object", "read_cells"):
        monkeypatch.setattr(type(stored._medium), reader, lambda *_: pytest.fail("text was read"))

    def is_stack(cls):
        return cls is type(td.get("task"))

    for index in (slice(None), slice(1, 3), 0):
        assert set(stored[index].keys(True)) == set(td.keys(True))
        assert set(stored[index].keys(True, True, is_stack)) == set(
            td[index].keys(True, True, is_stack)
        )
    assert (stored.depth, stored.is_empty()) == (1, False)
    stored[1] = 0
    assert stored["x"].tolist() == [1, 0, 1, 1]
