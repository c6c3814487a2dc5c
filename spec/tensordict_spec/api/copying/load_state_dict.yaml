name: TensorDictBase.load_state_dict
summary: Copy the values of a state dict into the tensordict.
usage: >-
  Use it to restore what [[TensorDictBase.state_dict]] saved. As in a module, the values are copied into the
  existing tensors, and a missing or unexpected key is an error. To copy from another tensordict, use
  [[TensorDictBase.update_]].
signature: (state_dict, strict=True, assign=False, from_flatten=None)
params:
  state_dict: {type: "Mapping[str, Any]", text: "What [[TensorDictBase.state_dict]] gave."}
  strict: {type: bool, text: Whether both must have the same keys.}
  assign: {type: bool, text: Whether to store the tensors of the state dict instead of copying their values.}
  from_flatten: {type: bool | None, text: Whether dots in the keys stand for nesting. By default this is detected.}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.state_dict]
given: |
  td = make({"step": zeros(2), "head": {"bias": zeros(2)}}, [2])
  saved = make({"step": tensor([1, 2]), "head": {"bias": tensor([3.0, 4.0])}}, [2])
clauses:
  flat:
    text: The values of a flat state dict are copied into the leaves, which keep their dtype.
    check: |
      >>> td.load_state_dict(saved.state_dict()) is td
      True
      >>> plain(td)
      {'head': {'bias': [3.0, 4.0]}, 'step': [1.0, 2.0]}
  nested:
    text: A nested state dict loads the same.
    check: |
      >>> plain(td.load_state_dict(saved.state_dict(flatten=False)))
      {'head': {'bias': [3.0, 4.0]}, 'step': [1.0, 2.0]}
  legacy:
    text: So does the older layout, in which each level has the items `__batch_size` and `__device`.
    kinds: [dense, lazy, typed]
    needs: [cpu]
    check: |
      >>> facts = {"__batch_size": torch.Size([2]), "__device": None}
      >>> plain(td.load_state_dict({"step": ones(2), "head": {"bias": ones(2), **facts}, **facts}))
      {'head': {'bias': [1.0, 1.0]}, 'step': [1.0, 1.0]}
  legacy-objects:
    text: In that layout, non-tensor data and a tensorclass are each a dict of a `_tensordict` and a `_non_tensordict`.
    kinds: [dense]
    needs: [cpu]
    given: |
      @tensordict.tensorclass
      class Step:
          obs: torch.Tensor

      facts = {"__batch_size": torch.Size([2]), "__device": None}
      td = make({"task": "reach", "step": Step(zeros(2), batch_size=[2])}, [2])
    check: |
      >>> task = {"_tensordict": facts, "_non_tensordict": {"data": "push", "_metadata": None, "_is_non_tensor": True}}
      >>> step = {"_tensordict": {"obs": ones(2), **facts}, "_non_tensordict": {}}
      >>> _ = td.load_state_dict({"task": task, "step": step, **facts})
      >>> td["task"], td["step"].obs
      ('push', tensor([1., 1.]))
  storage:
    text: The leaves stay the same tensors.
    needs: [stable-leaves]
    check: |
      >>> bias = td.get(("head", "bias"))
      >>> td.load_state_dict(saved.state_dict()).get(("head", "bias")) is bias
      True
  locked:
    text: A locked tensordict can be loaded.
    check: |
      >>> plain(td.lock_().load_state_dict(saved.state_dict()))["step"], td.is_locked
      ([1.0, 2.0], True)
  assign:
    text: With `assign=True` the tensors of the state dict replace the leaves.
    needs: [stable-leaves]
    check: |
      >>> step = td.load_state_dict(saved.state_dict(), assign=True).get("step")
      >>> step, shares(step, saved.get("step"))
      (tensor([1, 2]), True)
  batch-size:
    text: Each level takes the batch size that was saved.
    needs: [resizable]
    given: |
      td = make({"head": {"bias": zeros(2, 3)}}, [])
      saved = make({"head": dense({"bias": ones(2, 3)}, [2, 3])}, [2])
    check: |
      >>> batch(td.load_state_dict(saved.state_dict())), batch(td.get("head"))
      ([2], [2, 3])
  lenient:
    text: With `strict=False`, entries that the state dict lacks are kept, and those that only it has are added.
    needs: [free-keys]
    check: |
      >>> state = dense({"step": ones(2), "tail": {"bias": ones(2)}}, [2]).state_dict()
      >>> plain(td.load_state_dict(state, strict=False))
      {'head': {'bias': [0.0, 0.0]}, 'step': [1.0, 1.0], 'tail': {'bias': [1.0, 1.0]}}
  empty-levels:
    text: An empty nested tensordict on either side is no mismatch.
    given: |
      td, saved = dense({"step": 0, "info": {}}, []), dense({"step": 5, "extras": {}}, [])
    check: |
      >>> plain(td.load_state_dict(saved.state_dict()).exclude("extras"))
      {'info': {}, 'step': 5}
  from-flatten:
    text: A dict without `_metadata` is read as flat only with `from_flatten=True`.
    check: |
      >>> plain(td.load_state_dict({"step": ones(2), "head.bias": ones(2)}, from_flatten=True))
      {'head': {'bias': [1.0, 1.0]}, 'step': [1.0, 1.0]}
  same-keys:
    text: A state dict with just the top-level keys of the tensordict is not read as flat, though they have dots.
    given: |
      td, saved = dense({"loss.actor": 0}, []), dense({"loss.actor": 5}, [])
    check: |
      >>> plain(td.load_state_dict(saved.state_dict()))
      {'loss.actor': 5}
  non-tensor:
    text: A non-tensor value is restored, from either layout.
    given: |
      build = lambda task: make({"step": zeros(2), "task": task}, [2])
    kinds: [dense, tensorclass]
    check: |
      >>> states = [build("push").state_dict(flatten=flatten) for flatten in (True, False)]
      >>> [plain(build("reach").load_state_dict(state))["task"] for state in states]
      ['push', 'push']
  dotted-keys:
    text: Keys with dots come back as they were, beside nested keys, and also into an empty tensordict.
    profile: hardened
    needs: [free-keys]
    given: |
      build = lambda x: make({"a.b": x, "v1.0": {"c.d": x, "e": x}, "a": {"f": x}}, [2])
      state = build(ones(2)).state_dict()
    check: |
      >>> assert_same(build(zeros(2)).load_state_dict(state), build(ones(2)))
      >>> assert_same(dense({}, []).load_state_dict(state, strict=False), build(ones(2)))
  rows-of-objects:
    text: Non-tensor data with one object for each row is restored too.
    profile: hardened
    given: |
      build = lambda *ids: dense({"id": tensordict.NonTensorStack(*ids)}, [2])
      state = build("c", ["d"]).state_dict()
    check: |
      >>> list(build("a", "b").load_state_dict(state)["id"])
      ['c', ['d']]
      >>> dense({}, []).load_state_dict(state, strict=False)[1]["id"]
      ['d']
  new-objects:
    text: Non-tensor data that only the state dict has is added, whatever `strict` is.
    profile: hardened
    check: |
      >>> state = dense({"step": 5, "task": "reach"}, []).state_dict()
      >>> plain(dense({"step": 0}, []).load_state_dict(state))
      {'step': 5, 'task': 'reach'}
  layout:
    text: The names and the device stay.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> td = marked(locked=False)
      >>> _ = td.load_state_dict((marked() + 1).state_dict())
      >>> td.names, td.device
      (['env', 'time'], device(type='cpu'))
  own-leaves:
    text: The state dict may hold the tensordict's own leaves under other keys.
    profile: hardened
    given: |
      td = make({"a": zeros(2), "b": ones(2)}, [2])
    check: |
      >>> state = td.state_dict()
      >>> state["a"], state["b"] = state["b"], state["a"]
      >>> _ = td.load_state_dict(state)
      >>> plain(td)
      {'a': [1.0, 1.0], 'b': [0.0, 0.0]}
raises:
  missing:
    type: RuntimeError
    when: With `strict=True`, the state dict lacks a leaf.
    call: 'td.load_state_dict(dense({"step": ones(2)}, [2]).state_dict())'
    control: 'td.load_state_dict(dense({"step": ones(2)}, [2]).state_dict(), strict=False)'
  missing-object:
    type: RuntimeError
    when: With `strict=True`, the state dict lacks a non-tensor entry.
    given: |
      td = dense({"step": 0, "task": "reach"}, [])
    call: td.load_state_dict(td.exclude("task").state_dict())
    control: td.load_state_dict(td.state_dict())
  unexpected:
    type: RuntimeError
    when: With `strict=True`, the state dict has a leaf that the tensordict lacks.
    call: td.load_state_dict(saved.set(("head", "scale"), ones(2)).state_dict())
    control: td.load_state_dict(saved.state_dict())
  not-flat:
    type: RuntimeError
    when: With `from_flatten=False`, the joined keys of a flat state dict do not match.
    call: td.load_state_dict(saved.state_dict(), from_flatten=False)
    control: td.load_state_dict(saved.state_dict(flatten=False), from_flatten=False)
  device:
    type: RuntimeError
    when: The tensordict has a device, and the state dict was saved with another.
    needs: [cpu]
    given: |
      on = lambda device: dense({"step": zeros(2)}, [2], device=device)
    call: on("meta").load_state_dict(on("cpu").state_dict())
    control: on("cpu").load_state_dict(on("cpu").state_dict())
  assign-locked:
    type: RuntimeError
    when: "`assign=True` is given to a locked tensordict."
    kinds: [dense, lazy, tensorclass, typed]
    call: td.lock_().load_state_dict(saved.state_dict(), assign=True)
    control: td.load_state_dict(saved.state_dict(), assign=True)
  no-broadcast:
    type: RuntimeError
    when: A tensor has another shape than its leaf, even one that would broadcast. Nothing is loaded.
    profile: hardened
    given: |
      build = lambda x, n: make({"step": full((2,), x), "head": {"bias": full((2, n), x)}}, [2])
      td = build(0.0, 2)
    call: td.load_state_dict(build(1.0, 1).state_dict())
    control: td.load_state_dict(build(1.0, 2).state_dict())
    mentions: [bias]
    after: |
      >>> assert_same(td, build(0.0, 2))
  atomic:
    type: RuntimeError
    when: The keys differ only in a nested tensordict. Nothing is loaded, and the batch size stays.
    profile: hardened
    needs: [resizable]
    given: |
      td = make({"step": zeros(2), "head": {"bias": zeros(2)}}, [])
      state = lambda key: dense({"step": ones(2), "head": {key: ones(2)}}, [2]).state_dict()
    call: td.load_state_dict(state("scale"))
    control: td.load_state_dict(state("bias"))
    mentions: [bias, scale]
    after: |
      >>> plain(td), batch(td)
      ({'head': {'bias': [0.0, 0.0]}, 'step': [0.0, 0.0]}, [])
  too-deep:
    type: ValueError
    when: A key nests deeper than any tensordict may.
    profile: hardened
    given: |
      load = lambda depth: dense({}, []).load_state_dict({".".join("a" * depth): ones(1)}, False, from_flatten=True)
    call: load(3000)
    control: load(3)
samples:
  flat:
    call: |
      td.load_state_dict(other.state_dict())
      None
    effect: writes
    values: computed
    needs: [eager]
  nested:
    call: |
      td.load_state_dict(other.state_dict(flatten=False))
      None
    effect: changes
    needs: [eager]
  assign:
    call: |
      td.load_state_dict(other.state_dict(), assign=True)
      None
    effect: changes
    needs: [eager]
examples:
  resume:
    text: Resume running statistics from a file.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> torch.save(TensorDict({"obs": {"mean": 0.5}}).state_dict(), "stats.pt")
      >>> stats = TensorDict({"obs": {"mean": 0.0}})
      >>> stats.load_state_dict(torch.load("stats.pt"))["obs", "mean"]
      tensor(0.5000)
  older-checkpoint:
    text: With `strict=False`, an entry that the checkpoint lacks keeps its value.
    code: |
      >>> from tensordict import TensorDict
      >>> saved = TensorDict(mean=0.5).state_dict()
      >>> stats = TensorDict(mean=0.0, var=1.0)
      >>> stats.load_state_dict(saved, strict=False).to_dict()
      {'mean': tensor(0.5000), 'var': tensor(1.)}
