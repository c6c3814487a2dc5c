name: TensorDictBase.clone
summary: Return an unlocked copy of the same kind.
usage: >-
  Use `clone` when you need data that nothing else can change: a snapshot before an in-place step, or rows that
  must outlive the buffer they came from. It copies every tensor. If you only want to add or remove keys without
  affecting the original, [[TensorDictBase.copy]] is much cheaper. Gradients still flow through a clone, so add
  [[TensorDictBase.detach]] to store it.
signature: (recurse=True, **kwargs)
params:
  recurse: {type: bool, text: Whether to copy the leaves as well as the structure.}
  kwargs: {type: Any, text: "Options of the kind, such as the `newfile` of a `PersistentTensorDict`."}
returns: {type: Self, text: The copy.}
see: [TensorDictBase.copy, TensorDictBase.empty]
given: |
  td = make({"obs": ones(2), "next": {"step": arange(2)}}, [2], names=["env"], device="cpu")
clauses:
  equal:
    text: The copy has the same class, entries, batch size, names and device.
    needs: [copies-in-kind, cpu]
    check: |
      >>> twin = td.clone()
      >>> assert_same(twin, td)
      >>> type(twin) is type(td), twin.names, twin.device
      (True, ['env'], device(type='cpu'))
  independent:
    text: Writing into a leaf of the copy, at any depth, leaves the tensordict as it was.
    check: |
      >>> _ = td.clone().set_("obs", zeros(2)).set_(("next", "step"), tensor([7, 7]))
      >>> plain(td)
      {'next': {'step': [0, 1]}, 'obs': [1.0, 1.0]}
  shallow:
    text: With `recurse=False` the nested tensordicts are new, but the leaves are shared.
    needs: [copies-in-kind, cpu]
    check: |
      >>> _ = td.clone(recurse=False).set_("obs", zeros(2)).set(("next", "done"), ones(2))
      >>> plain(td)
      {'next': {'step': [0, 1]}, 'obs': [0.0, 0.0]}
  unlocked:
    text: The copy of a locked tensordict is unlocked.
    check: |
      >>> td.lock_().clone().is_locked, td.clone(False).get("next").is_locked
      (False, False)
  unties:
    text: A tensor that stands under two keys becomes two tensors.
    kinds: [dense, tensorclass]
    needs: [cpu]
    check: |
      >>> weight = ones(2)
      >>> twin = make({"encoder": weight, "decoder": weight}, [2]).clone()
      >>> shares(twin.get("encoder"), twin.get("decoder"))
      False
  keeps-ties:
    text: In a `TensorDictParams` it stays one tensor.
    given: |
      weight = torch.nn.Parameter(ones(2))
      params = tensordict.TensorDictParams(dense({"encoder": weight, "decoder": weight}, []))
    check: |
      >>> twin = params.clone()
      >>> twin["encoder"] is twin["decoder"], shares(twin["encoder"], weight)
      (True, False)
  autograd:
    text: Gradients flow from the copy to the original leaves.
    given: |
      weight = ones(2, requires_grad=True)
    check: |
      >>> dense({"weight": weight}, [2]).clone().get("weight").sum().backward()
      >>> weight.grad
      tensor([1., 1.])
  non-tensor:
    text: The object in a `NonTensorData` is deep-copied.
    given: |
      td = dense({"config": tensordict.NonTensorData({"layers": [64]})}, [])
    check: |
      >>> td.clone()["config"]["layers"].append(32)
      >>> td["config"]
      {'layers': [64]}
raises:
  unknown-option:
    type: TypeError
    when: The kind has no such option.
    call: td.clone(compress=True)
    control: td.clone(recurse=True)
samples:
  deep: {call: td.clone(), effect: copy, leaf: x}
  shallow: {call: td.clone(False), effect: view}
examples:
  snapshot:
    text: Keep a state while the original moves on.
    draw: {memory: [state, start]}
    code: |
      >>> from tensordict import TensorDict
      >>> state = TensorDict(pos=[0.0, 0.0])
      >>> start = state.clone()
      >>> state["pos"] += 1
      >>> start["pos"], state["pos"]
      (tensor([0., 0.]), tensor([1., 1.]))
  keys-only:
    text: With `recurse=False` the tensors are shared, as with `copy`.
    draw: {memory: [state, deep, shallow]}
    code: |
      >>> from tensordict import TensorDict
      >>> state = TensorDict(pos=[0.0, 0.0])
      >>> deep, shallow = state.clone(), state.clone(recurse=False)
      >>> _ = state["pos"].add_(1)
      >>> deep["pos"], shallow["pos"]
      (tensor([0., 0.]), tensor([1., 1.]))
---
name: torch.clone
type: function
summary: Return a copy of a tensordict and of its leaves.
signature: (input)
params:
  input: {type: TensorDictBase, text: The tensordict.}
returns: {type: TensorDictBase, text: The copy.}
see: [TensorDictBase.clone]
clauses:
  copies:
    text: It gives what `input.clone()` gives.
    needs: [copies-in-kind]
    check: |
      >>> td = make({"next": {"obs": ones(2)}}, [2])
      >>> twin = torch.clone(td)
      >>> assert_same(twin, td)
      >>> _ = twin.set_(("next", "obs"), zeros(2))
      >>> type(twin) is type(td), plain(td)
      (True, {'next': {'obs': [1.0, 1.0]}})
  aftermath:
    text: A `TensorDict` gives a result with its names and device, and with new leaves. The result has no lock. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: torch.clone(td))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: torch.clone(td))
      True
samples:
  plain: {call: torch.clone(td), effect: copy, light: yes}
examples:
  generic:
    text: Code written for tensors takes a tensordict.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> state = TensorDict(pos=[0.0, 0.0])
      >>> torch.clone(state)["pos"].add_(1), state["pos"]
      (tensor([1., 1.]), tensor([0., 0.]))
---
family: shallow-copies
members:
  - {op: copy, call: td.copy(), summary: Return a copy of the structure that holds the same leaves., setup: "", sample_call: "td.copy()", sample_light: "no"}
  - {op: __copy__, call: copy.copy(td), summary: Answer `copy.copy` with a shallow copy., setup: "import copy; ", sample_call: "copy.copy(td)", sample_light: "yes"}
entries:
  - name: TensorDictBase.$op
    summary: $summary
    signature: ()
    returns: {type: Self, text: The copy.}
    see: [TensorDictBase.clone]
    given: |
      import copy
      td = make({"obs": ones(2), "next": {"step": arange(2)}}, [2], names=["env"], device="cpu")
    clauses:
      shares:
        text: A write into a leaf shows in both.
        needs: [copies-in-kind, cpu]
        check: |
          >>> _ = $call.set_(("next", "step"), tensor([7, 8]))
          >>> plain(td)
          {'next': {'step': [7, 8]}, 'obs': [1.0, 1.0]}
      own-structure:
        text: Setting an entry of the copy, at any depth, leaves the tensordict as it was.
        needs: [copies-in-kind, cpu]
        check: |
          >>> _ = $call.set("obs", zeros(2)).set(("next", "done"), ones(2))
          >>> plain(td)
          {'next': {'step': [0, 1]}, 'obs': [1.0, 1.0]}
      metadata:
        text: The copy has the same class, batch size, names and device, and is unlocked.
        needs: [copies-in-kind, cpu]
        check: |
          >>> _ = td.lock_()
          >>> twin = $call
          >>> type(twin) is type(td), batch(twin), twin.names, twin.device, twin.is_locked
          (True, [2], ['env'], device(type='cpu'), False)
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> import copy
          >>> keeps_order(lambda td: $call)
          True
    samples:
      plain: {call: $sample_call, effect: view, light: $sample_light}
    examples:
      scratch:
        text: Add an entry without touching the caller's tensordict, and without copying its pixels.
        code: |
          >>> ${setup}import torch
          >>> from tensordict import TensorDict
          >>> td = TensorDict(pixels=torch.zeros(3, 64, 64))
          >>> scratch = $call.set("value", 0.5)
          >>> list(td.keys()), scratch["pixels"] is td["pixels"]
          (['pixels'], True)
guides:
  TensorDictBase.copy:
    usage: >-
      Use `copy` before you pass a tensordict to something that adds or replaces entries, such as a module, if you
      want yours left as it is. It costs no tensor memory. It does not protect you from writes in place, such as `+=`
      or an assignment to rows: for that, use [[TensorDictBase.clone]].
    examples:
      what-is-shared:
        text: A new key stays private, but a write into a tensor shows in both.
        draw: {memory: [state, twin]}
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> state = TensorDict(pos=[0.0, 0.0])
          >>> twin = state.copy()
          >>> twin["speed"] = torch.ones(2)
          >>> _ = twin["pos"].add_(5)
          >>> state.to_dict()
          {'pos': tensor([5., 5.])}
---
name: TensorDictBase.__deepcopy__
summary: Answer `copy.deepcopy` with a clone.
signature: (memo)
params:
  memo: {type: "dict[int, Any]", text: What `copy.deepcopy` has copied so far.}
returns: {type: Self, text: The copy.}
see: [TensorDictBase.clone]
given: |
  import copy
  td = make({"obs": ones(2), "next": {"step": arange(2)}}, [2], names=["env"])
clauses:
  independent:
    text: The copy has the same class, entries and names, and leaves of its own.
    needs: [copies-in-kind]
    check: |
      >>> twin = copy.deepcopy(td)
      >>> assert_same(twin, td)
      >>> _ = twin.set_(("next", "step"), tensor([7, 7]))
      >>> type(twin) is type(td), twin.names, plain(td)
      (True, ['env'], {'next': {'step': [0, 1]}, 'obs': [1.0, 1.0]})
  once:
    text: A tensordict that occurs twice in what is copied is copied once.
    check: |
      >>> first, second = copy.deepcopy([td, td], memo={})
      >>> first is second, first is td
      (True, False)
  unties:
    text: Unlike in a dict, a tensor that stands under two keys becomes two tensors.
    kinds: [dense, tensorclass]
    check: |
      >>> weight = ones(2)
      >>> twin = copy.deepcopy(make({"encoder": weight, "decoder": weight}, [2]))
      >>> shares(twin.get("encoder"), twin.get("decoder"))
      False
  aftermath:
    text: The copy of a `TensorDict` has its names and device, and new leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> import copy
      >>> aftermath(lambda td: copy.deepcopy(td), "names", "device", "shares")
      {'names': ['env', 'time'], 'device': 'cpu', 'shares': False}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> import copy
      >>> keeps_order(lambda td: copy.deepcopy(td))
      True
samples:
  plain: {call: copy.deepcopy(td), effect: copy, needs: [eager]}
examples:
  in-a-dict:
    text: A tensordict inside another object is copied with it.
    code: |
      >>> import copy
      >>> from tensordict import TensorDict
      >>> run = {"state": TensorDict(step=3)}
      >>> copy.deepcopy(run)["state"]["step"].add_(1), run["state"]["step"]
      (tensor(4), tensor(3))
