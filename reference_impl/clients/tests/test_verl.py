"""verl's `DataProto`, and its helpers for batches of prompts, with text and jagged tokens."""

import copy
import pickle

import numpy as np
import pytest
import torch
from absent import without

with without("ray", "transformers"):
    from verl import DataProto, protocol
    from verl.utils import tensordict_utils as batches


def parts(data):
    if isinstance(data, list):
        return [parts(item) for item in data]
    return {"tensors": data.batch, "others": data.non_tensor_batch, "meta": data.meta_info}


@pytest.fixture
def proto():
    return DataProto.from_dict(
        tensors={"tokens": torch.randint(100, (6, 4)), "reward": torch.randn(6).bfloat16()},
        non_tensors={"source": np.array(list("abcabc"), dtype=object)},
        meta_info={"temperature": 0.7},
    )


def test_rows(same, proto):
    same(one=parts(proto[1]), some=parts([proto[1:5:2], proto[[4, 0]], proto[np.arange(6) > 3]]))
    same(chunks=parts(proto.chunk(3)), joined=parts(DataProto.concat(proto.split(4)[::-1])))
    same(repeated=parts([proto.repeat(2), proto.sample_level_repeat([0, 2, 1, 0, 0, 1])]))
    padded, size = protocol.pad_dataproto_to_divisor(proto, 4)
    same(padded=parts(padded), back=parts(protocol.unpad_dataproto(padded, size)))
    folded = protocol.fold_batch_dim(copy.deepcopy(proto), 2)
    same(folded=parts(folded), unfolded=parts(protocol.unfold_batch_dim(folded)))
    proto.reorder(torch.randperm(6))
    same(minibatches=parts(list(proto.make_iterator(3, epochs=2, seed=1))))


def test_keys(same, proto):
    popped = proto.pop(["reward"], ["source"])
    same(popped=parts(popped), rest=parts(proto.rename("tokens", "prompt")))
    same(union=parts(proto.union(popped)), selected=parts(proto.select(["prompt"], deepcopy=True)))


@pytest.mark.parametrize("method", ["torch", "numpy"])
def test_sent_between_workers(same, proto, method, monkeypatch, common_folder):
    monkeypatch.setenv("VERL_DATAPROTO_SERIALIZATION_METHOD", method)
    if not (file := common_folder / f"proto-{method}").exists():
        proto.save_to_disk(file)
    same(own=parts(pickle.loads(pickle.dumps(proto[1:]))))
    same(upstreams=parts(DataProto.load_from_disk(file)))


def test_as_one_tensordict(same, proto):
    td = proto.to_tensordict()
    same(td=td, back=parts(DataProto.from_tensordict(td)))


def test_jagged_prompts(same):
    rows = [torch.randint(100, (size,)) for size in (3, 1, 4, 2)]
    chats = [[{"role": "user", "content": word}] for word in ("one", "two", "three", "four")]
    td = batches.get_tensordict(
        {"tokens": torch.nested.as_nested_tensor(rows, layout=torch.jagged), "chat": chats},
        non_tensor_dict={"temperature": 0.7},
    )
    chunks = batches.chunk_tensordict(td, 2)
    same(td=td, chunks=chunks, joined=batches.concat_tensordict(chunks[::-1]))
    same(picked=batches.index_select_tensor_dict(td, [3, 0]), chat=batches.get(td, "chat"))
    same(minibatches=list(batches.make_iterator(td, 2, epochs=1, seed=1)))
    same(packed=batches.contiguous(td), popped=batches.pop_keys(td, ["chat", "temperature"]))
