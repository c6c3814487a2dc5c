"""Every small index and shape operation on every stack dimension, against plain torch.

The spec's laws sample these. Here they are listed in full, for tensors and strings at once.
"""

import itertools

import pytest
import torch

from tensordict_ref import NonTensorStack, TensorDict, lazy_stack, unpad_sequence

SHAPE = (2, 3, 2)
IDS = torch.arange(12).view(SHAPE)
ITEMS = [-1, slice(None), slice(0), None, torch.tensor([1, 0]), torch.tensor([[0], [1]])]
INDICES = [*itertools.product(ITEMS, repeat=3), (True,), (0, False), ([1, 0], None, [0, 2])]
OPERATIONS = [
    lambda x: x.permute(2, 0, 1),
    lambda x: x.reshape(4, 3),
    lambda x: x.reshape(3, 2, 2),
    lambda x: x.reshape(6, 2),
    lambda x: x.flatten(),
    lambda x: x.flatten(1, 2),
    lambda x: x.unflatten(1, (1, 3)),
    lambda x: x[:1].expand(2, 4, 3, 2),
    lambda x: x[:, :1, :1].transpose(0, 2),
    lambda x: x[:1, :1, :1].reshape(()),
    lambda x: x[:1].repeat(2, 1, 2),
    lambda x: x.repeat(1, 0, 1),
    lambda x: x.repeat_interleave(torch.tensor([0, 2, 1]), dim=1),
    lambda x: x.flip((0, 2)),
    lambda x: x.roll(1),
    lambda x: x.rot90(1, (0, 2)),
    lambda x: x.gather(1, IDS % 2),
    lambda x: x.gather(1, IDS * 0),
]


def texts(ids):
    return ids.numpy().astype(str).tolist()


def labelled(ids):
    text = NonTensorStack.from_list(texts(ids)) if ids.ndim else texts(ids)
    return TensorDict(id=ids.clone(), text=text, batch_size=ids.shape)


def stacked(td, dims):
    if not dims:
        return td.clone()
    return lazy_stack([stacked(row, dims[1:]) for row in td.unbind(dims[0])], dims[0])


def assert_holds(td, ids):
    assert td.batch_size == ids.shape
    assert torch.equal(td["id"], ids)
    assert td.get("text").tolist() == texts(ids)


@pytest.fixture(params=[(), (0,), (1,), (2,), (2, 0), (0, 1)], ids=str)
def td(request):
    return stacked(labelled(IDS), request.param)


def test_reads(td):
    for index in INDICES:
        assert_holds(td[index], IDS[index])


def test_writes(td):
    expected = IDS.clone()
    for number, index in enumerate(INDICES):
        value = IDS[index] + 100 * number
        if value.numel():
            td[index] = labelled(value)
            expected[index] = value
            assert_holds(td, expected)


def test_writes_to_one_key(td):
    expected = IDS.clone()
    for number, index in enumerate(INDICES):
        expected[index] = value = IDS[index] + number
        td.set_at_("id", value, index)
        assert torch.equal(td["id"], expected)


def test_shape_operations(td):
    for operation in OPERATIONS:
        assert_holds(operation(td), operation(IDS))


def test_members_of_different_shapes_follow_the_dense_tensordict_around_them():
    agents = [TensorDict(obs=torch.rand(2, 3, size), batch_size=[2, 3]) for size in (1, 4)]
    td = TensorDict(agents=lazy_stack(agents, 2), batch_size=[2, 3])
    for operation in (
        lambda x: x.reshape(6),
        lambda x: x.transpose(0, 1),
        lambda x: x.flip(1),
        lambda x: x.expand(2, 2, 3),
        lambda x: x.repeat(2, 1),
        lambda x: x[[1, 0], [2, 2]],
    ):
        for member, agent in zip(operation(td)["agents"].unbind(-1), agents, strict=True):
            assert torch.equal(member["obs"], operation(agent)["obs"])


@pytest.mark.parametrize("method", ["set", "set_", "update"])
def test_a_plain_write_reaches_every_member_or_none(method):
    members = [TensorDict(n={"a": torch.zeros(2, 3)}, batch_size=[2]) for _ in range(3)]
    td = lazy_stack(members, 1)

    def write(value):
        if method == "update":
            td.update(lazy_stack(TensorDict(n={"a": value}, batch_size=[2, 3]).unbind(1), 1))
        else:
            getattr(td, method)(("n", "a"), value)

    first = torch.arange(18.0).reshape(2, 3, 3)
    write(first)
    assert torch.equal(td["n", "a"], first)
    members[2]["n", "a"] = torch.zeros(2, 4)
    members[2]["n"].lock_()
    with pytest.raises(RuntimeError):
        write(-first)
    assert torch.equal(members[0]["n", "a"], first[:, 0])


def test_unpadding_a_stack_along_time_trims_its_text():
    steps = [
        TensorDict(agent={"pos": torch.ones(2), "label": f"t{t}"}, batch_size=[2]) for t in range(3)
    ]
    mask = torch.tensor([[True, True, True], [True, False, False]])
    short = unpad_sequence(lazy_stack(steps, 1), mask)[1]
    assert short.get(("agent", "label")).tolist() == ["t0"]
