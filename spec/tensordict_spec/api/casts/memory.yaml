name: TensorDictBase.pin_memory
summary: Return a tensordict whose leaves are in page-locked memory.
description: Copies from such memory to an accelerator are faster, and can overlap with other work.
signature: (num_threads=None, inplace=False)
params:
  num_threads: {type: int | None, text: How many threads do the work. With None or 0 the calling thread does.}
  inplace: {type: bool, text: Whether to replace the leaves of this tensordict instead of building one.}
returns: {type: Self, text: "A new tensordict, or this one."}
see: [TensorDictBase.to]
needs: [cuda, cpu]
given: |
  td = dense({"pos": count(2), "arm": {"angle": ones(2)}}, [2])
  pinned = lambda td: (td.get("pos").is_pinned(), td.get(("arm", "angle")).is_pinned())
clauses:
  copies:
    text: Every leaf of the result is a pinned copy, however many threads are used.
    check: |
      >>> pinned(td.pin_memory()), pinned(td.pin_memory(2)), pinned(td)
      ((True, True), (True, True), (False, False))
      >>> assert_same(td.pin_memory(2), td)
  inplace:
    text: With `inplace=True` the tensordict and those nested in it get the pinned copies, and it is the result.
    check: |
      >>> arm = td.get("arm")
      >>> td.pin_memory(inplace=True) is td, pinned(td), td.get("arm") is arm
      (True, (True, True), True)
raises:
  inplace-locked:
    type: RuntimeError
    when: With `inplace=True` the tensordict is locked, so that its leaves cannot be replaced.
    profile: hardened
    call: td.lock_().pin_memory(inplace=True)
    control: td.lock_().pin_memory()
unsampled: It needs a CUDA device.
examples:
  upload:
    text: Pin a batch, and send it without waiting.
    needs: [cuda]
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(obs=[1.0, 2.0]).pin_memory().to("cuda", non_blocking=True)["obs"].is_cuda
      True
---
name: TensorDictBase.pin_memory_
summary: Replace each leaf with a copy in page-locked memory.
deprecated: {version: "0.15", text: "Use `pin_memory(inplace=True)`."}
signature: (num_threads=0)
params:
  num_threads: {type: int, text: How many threads do the work. With 0 the calling thread does.}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.pin_memory]
needs: [cpu]
clauses:
  pins:
    text: It acts as `pin_memory(num_threads, inplace=True)`.
    needs: [cuda]
    check: |
      >>> td = dense({"pos": count(2)}, [2])
      >>> td.pin_memory_(2) is td, td.get("pos").is_pinned(), plain(td)
      (True, True, {'pos': [0.0, 1.0]})
warns:
  deprecated:
    type: DeprecationWarning
    when: It is called.
    call: dense({}, [2]).pin_memory_()
    control: dense({}, [2]).pin_memory(inplace=True)
unsampled: It needs a CUDA device.
examples:
  instead:
    text: The call that replaces it.
    needs: [cuda]
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(obs=[1.0, 2.0]).pin_memory(inplace=True)["obs"].is_pinned()
      True
---
name: TensorDictBase.record_stream
summary: Keep the memory of the leaves from being reused while a CUDA stream needs it.
signature: (stream)
params:
  stream: {type: torch.cuda.Stream, text: The stream that uses the leaves.}
returns: {type: Self, text: This tensordict.}
given: |
  seen = []

  class Watched(torch.Tensor):
      def record_stream(self, stream):
          seen.append((self.tolist(), stream))

  td = dense({"pos": zeros(1).as_subclass(Watched), "arm": {"angle": ones(1).as_subclass(Watched)}}, [1])
clauses:
  each-leaf:
    text: "`Tensor.record_stream(stream)` is called on each leaf at any depth, and the tensordict is the result."
    check: |
      >>> td.record_stream("side") is td, sorted(seen)
      (True, [([0.0], 'side'), ([1.0], 'side')])
raises:
  second-stream:
    type: RuntimeError
    when: The tensordict is already marked with another stream.
    call: td.record_stream("side").record_stream("other")
    control: td.record_stream("side").record_stream("side")
unsampled: It needs a CUDA device.
examples:
  side-stream:
    text: Hand a batch to a second stream.
    needs: [cuda, cpu]
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> batch = TensorDict(obs=[1.0, 2.0], device="cuda")
      >>> batch.record_stream(torch.cuda.Stream()) is batch
      True
---
family: sizes
members:
  - {op: param_count, summary: Return the number of elements in all the leaves., rule: "its `numel()`", total: "8", twice: "12", once: "6", view: "9", example: "15", bytes: "no", sample_light: "yes"}
  - {op: bytes, summary: Return the size in bytes of all the leaves and their gradients., rule: its `numel()` times the size of its dtype, total: "28", twice: "48", once: "24", view: "36", example: "60", bytes: "yes", sample_light: "no"}
entries:
  - name: TensorDictBase.$op
    summary: $summary
    signature: (*, count_duplicates=True)
    params:
      count_duplicates: {type: bool, text: Whether a tensor counts once for each key that it is stored under.}
    returns: {type: int, text: The total.}
    clauses:
      total:
        text: Each leaf at any depth adds $rule. Non-tensor data adds nothing.
        check: |
          >>> make({"pos": zeros(2).double(), "arm": {"angle": zeros(2, 3).half()}, "task": "reach"}, [2]).$op()
          $total
      duplicates:
        text: A tensor under two keys counts twice, or once with `count_duplicates=False`.
        check: |
          >>> weight = zeros(2, 3)
          >>> td = dense({"encoder": weight, "decoder": weight}, [2])
          >>> td.$op(), td.$op(count_duplicates=False)
          ($twice, $once)
      views:
        text: A view counts by its own elements, and is never a duplicate of its base.
        check: |
          >>> weight = zeros(2, 3)
          >>> dense({"whole": weight, "row": weight[0]}, []).$op(count_duplicates=False)
          $view
      gradients:
        if: $bytes
        text: The gradient of a leaf counts too.
        check: |
          >>> weight = zeros(3, requires_grad=True)
          >>> weight.sum().backward()
          >>> dense({"weight": weight}, []).$op()
          24
      unbatched:
        text: An `UnbatchedTensor` counts like any tensor.
        check: |
          >>> dense({"table": tensordict.UnbatchedTensor(zeros(6))}, [2]).$op()
          $once
    samples:
      all: {call: "td.$op(count_duplicates=True)", effect: reads, values: computed, light: $sample_light, needs: [eager]}
    examples:
      layer:
        text: The size of a layer.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> TensorDict(weight=torch.zeros(3, 4), bias=torch.zeros(3)).$op()
          $example
---
name: TensorDictBase.data_ptr
summary: Return the address of each leaf.
signature: (*, storage=False)
params:
  storage: {type: bool, text: "Whether to give the address of the storage, which a view shares with its base."}
returns: {type: TensorDictBase, text: The addresses under the keys of the leaves.}
clauses:
  addresses:
    text: Each leaf gives its `data_ptr()` as an `int64` scalar. The result is on the CPU, has no batch dimensions, and leaves out non-tensor data.
    needs: [stable-leaves, cpu]
    check: |
      >>> td = make({"arm": {"angle": ones(2)}, "task": "reach"}, [2])
      >>> assert_same(td.data_ptr(), dense({"arm": {"angle": tensor(td.get(("arm", "angle")).data_ptr())}}, []))
      >>> td.data_ptr().device
      device(type='cpu')
  storage:
    text: With `storage=True` a view gives the address of its base.
    check: |
      >>> base = ones(4)
      >>> td = dense({"tail": base[1:]}, [3])
      >>> plain(td.data_ptr())["tail"] - base.data_ptr(), plain(td.data_ptr(storage=True))["tail"] - base.data_ptr()
      (4, 0)
  lazy:
    text: A lazy stack gives one nested entry for each member, named by its position.
    check: |
      >>> x, y = ones(1), ones(1)
      >>> td = tensordict.LazyStackedTensorDict(dense({"pos": x}, []), dense({"pos": y}, []), stack_dim=0)
      >>> plain(td.data_ptr()) == {"0": {"pos": x.data_ptr()}, "1": {"pos": y.data_ptr()}}
      True
samples:
  keys: {call: sorted(td.data_ptr().keys()), effect: reads, values: described, light: yes, needs: [eager]}
examples:
  is-view:
    text: Find out whether a call copied the data.
    code: |
      >>> from tensordict import TensorDict
      >>> td = TensorDict(obs=[1.0, 2.0, 3.0], batch_size=[3])
      >>> same = lambda other: (other.data_ptr(storage=True) == td.data_ptr(storage=True)).all()
      >>> same(td[1:]), same(td[[1, 2]])
      (True, False)
