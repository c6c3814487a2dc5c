"""What each release stored opens whole. Its archive has samples, and its reading of them."""

import json
import pickle
import shutil
import tarfile
from pathlib import Path

import pytest
import torch

from tensordict_conformance.checks.redis_servers import redis_server

HERE = Path(__file__).parent


def index_of(archive):
    with tarfile.open(archive) as opened:
        return json.load(opened.extractfile("./index.json"))


INDEXES = {path.name: index_of(path) for path in sorted(HERE.glob("*.tar.xz"))}


def each(section):
    listed = [(release, name) for release, index in INDEXES.items() for name in index[section]]
    assert listed
    return pytest.mark.parametrize(("release", "name"), listed)


@pytest.fixture
def samples(release, tmp_path, monkeypatch):
    """The module that describes samples, with the release's files in the current folder."""
    with tarfile.open(HERE / release) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(HERE)
    return __import__("release_samples")


@pytest.fixture
def address(release):
    """A server that holds the release's stores."""
    redis = pytest.importorskip("redis")
    if not shutil.which("redis-server"):
        pytest.skip("needs redis-server")
    with redis_server() as address, redis.Redis(**address) as server:
        for key, dump in INDEXES[release]["redis"].items():
            server.restore(bytes.fromhex(key), 0, bytes.fromhex(dump))
        yield address


def read(samples, name):
    _, reader = samples.FORMATS[name.rpartition(".")[2]]
    return reader(Path(name))


@each("files")
def test_a_file_opens_whole(samples, release, name):
    assert samples.describe(read(samples, name)) == INDEXES[release]["files"][name]


@each("safe")
def test_torch_loads_it_with_weights_only(samples, release, name):
    assert samples.describe(torch.load(name, weights_only=True)) == INDEXES[release]["files"][name]


@pytest.mark.parametrize("suffix", ["dir", "h5", "zarr", "pickle"])
@pytest.mark.parametrize("release", INDEXES)
def test_what_was_opened_takes_a_row(samples, release, suffix):
    td = read(samples, f"text.{suffix}")
    td[0] = samples.SAVED["text"]()[2].exclude("all")
    assert td["obs"].tolist() == [[4, 5], [2, 3], [4, 5]]
    assert list(td["each"]) == ["cat", "bé", "cat"]


@each("stores")
def test_a_store_opens_whole(samples, address, release, name):
    store = samples.STORES[name].from_store(td_id=name, **address)
    assert samples.describe(store) == INDEXES[release]["stores"][name]


@each("handles")
def test_a_pickled_handle_finds_its_data(samples, address, release, name):
    index = INDEXES[release]
    text = Path(f"{name}.handle").read_bytes()
    moves = {
        index["folder"]: str(Path.cwd()),
        f"V{Path(index['folder']).name}\n": f"V{Path.cwd()}\n",  # A `Path` is pickled in parts.
        f"I{index['port']}\n": f"I{address['port']}\n",
    }
    for old, new in moves.items():
        text = text.replace(old.encode(), new.encode())
    assert samples.describe(pickle.loads(text)) == index["handles"][name]
