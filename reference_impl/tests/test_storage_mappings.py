"""Mapped tensordicts stay tied to their files: in workers, and after a later save."""

import copy
import multiprocessing
import pickle
import shutil
from multiprocessing.reduction import ForkingPickler

import pytest
import torch

import tensordict_ref as lib
from tensordict_ref import NonTensorStack, TensorDict

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


@lib.tensorclass
class Step:
    obs: torch.Tensor
    next: TensorDict


def dense():
    return TensorDict(obs=torch.zeros(4, 2), next={"n": torch.zeros(4, 2).int()}, batch_size=[4, 2])


KINDS = {
    "dense": dense,
    "lazy": lambda: lib.lazy_stack(dense().unbind(0)),
    "tensorclass": lambda: Step(**dense(), batch_size=[4, 2]),
}
FORMATS = {
    "directory": (lambda td, path: td.memmap(path), lib.load),
    "archive.tdz": (lambda td, path: td.memmap_like(path), lib.load),
    "consolidated": (lambda td, path: td.consolidate(path), lib.from_consolidated),
}
VIEWS = [
    lambda td: td,
    lambda td: td.split(2)[1],
    lambda td: td.split([1, 1], 1)[1],
    lambda td: td.chunk(2)[0],
    lambda td: td.unbind(1)[1],
    lambda td: td[1:3],
    lambda td: td[::2, 1],
    lambda td: td.transpose(0, 1)[1],
    lambda td: td.unsqueeze(0),
    lambda td: td.get("next")[3],
    lambda td: td[2].reshape(1, 2),
]
WRITES = [
    lambda td: td.zero_(),
    lambda td: td.add_(1),
    lambda td: td.apply_(lambda leaf: leaf + 1),
    lambda td: td.update_(td + 1),
    lambda td: td.copy_(td + 1),
    lambda td: td.__setitem__(0, (td + 1)[0]),
    lambda td: td.masked_fill_(torch.ones(td.shape, dtype=torch.bool), 1),
    lambda td: td._tensors()[0].__iadd__(1),
    lambda td: torch.neg(td._tensors()[0], out=td._tensors()[0]),
    lambda td: torch.nn.functional.relu(td._tensors()[0], inplace=True),
]


def values(td):
    return [leaf.tolist() for leaf in td._tensors()]


def increment(td):
    td.add_(1)


def rename(rows):
    rows[0] = TensorDict(task=f"row {int(rows['n'][0])}")


@pytest.fixture(scope="module", params=["fork", "spawn"])
def pool(request):
    context = multiprocessing.get_context(request.param)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(request.config.rootpath)  # A spawned worker imports this module.
        with context.Pool(1, torch.set_num_threads, [1]) as pool:
            pool.apply_async(dense).get(120)
            yield pool


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", FORMATS)
def test_every_view_writes_to_the_file_from_a_worker(tmp_path, pool, name, kind):
    write, read = FORMATS[name]
    mapped, twin = write(KINDS[kind](), tmp_path / name), KINDS[kind]()
    for view in [*VIEWS, lambda td: td.detach()]:
        pool.apply_async(increment, [view(mapped)]).get(20)
        increment(view(twin))
        increment(mapped), increment(twin)  # The sender is still on the file too.
        assert values(read(tmp_path / name)) == values(twin)


def test_workers_write_their_rows_of_text(tmp_path, pool):
    td = TensorDict(n=torch.arange(4), task=NonTensorStack(*"abcd"), batch_size=[4])
    pool.map_async(rename, td.memmap(tmp_path).split(2)).get(20)
    assert lib.load(tmp_path)["task"] == ["row 0", "b", "row 2", "d"]


def test_a_sent_view_of_one_text_for_all_rows_refuses_another(tmp_path):
    mapped = TensorDict(task="push", batch_size=[4]).memmap(tmp_path)
    arrived = pickle.loads(ForkingPickler.dumps(mapped[:2]))
    arrived.update_(TensorDict(task="push", batch_size=[2]))
    with pytest.raises(RuntimeError, match="maybe_to_stack"):
        arrived.update_(TensorDict(task="pull", batch_size=[2]))
    assert lib.load(tmp_path)["task"] == "push"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", FORMATS)
def test_no_write_goes_through_a_replaced_file(tmp_path, name, kind):
    write, _ = FORMATS[name]
    old = write(KINDS[kind](), tmp_path / name)
    views = [view(old) for view in VIEWS]
    write(TensorDict(obs=torch.ones(1)), tmp_path / name)
    for view in views:
        for change in WRITES:
            with pytest.raises(RuntimeError, match="replaced or removed"):
                change(view)
    assert values(old) == values(KINDS[kind]())


def test_a_save_by_a_worker_ends_writes_here_and_in_workers(tmp_path, pool):
    old = dense().memmap(tmp_path)
    pool.apply_async(lib.save, [dense() + 5, tmp_path]).get(20)
    for attempt in (increment, lambda td: pool.apply_async(increment, [td]).get(20)):
        with pytest.raises(RuntimeError, match="replaced or removed"):
            attempt(old[:2])
    increment(old.memmap_refresh_())
    assert values(lib.load(tmp_path)) == values(dense() + 6)


def test_a_file_replaced_in_transit_is_not_mistaken_for_the_new_one(tmp_path):
    old = dense().memmap(tmp_path)
    message = ForkingPickler.dumps(old[:2])
    (dense() + 5).save(tmp_path)
    arrived = pickle.loads(message)
    with pytest.raises(RuntimeError, match="on its way"):
        arrived["obs"].sum()


def test_a_mapping_outlives_a_folder_that_its_owner_deletes(tmp_path):
    mapped = dense().memmap(tmp_path / "scratch")
    shutil.rmtree(tmp_path / "scratch")
    assert values(mapped.add_(1)) == values(dense() + 1)


def test_a_piece_of_a_nested_tensor_pickles_as_itself(tmp_path):
    words = torch.nested.nested_tensor([torch.arange(2.0)[None], torch.ones(2, 2)])
    piece = TensorDict(words=words).memmap(tmp_path)["words"].chunk(2, -1)[1]
    for dumps in (pickle.dumps, ForkingPickler.dumps):
        assert pickle.loads(dumps(piece)).unbind(0)[0].tolist() == [[1]]


def test_a_view_otherwise_acts_as_a_plain_tensor(tmp_path):
    view = dense().memmap(tmp_path / "saved")["obs"].view(8)
    torch.save(view, tmp_path / "view.pt")
    twins = [torch.load(tmp_path / "view.pt"), copy.deepcopy(view), view + 0]
    view.fill_(1)
    assert [(type(twin), twin.sum()) for twin in twins] == [(torch.Tensor, 0)] * 3
    assert (repr(view[:2]), f"{view[0]:.1f}") == ("tensor([1., 1.])", "1.0")
    weight = torch.nn.Parameter(view)
    (weight.view(2, 4) * 2).sum().backward()
    assert weight.grad.tolist() == [2] * 8
    assert (view * lib.UnbatchedTensor(torch.ones(8))).sum() == 8


def test_mapped_leaves_and_their_views_are_compiled(tmp_path):
    double = torch.compile(lambda td: td["obs"][1:] * 2, backend="aot_eager", fullgraph=True)
    mapped = (dense() + 1).memmap(tmp_path / "saved")
    for td in (mapped, mapped.split(4)[0], mapped.consolidate(tmp_path / "block")):
        assert double(td).sum() == 12


def ragged():
    leaf = torch.nested.nested_tensor([torch.zeros(n, 2) for n in (1, 3, 2)], layout=torch.jagged)
    return TensorDict(ids=leaf, heads=leaf.clone().transpose(1, 2), batch_size=[3])


JAGGED_FORMATS = {
    "directory": FORMATS["directory"],
    "loaded": (lambda td, path: (td.save(path), lib.load(path))[1], lib.load),
    "archive.tdz": (
        lambda td, path: (td.save(path), lib.load_memmap(path, mode="r+"))[1],
        lib.load,
    ),
    "consolidated": FORMATS["consolidated"],
}
JAGGED_WRITES = [
    lambda td: td.add_(1),
    lambda td: td.fill_("heads", 1),
    lambda td: td.update_(td + 1),
    lambda td: td.apply_(lambda leaf: leaf + 1),
    lambda td: td.__setitem__(1, td[1] + 1),
    lambda td: td.__setitem__([0, 2], td[[0, 2]] + 1),
    lambda td: td[1].add_(1),
    lambda td: td[1:].add_(1),
    lambda td: td.split(2)[0].add_(1),
    lambda td: td.unbind(0)[2].add_(1),
    lambda td: td.unsqueeze(1).add_(1),
    lambda td: td["ids"].__iadd__(1),
    lambda td: td["ids"].values().add_(1),
    lambda td: td["ids"].unbind()[0].add_(1),
    lambda td: td["ids"].transpose(1, 2).add_(1),
]


def total(td):
    return sum(leaf.values().sum().item() for leaf in td.values())


@pytest.mark.parametrize("name", JAGGED_FORMATS)
def test_a_write_to_a_jagged_leaf_reaches_its_file_or_raises(tmp_path, name):
    write, read = JAGGED_FORMATS[name]
    old, twin = write(ragged(), tmp_path / name), ragged()
    for change in JAGGED_WRITES:
        change(old), change(twin)
        assert total(read(tmp_path / name)) == total(twin)
    write(ragged(), tmp_path / name)
    for change in JAGGED_WRITES:
        with pytest.raises(RuntimeError, match="replaced or removed"):
            change(old)
    assert total(old) == total(twin)
    assert total(old.clone().zero_()) == 0


def test_a_worker_writes_a_jagged_leaf_until_its_file_is_replaced(tmp_path, pool):
    old = ragged().memmap(tmp_path)
    pool.apply_async(increment, [old[1:]]).get(60)
    assert total(lib.load(tmp_path)) == 20
    ragged().save(tmp_path)
    with pytest.raises(RuntimeError, match="replaced or removed"):
        pool.apply_async(increment, [old]).get(20)


def test_a_mapped_jagged_leaf_otherwise_acts_as_a_plain_one(tmp_path):
    mapped, plain = ragged().memmap(tmp_path / "saved"), ragged()
    leaf = mapped["ids"]
    torch.save(leaf, tmp_path / "leaf.pt")
    double = torch.compile(lambda td: td["ids"] * 2, backend="aot_eager", fullgraph=True)
    twins = [torch.load(tmp_path / "leaf.pt"), copy.deepcopy(leaf), leaf + 0, double(mapped)]
    leaf.fill_(1)
    assert [(type(twin), twin.sum()) for twin in twins] == [(type(plain["ids"]), 0)] * 4
    assert type(leaf).__name__ == type(plain["ids"]).__name__
    weight = torch.nn.Parameter(leaf)
    (weight * 2).values().sum().backward()
    assert weight.grad.values().unique().tolist() == [2]
