name: TensorDictBase.numpy
summary: Return the entries as nested dicts of NumPy arrays.
signature: ()
returns: {type: dict, text: The arrays.}
see: [TensorDictBase.to_struct_array, TensorDictBase.to_dict]
given: |
  td = make({"obs": count(2), "next": {"done": tensor([False, True])}}, [2])
clauses:
  arrays:
    text: Each tensor becomes an array of its dtype, and each nested tensordict a dict.
    check: |
      >>> td.numpy()["obs"], td.numpy()["next"]
      (array([0., 1.], dtype=float32), {'done': array([False,  True])})
  shares:
    text: The arrays share memory with the tensors.
    needs: [stable-leaves, cpu]
    check: |
      >>> td.numpy()["obs"][0] = 9
      >>> plain(td)["obs"]
      [9.0, 1.0]
  non-tensor:
    text: Non-tensor data gives its Python value.
    needs: [cpu]
    check: |
      >>> dense({"task": "lift", "tags": tensordict.NonTensorStack("a", "b")}, [2]).numpy()
      {'task': 'lift', 'tags': ['a', 'b']}
    given: ""
  jagged:
    text: A nested tensor gives a tuple of arrays.
    needs: [cpu]
    given: |
      ids = torch.nested.nested_tensor([arange(1), arange(2)], layout=torch.jagged)
    check: |
      >>> dense({"ids": ids}, [2]).numpy()
      {'ids': (array([0]), array([0, 1]))}
  none-fields:
    text: A tensorclass's fields that are `None` are left out.
    needs: [cpu]
    given: |
      @tensordict.tensorclass
      class Step:
          reward: torch.Tensor
          goal: torch.Tensor = None
    check: |
      >>> Step(reward=tensor([1])).numpy()
      {'reward': array([1])}
raises:
  gradients:
    type: RuntimeError
    when: A tensor requires gradients.
    needs: [cpu]
    given: |
      td = dense({"weight": ones(2, requires_grad=True)}, [])
    call: td.numpy()
    control: td.detach().numpy()
  device:
    type: TypeError
    when: A tensor is not on the CPU.
    needs: [cpu]
    given: ""
    call: 'dense({"obs": ones(2, device="meta")}, []).numpy()'
    control: 'dense({"obs": ones(2, device="cpu")}, []).numpy()'
samples:
  plain: {call: td.numpy(), effect: reads, needs: [eager]}
examples:
  action:
    text: An action for a simulator that takes arrays.
    needs: [cpu]
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(arm={"target": [2, 5]}).numpy()
      {'arm': {'target': array([2, 5])}}
---
name: TensorDictBase.to_namedtuple
summary: Return the entries as nested named tuples.
signature: (dest_cls=None)
params:
  dest_cls: {type: type | None, text: The class of named tuple to build.}
returns: {type: tuple, text: The named tuple.}
see: [from_namedtuple]
needs: [free-keys]
given: |
  from collections import namedtuple
  td = make({"reward": ones(1), "next": {"reward": zeros(1), "next": {"done": ones(1)}}}, [1])
clauses:
  generic:
    text: Each level is a named tuple of a new class, `GenericDict`, whose fields are the keys.
    check: |
      >>> result = td.to_namedtuple()
      >>> result.reward, result.next.next
      (tensor([1.]), GenericDict(done=tensor([1.])))
  shares:
    text: It holds the same tensors.
    needs: [stable-leaves]
    check: |
      >>> td.to_namedtuple().reward is td.get("reward")
      True
  non-tensor:
    text: Non-tensor data gives its Python value.
    given: ""
    check: |
      >>> dense({"task": "lift"}, [2]).to_namedtuple()
      GenericDict(task='lift')
  dest-cls:
    text: With `dest_cls`, each level whose keys it takes is an instance of it.
    check: |
      >>> td.to_namedtuple(namedtuple("Step", "reward next"))
      Step(reward=tensor([1.]), next=Step(reward=tensor([0.]), next=GenericDict(done=tensor([1.]))))
  tensorclass:
    text: On a tensorclass the top level is a plain tuple, without the fields that are `None`.
    given: |
      @tensordict.tensorclass
      class Step:
          info: TensorDict
          goal: torch.Tensor = None
    check: |
      >>> Step(info=TensorDict(lives=3)).to_namedtuple()
      (GenericDict(lives=tensor(3)),)
raises:
  misfit:
    type: TypeError
    when: "`dest_cls` does not take the top-level keys."
    call: td.to_namedtuple(namedtuple("Step", "reward goal"))
    control: td.to_namedtuple(namedtuple("Step", "reward next"))
  bad-name:
    type: ValueError
    when: A key is not a valid field name.
    call: 'make({"time left": ones(1)}, [1]).to_namedtuple()'
    control: 'make({"time_left": ones(1)}, [1]).to_namedtuple()'
    given: ""
samples:
  plain: {call: td.to_namedtuple(), effect: reads, needs: [only-tensors], ignores: [order]}
examples:
  unpack:
    text: Unpack a step.
    code: |
      >>> from tensordict import TensorDict
      >>> reward, done = TensorDict(reward=0.5, done=True).to_namedtuple()
      >>> reward, done
      (tensor(0.5000), tensor(True))
---
name: TensorDictBase.to_struct_array
summary: Return a NumPy structured array with one field for each entry.
signature: ()
returns: {type: np.ndarray, text: An array whose shape is the batch size.}
see: [from_struct_array, TensorDictBase.numpy]
given: |
  td = make({"obs": count(2, 3), "next": {"step": arange(2)}}, [2])
clauses:
  fields:
    text: The feature dimensions of a tensor are the shape of its field, and a nested tensordict is a nested field.
    check: |
      >>> rows = td.to_struct_array()
      >>> rows.shape, rows.dtype["obs"].shape, rows[1]["obs"], rows["next"]["step"]
      ((2,), (3,), array([3., 4., 5.], dtype=float32), array([0, 1]))
  copies:
    text: The array shares no memory with the tensordict.
    check: |
      >>> td.to_struct_array()["obs"] = 9
      >>> assert_same(td.get("obs"), count(2, 3))
  text:
    text: Strings become a Unicode field of at least 10 characters, and none is cut short.
    given: ""
    check: |
      >>> rows = dense({"task": "lift", "note": tensordict.NonTensorStack("ok", "dropped the cup")}, [2]).to_struct_array()
      >>> rows["task"], rows["note"].tolist()
      (array(['lift', 'lift'], dtype='<U10'), ['ok', 'dropped the cup'])
samples:
  nested:
    call: "td.select(key, inner_key).to_struct_array()"
    effect: reads
    needs: [only-tensors, eager, free-keys, free-inner-keys]
examples:
  sort:
    text: Sort rows with NumPy.
    code: |
      >>> from tensordict import TensorDict
      >>> rows = TensorDict(seed=[1, 2], score=[9, 4], batch_size=[2]).to_struct_array()
      >>> rows.sort(order="score")
      >>> rows.tolist()
      [(2, 4), (1, 9)]
