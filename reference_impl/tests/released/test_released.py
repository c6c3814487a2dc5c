"""What each release stored opens whole. Its archive has samples, and its reading of them."""

import inspect
import json
import pickle
import pickletools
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


def extract(release, folder):
    with tarfile.open(HERE / release) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    return {release: extract(release, tmp_path_factory.mktemp("release")) for release in INDEXES}


@pytest.fixture
def samples(release, folders, monkeypatch):
    """The module that describes samples, with the release's files in the current folder."""
    monkeypatch.chdir(folders[release])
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
def test_what_was_opened_takes_a_row(samples, release, suffix, tmp_path, monkeypatch):
    monkeypatch.chdir(extract(release, tmp_path))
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


def same(samples, back, value):
    if samples.lib.is_tensor_collection(value) and value.is_consolidated():
        assert back.is_consolidated()
        back.is_locked = value.is_locked  # As with upstream, it comes back unlocked.
    if "Window" in type(value).__name__:
        value = value.to_tensordict()  # Rows of a file go as a copy.
    return samples.describe(back) == samples.describe(value)


def private_paths(value):
    """What a pickle names by a path of ours that has a private part."""
    codes = pickletools.genops(pickle.dumps(value, protocol=2))
    paths = [argument.replace(" ", ".") for code, argument, _ in codes if code.name == "GLOBAL"]
    return [path for path in paths if path.startswith("tensordict") and "._" in path]


@pytest.mark.parametrize("release", INDEXES)
def test_new_pickles_name_no_private_path(samples, address, release):
    values = {name: build() for name, build in samples.PICKLED.items()}
    for name, value in (values | samples.open_handles(address)).items():
        assert not private_paths(value), name
        assert same(samples, pickle.loads(pickle.dumps(value)), value), name


@pytest.mark.parametrize("release", INDEXES)
def test_a_new_state_holds_no_attribute_of_ours(samples, address, release):
    values = [build() for build in samples.CONTAINERS.values()]
    values += samples.open_handles(address).values()
    values += [read(samples, name) for name in INDEXES[release]["files"] if ".pickle" in name]
    pending = [value for value in values if samples.lib.is_tensor_collection(value)]
    allowed = {"__tensordict__", "tag", *vars(torch.nn.Module())}
    for node in pending:
        if node.__reduce_ex__(2)[0] is not samples.TensorDict:  # Rows of a file go as a copy.
            assert node.__getstate__().keys() <= allowed, type(node)
            pending += node._children()


@pytest.mark.parametrize("release", INDEXES)
def test_what_loaded_with_weights_only_still_does_when_saved_again(samples, release):
    for name in INDEXES[release]["safe"]:
        torch.save(value := samples.PICKLED[name.removesuffix(".pt")](), "new.pt")
        assert same(samples, torch.load("new.pt", weights_only=True), value), name


@pytest.mark.parametrize("release", INDEXES)
def test_each_public_method_is_pickled_as_itself(samples, release):
    for cls in samples.public_names().values():
        for name in dir(cls) if isinstance(cls, type) else ():
            method = inspect.getattr_static(cls, name)
            if name[0] != "_" and inspect.isfunction(method) and "tensordict" in method.__module__:
                assert not private_paths(method)
                assert pickle.loads(pickle.dumps(method)) is method


@pytest.mark.parametrize("release", INDEXES)
def test_the_text_of_a_table_is_pickled_as_one_list(samples, release):
    words = [f"word {number}" for number in range(500)]
    td = samples.lib.from_pandas(pytest.importorskip("pandas").DataFrame({"text": words}))
    assert len(pickle.dumps(td)) < 2 * len(pickle.dumps(words))
    torch.save(td, "column.pt")
    back = torch.load("column.pt", weights_only=True)
    back[0] = back[499]
    assert list(back["text"]) == [words[499], *words[1:]]
    assert list(td["text"]) == words
