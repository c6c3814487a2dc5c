"""What either implementation puts in HDF5, zarr or Redis, the other reads."""

import os
import shutil
import subprocess
import sys
import warnings

import pytest
import torch

import tensordict_ref
from tensordict_conformance.backends import pypi
from tensordict_conformance.checks.redis_servers import redis_server

pytestmark = pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")
SAMPLES = ("dense", "lazy", "tensorclass", "ragged")
MEDIA = ("h5", "zarr", "redis")
# A file holds no leaves whose shape differs among the members.
PAIRS = [(s, m) for s in SAMPLES for m in MEDIA if s != "ragged" or m == "redis"]


def sample(lib, name):
    obs = torch.arange(6.0).reshape(2, 3)
    if name == "tensorclass":

        @lib.tensorclass
        class Step:
            obs: torch.Tensor
            task: str

        return Step(obs=obs, task="reach", batch_size=[2])
    if name == "dense":
        nested = {"done": torch.tensor([True, False]), "phase": torch.tensor([1j, 2])}
        entries = {"obs": obs, "next": nested, "none": torch.ones(2, 0), "task": "reach"}
        entries["pet"] = lib.NonTensorStack("cat", "émeu")
        return lib.TensorDict(entries, [2], names=["env"])
    if name == "ragged":
        return lib.lazy_stack([lib.TensorDict(ids=torch.arange(n)) for n in (1, 3)])
    return lib.lazy_stack(
        [lib.TensorDict(obs=row, n={"id": row.byte()}, batch_size=[3]) for row in obs], 1
    )


def contents(td):
    found = {}
    for key in td.keys():  # noqa: SIM118
        value = getattr(td, key) if hasattr(type(td), "__dataclass_fields__") else td[key]
        if isinstance(value, torch.Tensor):
            found[key] = (str(value.dtype), list(value.shape), value.tolist())
        elif isinstance(value, str | bytes):
            # Upstream reads a string from HDF5 as bytes.
            found[key] = value.decode() if isinstance(value, bytes) else value
        else:
            found[key] = list(value) if isinstance(value, list) else contents(value)
    return found


def observed(td, name):
    rows = [td[0], td[1]] if name == "ragged" else [td]
    return list(td.batch_size), [contents(row) for row in rows]


def write_all(lib, writer, address):
    for name, medium in PAIRS:
        td, place = sample(lib, name), f"{writer}-{name}.{medium}"
        if medium == "redis":
            td.to_store(td_id=place, **address)
        else:
            getattr(td, f"to_{medium}")(place)


def load(lib, writer, name, medium, address, **options):
    place = f"{writer}-{name}.{medium}"
    if medium != "redis":
        return getattr(lib, f"from_{medium}")(place, **options)
    is_stack = name in ("lazy", "ragged")
    cls = lib.LazyStackedTensorDictStore if is_stack else lib.TensorDictStore
    return cls.from_store(td_id=place, **address)


@pytest.fixture(scope="module")
def exchange(tmp_path_factory):
    """The server's address, and what upstream saw in ours. Upstream's own lie beside them."""
    folder = tmp_path_factory.mktemp("exchange")
    upstream = pypi.install("tensordict==0.16.2")
    with redis_server() as address, pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        # In a process of its own, so that the files are closed when upstream opens them.
        for writer, path in (("reference", []), ("upstream", [str(upstream)])):
            path = os.pathsep.join([*path, *filter(None, [os.environ.get("PYTHONPATH")])])
            command = [sys.executable, __file__, writer, str(address["port"])]
            subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, check=True)
        source, seen = torch.load("seen.pt")
        assert source.startswith(str(upstream))
        yield address, seen


@pytest.mark.parametrize(("name", "medium"), PAIRS)
@pytest.mark.upstream
def test_upstream_reads_ours(exchange, name, medium):
    assert exchange[1][name, medium] == observed(sample(tensordict_ref, name), name)


@pytest.mark.parametrize(("name", "medium"), PAIRS)
@pytest.mark.upstream
def test_we_read_upstreams(exchange, name, medium):
    td = load(tensordict_ref, "upstream", name, medium, exchange[0])
    assert observed(td, name) == observed(sample(tensordict_ref, name), name)


@pytest.mark.upstream
def test_both_write_rows_of_one_text_column(exchange):
    address, seen = exchange
    text = tensordict_ref.TensorDictStore.from_store(td_id="text", **address)
    assert seen["text"] == "ours, and too long for its slot"
    assert [text[row]["s"] for row in range(4)] == ["theirs", "ours", seen["text"], "old"]


@pytest.mark.upstream
def test_names_travel(exchange):
    # Upstream reads no names from HDF5 or Redis, and writes none to Redis.
    assert exchange[1]["names"] == ["env"]
    for medium in ("h5", "zarr"):
        assert load(tensordict_ref, "upstream", "dense", medium, None).names == ["env"]


@pytest.mark.upstream
def test_a_change_leaves_no_stale_consolidated_metadata(exchange):
    zarr = pytest.importorskip("zarr")
    shutil.copytree("upstream-lazy.zarr", "changed.zarr")
    with warnings.catch_warnings(action="ignore"):
        zarr.consolidate_metadata("changed.zarr")
    tensordict_ref.from_zarr("changed.zarr", mode="r+")["n", "id"] = torch.ones(3, 2, 5)
    assert zarr.open_group("changed.zarr", mode="r")["n/id"].shape == (3, 2, 5)


def main(writer, address):
    if writer == "reference":
        write_all(tensordict_ref, writer, address)
        text = tensordict_ref.TensorDict(s="old", batch_size=[20]).to_store(td_id="text", **address)
        text[1] = tensordict_ref.TensorDict(s="ours")
        text[2] = tensordict_ref.TensorDict(s="ours, and too long for its slot")
        return
    import tensordict

    write_all(tensordict, writer, address)
    seen = {"names": load(tensordict, "reference", "dense", "zarr", address).names}
    for name, medium in PAIRS:
        # Upstream infers the batch size of an HDF5 file.
        options = {"batch_size": sample(tensordict, name).batch_size} if medium == "h5" else {}
        td = load(tensordict, "reference", name, medium, address, **options)
        seen[name, medium] = observed(td, name)
    text = tensordict.TensorDictStore.from_store(td_id="text", **address)
    seen["text"] = text[2]["s"]
    text[0] = tensordict.TensorDict(s="theirs")
    torch.save((tensordict.__file__, seen), "seen.pt")


if __name__ == "__main__":
    main(sys.argv[1], {"host": "127.0.0.1", "port": int(sys.argv[2])})
