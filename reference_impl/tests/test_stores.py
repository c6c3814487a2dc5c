"""Stored tensordicts against dense ones, and under faults that a conformance case cannot stage."""

import pickle
import random
import shutil
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
import torch

import tensordict_ref as lib
from tensordict_conformance.checks.redis_servers import redis_server
from tensordict_ref import TensorDict

INDICES = [
    1,
    -1,
    np.s_[1:],
    np.s_[::2],
    np.s_[2:2],
    np.s_[:, 1],
    np.s_[1:3, [2, 0]],
    np.s_[None, 2],
    np.s_[..., 0],
    [3, -4, 2],
    ([0, 3], [1, 2]),
    (2, 1),
    torch.tensor(2),
    torch.tensor([[3, 0], [1, 2]]),
    torch.tensor([True, False, False, True]),
    torch.zeros(4, dtype=torch.bool),
    torch.arange(12).reshape(4, 3) % 5 == 0,
]


@pytest.fixture(scope="module")
def address():
    if not shutil.which("redis-server"):
        pytest.skip("needs redis-server")
    with redis_server() as address:
        yield address


@pytest.fixture(params=["h5", "zarr", "store", "stack-0", "stack-1"])
def stored(request, tmp_path):
    def build(td):
        if request.param in ("h5", "zarr"):
            return getattr(td, f"to_{request.param}")(tmp_path / "data")
        if request.param != "store":
            dim = int(request.param[-1])
            td = lib.lazy_stack(td.unbind(dim), dim)
        return td.to_store(**request.getfixturevalue("address"))

    return build


def sample():
    values = torch.arange(24).reshape(4, 3, 2)
    td = TensorDict(
        x=values.float(), n=TensorDict(y=values.clone(), batch_size=[4, 3, 2]), batch_size=[4, 3]
    )
    return td.set("s", lib.NonTensorStack.from_list(values[..., 0].numpy().astype(str).tolist()))


def same(left, right):
    assert left.batch_size == right.batch_size
    assert left.get("s").tolist() == right.get("s").tolist()
    assert left["n"].batch_size == right["n"].batch_size
    for key in ("x", ("n", "y")):
        torch.testing.assert_close(left[key], right[key])


def test_every_index_reads_and_writes_as_on_a_dense_tensordict(stored):
    dense, td = sample(), stored(sample())
    for number, index in enumerate(INDICES):
        same(td[index], dense[index])
        value = dense[index].apply(lambda leaf: leaf + 100).set("s", f"new {number}")
        td[index], dense[index] = value, value
        same(td, dense)


def test_a_pickle_opens_the_same_data(stored):
    td = stored(sample())
    pickle.loads(pickle.dumps(td["n"])).zero_()
    assert not td["n", "y"].any()


def test_a_pickled_row_is_a_copy(stored):
    td = stored(sample())
    row = pickle.loads(pickle.dumps(td[1]))
    td.zero_()
    same(row, sample()[1])


def test_ragged_members_along_a_later_dimension(address):
    members = [TensorDict(ids=torch.ones(2, n), batch_size=[2]) for n in (1, 3, 3, 0)]
    td = lib.lazy_stack(members, 1).to_store(**address)
    td[1, 1:3] = TensorDict(ids=torch.full((2, 3), 7.0), batch_size=[2])
    assert td[:, [2, 1]]["ids"].tolist() == [[[1] * 3] * 2, [[7] * 3] * 2]
    assert td[:, 0]["ids"].tolist() == [[1], [1]]
    assert td[:, 3]["ids"].shape == (2, 0)


@pytest.mark.parametrize(("medium", "options"), [("h5", {}), ("zarr", {"chunks": (10,)})])
def test_a_large_file_is_allocated_opened_and_sampled_in_little_memory(tmp_path, medium, options):
    file, schema = tmp_path / "data", {"pixels": ([10_000], torch.uint8)}
    TensorDict().to_zarr(tmp_path / "imports")
    tracemalloc.start()  # It sees NumPy's arrays, in which both libraries read.
    try:
        TensorDict.from_schema(
            schema, batch_size=[10_000], storage=medium, filename=file, **options
        ).close()
        td = getattr(lib, f"from_{medium}")(file, mode="r+", auto_batch_size=True, batch_dims=1)
        td[[9_999, 5]] = TensorDict(pixels=torch.ones(2, 10_000), batch_size=[2])
        assert "u8[10000]" in repr(td)
        assert td[4:6]["pixels"].sum() == 10_000
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("medium", ["h5", "zarr"])
def test_a_truncated_file_gives_an_error_that_names_it(tmp_path, medium):
    place, chance = tmp_path / "data", random.Random(0)
    getattr(sample(), f"to_{medium}")(place).close()
    for file in [place] * 10 if medium == "h5" else sorted(place.rglob("*")):
        if file.is_file():
            content = file.read_bytes()
            file.write_bytes(content[: chance.randrange(1, len(content))])
            with pytest.raises((OSError, ValueError), match=str(place)):
                getattr(lib, f"from_{medium}")(place).to_tensordict()
            file.write_bytes(content)
    same(getattr(lib, f"from_{medium}")(place), sample())


FULL_DISK = """
import os, resource, signal, sys, torch
from tensordict_ref import TensorDict

signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))
for medium in ("h5", "zarr"):
    try:
        getattr(TensorDict(x=torch.rand(100_000)), f"to_{medium}")(f"data.{medium}")
    except OSError as error:
        print(repr(str(error)), flush=True)
os._exit(0)
"""


def test_a_full_disk_leaves_the_older_data(tmp_path):
    sample().to_h5(tmp_path / "data.h5").close()
    sample().to_zarr(tmp_path / "data.zarr").close()
    command = [sys.executable, "-c", FULL_DISK]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    for medium, message in zip(("h5", "zarr"), done.stdout.splitlines(), strict=True):
        assert "File too large" in message and f"data.{medium}" in message
        same(getattr(lib, f"from_{medium}")(tmp_path / f"data.{medium}"), sample())
    assert not list(tmp_path.rglob(".*"))


def test_an_hdf5_group_that_holds_itself_is_refused(tmp_path):
    with sample().to_h5(tmp_path / "data").file as file:
        file["n/loop"] = file["n"]
    with pytest.raises(ValueError, match="128 levels"):
        lib.from_h5(tmp_path / "data")


def test_changes_made_through_h5py_are_seen(tmp_path):
    td = sample().to_h5(tmp_path / "data", maxshape=(4, 3, None))
    assert td["x"].shape == td["n", "y"].shape == (4, 3, 2)
    del td.file["x"]
    td.file["x"] = np.ones((4, 3))
    td.file["n/y"].resize((4, 3, 5))
    assert (td["x"].shape, td["n", "y"].shape) == ((4, 3), (4, 3, 5))


@pytest.mark.parametrize(
    ("package", "extra"), [("h5py", "h5"), ("zarr", "zarr"), ("redis", "redis")]
)
def test_a_missing_library_names_its_extra(tmp_path, monkeypatch, package, extra):
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(ModuleNotFoundError, match=rf"\[{extra}\]"):
        if package == "redis":
            sample().to_store(unix_socket_path=str(tmp_path / "socket"))
        else:
            getattr(sample(), f"to_{extra}")(tmp_path / "data")
