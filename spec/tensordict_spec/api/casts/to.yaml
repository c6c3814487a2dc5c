name: TensorDictBase.to
summary: Return the tensordict on another device, or with another dtype or memory format.
usage: |
  Use `to` to move a whole batch to a GPU or another device, or to cast it, in one call. As with a tensor, keep the
  result: the original does not change.

  A dtype applies to every tensor, including integer labels and boolean masks. `nn.Module.to` spares those, but
  here you must pass `cast_filter` to do so.
signature: (*args, **kwargs)
params:
  args: {type: Any, text: "A device, a dtype, both, a tensor, or the result of `attrs()`. `non_blocking` may follow."}
  kwargs: {type: Any, text: The keywords below.}
  device: {type: torch.device | str | int | None, text: The device of the result.}
  dtype: {type: torch.dtype | None, text: The dtype of its leaves.}
  tensor: {type: Tensor, text: A tensor whose device and dtype to take.}
  other: {type: TensorDictBase | None, text: "A tensordict whose device to take, and its dtype if it has only one."}
  non_blocking: {type: bool | None, text: "With `True` the caller synchronizes before reading the result. With `None` or `False` it is ready for use."}
  memory_format: {type: torch.memory_format | None, text: The layout of leaves with 4 or 5 dimensions.}
  batch_size: {type: "Sequence[int] | None", text: The batch size of the result.}
  cast_filter: {type: "Callable[[tuple[str, ...], Tensor], bool] | None", text: Picks the leaves that get the dtype.}
  non_blocking_pin: {type: bool, text: Whether to pin each leaf before it is sent.}
  num_threads: {type: int | None, text: How many threads pin the leaves.}
  inplace: {type: bool, text: Whether to replace the leaves of this tensordict instead of building one.}
returns: {type: Self, text: "A new tensordict, or this one if nothing changes or the change is in place."}
see: [TensorDictBase.cpu, TensorDictBase.cuda, TensorDictBase.float, TensorDictBase.type]
given: |
  td = make({"pos": tensor([0.5, 1.5]), "arm": {"step": tensor([3, 4])}}, [2], names=["env"], device="cpu")
  where = lambda td: (td.device and td.device.type, td.get("pos").device.type, td.get(("arm", "step")).device.type)
clauses:
  device:
    text: With a device, the leaves move there, and it is the device of the result and of its nested tensordicts. The tensordict itself stays.
    check: |
      >>> where(td.to("meta")), td.to(device="meta").get("arm").device, where(td)
      (('meta', 'meta', 'meta'), device(type='meta'), ('cpu', 'cpu', 'cpu'))
  dtype:
    text: With a dtype, every leaf is cast, whatever its own dtype.
    check: |
      >>> plain(td.to(torch.int16)), dtypes(td.to(dtype=torch.float64))
      ({'arm': {'step': [3, 4]}, 'pos': [0, 1]}, {'arm': {'step': torch.float64}, 'pos': torch.float64})
  both:
    text: A device and a dtype may come together, or from a tensor.
    check: |
      >>> model = zeros(1, dtype=torch.float16, device="meta")
      >>> {(where(r), r.get("pos").dtype) for r in (td.to("meta", torch.float16), td.to(model), td.to(tensor=model))}
      {(('meta', 'meta', 'meta'), torch.float16)}
  other:
    text: "`other` gives its device, and its dtype if all its leaves have the same."
    check: |
      >>> result = td.to(other=dense({"x": zeros(1).half()}, [], device="meta"))
      >>> where(result), dtypes(result)
      (('meta', 'meta', 'meta'), {'arm': {'step': torch.float16}, 'pos': torch.float16})
      >>> dtypes(td.to(other=dense({"x": zeros(1).half(), "y": zeros(1).double()}, [], device="meta"))) == dtypes(td)
      True
  attrs:
    text: With the result of `attrs()`, each leaf takes the device and dtype recorded under its key. A leaf with no record stays as it is.
    given: |
      td = make({"pos": ones(2), "arm": {"step": ones(2)}, "goal": ones(2)}, [2])
      model = dense({"pos": ones(2, device="meta"), "arm": {"step": ones(2).int()}}, [2])
    check: |
      >>> result = td.to(model.attrs())
      >>> result.get("pos").device, dtypes(result)
      (device(type='meta'), {'arm': {'step': torch.int32}, 'goal': torch.float32, 'pos': torch.float32})
  same:
    text: If the tensordict has that device already and nothing else is asked, it is the result. A dtype always gives a new tensordict.
    check: |
      >>> td.to("cpu") is td, td.to(torch.float32) is td
      (True, False)
  shares:
    text: A leaf that needs no change is shared with the result.
    needs: [stable-leaves, cpu]
    check: |
      >>> shares(td.to(torch.float32).get("pos"), td.get("pos"))
      True
  metadata:
    text: The batch size, the names and the lock carry over.
    check: |
      >>> result = td.lock_().to(torch.float64)
      >>> batch(result), result.names, result.device, result.is_locked
      ([2], ['env'], device(type='cpu'), True)
  non-tensor:
    text: Non-tensor data is kept.
    needs: [holds-stacks]
    check: |
      >>> plain(make({"pos": ones(2), "side": tensordict.NonTensorStack("left", "right")}, [2]).to("cpu", torch.int8))
      {'pos': [1, 1], 'side': ['left', 'right']}
  jagged:
    text: A jagged nested tensor is cast like any leaf.
    given: |
      td = dense({"tokens": torch.nested.nested_tensor([ones(1), ones(2)], layout=torch.jagged)}, [2])
    check: |
      >>> td.to(torch.int8).get("tokens").unbind()
      (tensor([1], dtype=torch.int8), tensor([1, 1], dtype=torch.int8))
  cast-filter:
    text: "`cast_filter(key, leaf)` picks the leaves that get the dtype. The key is always a tuple. The other leaves still move."
    check: |
      >>> result = td.to("meta", torch.float16, cast_filter=lambda key, leaf: key == ("arm", "step"))
      >>> where(result), dtypes(result)
      (('meta', 'meta', 'meta'), {'arm': {'step': torch.float16}, 'pos': torch.float32})
  filter-calls:
    text: The filter is called only for tensors, and only if there is a dtype.
    given: |
      td, seen = dense({"pos": ones(2), "task": "reach"}, [2]), []
    check: |
      >>> _ = td.to("meta", cast_filter=lambda key, leaf: seen.append(key))
      >>> _ = td.to(torch.int8, cast_filter=lambda key, leaf: seen.append(key))
      >>> seen
      [('pos',)]
  class-filter:
    text: A tensorclass that declares a `cast_filter` uses it by default. An explicit `None` casts every leaf.
    given: |
      @tensordict.tensorclass(cast_filter=tensordict.is_floating)
      class Step:
          obs: torch.Tensor
          done: torch.Tensor

      step = Step(obs=ones(2), done=ones(2).bool(), batch_size=[2])
    check: |
      >>> step.to(torch.float16).done.dtype, step.half().done.dtype, step.to(torch.float16, cast_filter=None).done.dtype
      (torch.bool, torch.bool, torch.float16)
  memory-format:
    text: "`memory_format` applies to the leaves with 4 or 5 dimensions."
    given: |
      td = dense({"pixels": ones(2, 3, 4, 5), "reward": ones(2)}, [2])
    check: |
      >>> td.to(memory_format=torch.channels_last).get("pixels").stride()
      (60, 1, 15, 3)
  non-blocking:
    text: "`non_blocking` does not change the values. `False` may also follow the dtype by position."
    check: |
      >>> results = [td.to(torch.int16, non_blocking=flag) for flag in (None, True, False)] + [td.to("cpu", torch.int16, False)]
      >>> [plain(result)["pos"] for result in results]
      [[0, 1], [0, 1], [0, 1], [0, 1]]
  cuda:
    text: A copy to a CUDA device and back holds the same values, with or without pinning, and can be read at once.
    needs: [cuda]
    check: |
      >>> for options in ({}, {"non_blocking_pin": True}, {"non_blocking_pin": True, "num_threads": 2}):
      ...     assert_same(td.to("cuda", **options).to("cpu"), td)
      >>> where(td.to("cuda", non_blocking_pin=True, num_threads=2))
      ('cuda', 'cuda', 'cuda')
  batch-size-alone:
    text: "`batch_size` alone sets the batch size of the tensordict itself, which is the result."
    needs: [resizable, scalar-batch]
    check: |
      >>> td.to(batch_size=[]) is td, batch(td)
      (True, [])
  batch-size:
    text: With a new device or dtype, `batch_size` is that of the result.
    needs: [resizable]
    given: |
      td = make({"pos": ones(2, 3)}, [2])
    check: |
      >>> batch(td.to(torch.int8, batch_size=[2, 3])), batch(td)
      ([2, 3], [2])
  batch-size-same-device:
    text: The tensordict keeps its own batch size also if it is on that device already.
    profile: hardened
    kinds: [dense]
    needs: [cpu]
    given: |
      td = TensorDict({"pos": ones(2, 3)}, [2], device="cpu")
    check: |
      >>> batch(td.to("cpu", batch_size=[2, 3])), batch(td)
      ([2, 3], [2])
  inplace:
    text: With `inplace=True` the tensordict and those nested in it get the new leaves, and it is the result.
    needs: [replaces-leaves, cpu]
    check: |
      >>> arm = td.get("arm")
      >>> td.to("meta", torch.int8, inplace=True) is td
      True
      >>> where(td), arm.get("step").dtype
      (('meta', 'meta', 'meta'), torch.int8)
  block:
    text: When a `with` block on the result ends, its entries are written back. Those that existed get their dtype back, and new ones keep theirs.
    needs: [free-keys]
    check: |
      >>> with td.to(torch.float64) as wide:
      ...     _ = wide.set("pos", wide.get("pos") * 2).set("speed", wide.get("pos"))
      >>> td.get("pos"), td.get("speed").dtype, td.get(("arm", "step")).dtype
      (tensor([1., 3.]), torch.float64, torch.int64)
  block-device:
    text: They return to the device of the tensordict.
    needs: [cuda, free-keys]
    check: |
      >>> with td.to("cuda") as moved:
      ...     _ = moved.set("speed", moved.get("pos") * 2)
      >>> td.get("speed")
      tensor([1., 3.])
  block-fails:
    text: If the block raises, nothing is written back.
    check: |
      >>> with td.to(torch.float64) as wide:
      ...     _ = wide.set("pos", zeros(2))
      ...     raise ZeroDivisionError
      Traceback (most recent call last):
      ZeroDivisionError
      >>> td.get("pos")
      tensor([0.5000, 1.5000])
  positional-non-blocking:
    text: "`non_blocking=True` may follow the dtype by position. It then reaches torch, and gives no warning."
    profile: hardened
    check: |
      >>> import warnings
      >>> from torch.utils._python_dispatch import TorchDispatchMode
      >>> class Copies(TorchDispatchMode):
      ...     flags = set()
      ...     def __torch_dispatch__(self, op, types, args=(), kwargs=None):
      ...         if op is torch.ops.aten._to_copy.default and kwargs.get("dtype") == torch.float64:
      ...             self.flags.add(kwargs.get("non_blocking", False))
      ...         return op(*args, **(kwargs or {}))
      >>> warnings.simplefilter("error", FutureWarning)
      >>> with Copies():
      ...     result = td.to("cpu", torch.float64, True)
      >>> Copies.flags, dtypes(result)["pos"]
      ({True}, torch.float64)
  batch-size-levels:
    text: "`batch_size` with a new device or dtype keeps the names, and the further dimensions of a nested tensordict."
    profile: hardened
    given: |
      td = dense({"arm": dense({"angle": ones(2, 3)}, [2, 3])}, [2], names=["env"])
    check: |
      >>> result = td.to(torch.int8, batch_size=[2])
      >>> result.names, batch(result.get("arm"))
      (['env'], [2, 3])
  named-over-model:
    text: A `device` or `dtype` given by name wins over that of a tensor.
    profile: hardened
    check: |
      >>> dtypes(td.to(tensor=ones(1), dtype=torch.float64))["pos"]
      torch.float64
raises:
  inplace-locked:
    type: RuntimeError
    when: "`inplace=True` would replace the leaves of a locked tensordict. Nothing changes."
    needs: [replaces-leaves, cpu]
    call: td.lock_().to(torch.int8, inplace=True)
    control: td.to(torch.int8, inplace=True)
    after: |
      >>> dtypes(td)
      {'arm': {'step': torch.int64}, 'pos': torch.float32}
  inplace-locked-below:
    type: RuntimeError
    when: "`inplace=True` meets a locked nested tensordict. Nothing changes, at any level."
    profile: hardened
    needs: [cpu]
    given: |
      td = dense({"pos": ones(2), "arm": {"step": ones(2)}}, [2])
    call: td.get("arm").lock_(); td.to("meta", inplace=True)
    control: td.to("meta", inplace=True)
    after: |
      >>> td.device, td.get("pos").device
      (None, device(type='cpu'))
  block-locked:
    type: RuntimeError
    when: A `with` block ends, and the tensordict is locked.
    call: "with td.lock_().to(torch.float64): pass"
    control: "with td.to(torch.float64): pass"
  batch-size-fit:
    type: RuntimeError
    when: A leaf does not start with `batch_size`.
    needs: [resizable]
    call: td.to("meta", batch_size=[3])
    control: td.to("meta", batch_size=[2])
laws:
  leafwise:
    text: A cast gives what torch gives on each leaf, and keeps the names and the non-tensor data.
    needs: [holds-stacks]
    uses: [drawn-leaves]
    given: ""
    code: |
      @law(size=sizes, dtype=st.sampled_from([torch.bool, torch.int16, torch.float16, torch.float64]), examples=8)
      def matches_torch(size, dtype):
          x = drawn(size, labels=True)
          result = make(x, size, names=names_for(size)).to(dtype)
          assert_same(result, each(lambda leaf: leaf.to(dtype), x))
          assert (batch(result), result.names) == (size, names_for(size))
samples:
  device: {call: 'td.to("cpu")', effect: view}
  dtype: {call: td.to(torch.float64), effect: view, values: computed, leaf: x.to(torch.float64)}
  both: {call: 'td.to("cpu", torch.float16, non_blocking=True)', effect: view, values: computed, leaf: x.to(torch.float16)}
  like-tensor: {call: "td.to(zeros((), dtype=torch.float64))", effect: view, values: computed}
  meta: {call: 'td.to("meta")', effect: view, values: computed, needs: [eager]}
  threads: {call: 'td.to("cpu", num_threads=threads)', effect: view, needs: [eager]}
  inplace: {call: "td.to(torch.float64, inplace=True)", effect: changes, values: computed}
  batch-size: {call: "td.to(torch.float64, batch_size=[3])", effect: view, values: computed, needs: [only-tensors, resizable]}
  block: {call: td.to(torch.float64), effect: view, values: computed, block: yes, needs: [only-tensors]}
examples:
  to-a-device:
    text: Move every tensor. With a GPU you would write `"cuda"`.
    needs: [cpu]
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> batch = TensorDict(obs=torch.zeros(4, 3), next={"reward": torch.zeros(4)}, batch_size=[4])
      >>> moved = batch.to("meta")
      >>> moved.device, moved["next", "reward"].device, batch["obs"].device
      (device(type='meta'), device(type='meta'), device(type='cpu'))
  casts-everything:
    text: A dtype also reaches the integers and the booleans.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> TensorDict(action=2, done=True).to(torch.float32).to_dict()
      {'action': tensor(2.), 'done': tensor(1.)}
  half-precision:
    text: Halve the floating-point leaves and leave the others.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, is_floating
      >>> step = TensorDict(obs=[0.5, 1.5], action=2).to(torch.float16, cast_filter=is_floating)
      >>> step["obs"].dtype, step["action"].dtype
      (torch.float16, torch.int64)
