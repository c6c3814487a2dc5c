family: from-containers
defaults: {is: "no", any: "no", tuple: "no", named: "no", struct: "no", exclusive: "yes", unsized: "[]", default: empty, sample_if: "no", sample_if2: "no", sample_if3: "no", sample_call: "tensordict.from_namedtuple(td.to_namedtuple(), batch_size=[3, 2])", sample_light: "yes", sample_if4: "no", sample_if5: "no", sample_if6: "no", sample_call2: "TensorDict.from_namedtuple(td.to_namedtuple(), batch_size=[3, 2])"}
members:
  - {op: from_any, arg: obj, any: "yes", exclusive: "no", takes: Any, back: TensorDictBase.to_dict,
     does: "Convert a dict, tuple, dataclass, table or file to a tensordict, at every depth.",
     source: '{"obs": zeros(2, 3, 4), "goal": zeros(2, 3)}',
     sample: '{"obs": torch.zeros(5, 2), "hidden": (torch.zeros(5, 8), torch.zeros(5, 8))}',
     shown: "['obs', ('hidden', '0'), ('hidden', '1')]", sample_if: "yes", sample_if4: "yes"}
  - {op: from_tuple, arg: obj, tuple: "yes", is: "yes", takes: tuple, back: from_any,
     does: Build a tensordict whose keys are the positions in a tuple.,
     source: '(zeros(2, 3, 4), zeros(2, 3))',
     sample: '(torch.zeros(5, 8), torch.arange(5))', shown: "['0', '1']", sample_if2: "yes", sample_if5: "yes"}
  - {op: from_namedtuple, arg: named_tuple, named: "yes", is: "yes", takes: NamedTuple, back: TensorDictBase.to_namedtuple,
     does: Build a tensordict whose keys are the fields of a named tuple.,
     source: 'namedtuple("Step", "obs goal")(zeros(2, 3, 4), zeros(2, 3))',
     sample: 'torch.eye(5).max(1)', shown: "['values', 'indices']", sample_if3: "yes", sample_if6: "yes"}
  - {op: from_struct_array, arg: struct_array, struct: "yes", takes: np.ndarray, back: TensorDictBase.to_struct_array,
     does: Build a tensordict whose entries are the fields of a NumPy structured array.,
     unsized: "[2]", default: the shape of the array,
     source: 'np.zeros(2, dtype=[("obs", "f4", (3, 4)), ("goal", "f4", (3,))])',
     sample: 'np.zeros(5, dtype=[("step", "i8"), ("reward", "f8")])', shown: "['step', 'reward']", sample_if3: "yes", sample_call: "tensordict.from_struct_array(td.select(key).to_struct_array())", sample_light: "no", sample_if6: "yes", sample_call2: "TensorDict.from_struct_array(td.select(key).to_struct_array())"}
entries:
  - name: $op
    type: function
    summary: $does
    signature: ($arg, *, auto_batch_size=False, batch_dims=None, device=None, batch_size=None)
    params: &params
      $arg: {type: $takes, text: What to convert.}
      auto_batch_size: {type: bool, text: Whether to take the longest batch size that all entries allow.}
      batch_dims: {type: int | None, text: The most batch dimensions that `auto_batch_size` takes.}
      device: {type: DeviceType | None, text: The device of the result.}
      batch_size: {type: "Sequence[int] | None", text: The batch size of the result.}
    returns: {type: TensorDictBase, text: The converted data.}
    see: [$back, TensorDictBase.$op]
    given: |
      from collections import namedtuple
      source = $source
    clauses:
      dispatches:
        if: $any
        text: Dicts, `UserDict`s, tuples, named tuples, dataclass instances and structured arrays become tensordicts, at every depth.
        needs: [cpu]
        check: |
          >>> import collections, dataclasses
          >>> Step = dataclasses.make_dataclass("Step", ["pair", "row"])
          >>> Pair = namedtuple("Pair", "left right")
          >>> step = Step(Pair(1, (2, {"x": 3})), np.array([(4,)], dtype=[("y", "i8")]))
          >>> result = tensordict.$op(collections.UserDict(step=step))
          >>> plain(result), type(result["step"]).__name__
          ({'step': {'pair': {'left': 1, 'right': {'0': 2, '1': {'x': 3}}}, 'row': {'y': [4]}}}, 'TensorDict')
      lists:
        if: $any
        text: A list becomes a tensor if torch can read it as one, and otherwise a `NonTensorStack`.
        check: |
          >>> tensordict.$op([[1, 2]]), type(tensordict.$op(["up", 2])).__name__, tensordict.$op(["up", 2]).tolist()
          (tensor([[1, 2]]), 'NonTensorStack', ['up', 2])
      unchanged:
        if: $any
        text: A tensor, a tensordict and any other object are returned as they are.
        needs: [cpu]
        check: |
          >>> [tensordict.$op(value) is value for value in (ones(2), dense({}, []), "text", 3, np.ones(2))]
          [True, True, True, True, True]
      table:
        if: $any
        text: A pandas `DataFrame` gives one entry for each column.
        needs: [pandas]
        check: |
          >>> import pandas
          >>> result = tensordict.$op(pandas.DataFrame({"reward": [1.0, 2.0]}))
          >>> batch(result), plain(result)
          ([2], {'reward': [1.0, 2.0]})
      file:
        if: $any
        text: An open HDF5 file gives a `PersistentTensorDict`.
        needs: [h5py, cpu]
        check: |
          >>> import h5py
          >>> with h5py.File("data.h5", "w") as file:
          ...     file["obs"] = np.ones((2, 1))
          ...     result = tensordict.$op(file, auto_batch_size=True, batch_size=[2])
          ...     print(type(result).__name__, batch(result), plain(result))
          PersistentTensorDict [2, 1] {'obs': [[1.0], [1.0]]}
      size-wins:
        if: $any
        text: For a dict, `batch_size` wins over `auto_batch_size`.
        check: |
          >>> batch(tensordict.$op(source, auto_batch_size=True, batch_size=[2]))
          [2]
      positions:
        if: $tuple
        text: The keys are `'0'`, `'1'`, and so on, and each item goes through [[from_any]].
        check: |
          >>> plain(tensordict.$op((1.5, (2, {"goal": 3}))))
          {'0': 1.5, '1': {'0': 2, '1': {'goal': 3}}}
      fields:
        if: $named
        text: The keys are the names of the fields, and each value goes through [[from_any]].
        check: |
          >>> Step = namedtuple("Step", "reward info")
          >>> plain(tensordict.$op(Step(1.5, Step(2, {"task": "lift"}))))
          {'info': {'info': {'task': 'lift'}, 'reward': 2}, 'reward': 1.5}
      torch-results:
        if: $named
        text: The results of `torch.max`, `torch.sort` and the like count as named tuples.
        check: |
          >>> plain(tensordict.$op(tensor([4, 9, 2]).sort()))
          {'indices': [2, 0, 1], 'values': [2, 4, 9]}
      columns:
        if: $struct
        text: Each field is an entry. A nested field becomes a nested tensordict, and text becomes non-tensor data.
        needs: [cpu]
        check: |
          >>> rows = np.array([("lift", (7,))], dtype=[("task", "U4"), ("info", [("step", "i8")])])
          >>> result = tensordict.$op(rows)
          >>> result["info", "step"], result["task"].tolist()
          (tensor([7]), ['lift'])
      views:
        if: $struct
        text: The tensors share memory with the array. A field is copied only if its item size does not divide that of a record.
        needs: [cpu]
        check: |
          >>> rows = np.zeros(2, dtype=[("step", "i8"), ("reward", "f4")])
          >>> result = tensordict.$op(rows)
          >>> rows["step"], rows["reward"] = 1, 1
          >>> plain(result)
          {'reward': [1.0, 1.0], 'step': [0, 0]}
      shares:
        if: $is
        text: The result holds the same tensors.
        check: |
          >>> {id(leaf) for leaf in tensordict.$op(source).values()} == {id(leaf) for leaf in source}
          True
      batch-size:
        text: The batch size is `batch_size`. By default it is $default.
        needs: [cpu]
        check: |
          >>> batch(tensordict.$op(source)), batch(tensordict.$op(source, batch_size=[2, 3]))
          ($unsized, [2, 3])
      auto:
        text: "`auto_batch_size=True` takes the leading dimensions that all entries share, and at most `batch_dims` of them."
        needs: [cpu]
        check: |
          >>> batch(tensordict.$op(source, auto_batch_size=True)), batch(tensordict.$op(source, auto_batch_size=True, batch_dims=1))
          ([2, 3], [2])
      device:
        text: With `device`, the result has it and the leaves move there. Otherwise the result has none.
        needs: [cpu]
        check: |
          >>> result = tensordict.$op(source, device="meta")
          >>> result.device, {leaf.device.type for leaf in result.values()}, tensordict.$op(source).device
          (device(type='meta'), {'meta'}, None)
      dims-ignored:
        text: "`batch_dims` without `batch_size` turns `auto_batch_size` on."
        profile: hardened
        needs: [cpu]
        check: |
          >>> batch(tensordict.$op(source, batch_dims=2))
          [2, 3]
    raises:
      both:
        if: $exclusive
        type: TypeError
        when: Both `auto_batch_size` and `batch_size` are given.
        needs: [cpu]
        call: tensordict.$op(source, auto_batch_size=True, batch_size=[2])
        control: tensordict.$op(source, batch_size=[2])
      misfit:
        type: RuntimeError
        when: An entry does not start with `batch_size`.
        needs: [cpu]
        call: tensordict.$op(source, batch_size=[3])
        control: tensordict.$op(source, batch_size=[2])
      batch-size-too-long:
        type: ValueError
        when: "`batch_size` has more than `batch_dims` dimensions."
        profile: hardened
        needs: [cpu]
        call: tensordict.$op(source, batch_size=[2, 3], batch_dims=1)
        control: tensordict.$op(source, batch_size=[2], batch_dims=1)
    warns:
      torch-results:
        if: $any
        type: FutureWarning
        when: A result of `torch.max` or the like gets the keys `'0'` and `'1'`, not its field names.
        call: result = tensordict.$op(tensor([4, 9]).max(0))
        control: tensordict.$op(tuple(tensor([4, 9]).max(0)))
        after: |
          >>> plain(result)
          {'0': 9, '1': 1}
      dataclass-type:
        if: $any
        type: FutureWarning
        when: A dataclass itself is given and all its fields have defaults. The result holds the defaults.
        given: |
          import dataclasses
          Options = dataclasses.make_dataclass("Options", [("steps", int, 5)])
        call: result = tensordict.$op(Options)
        control: tensordict.$op(Options())
        after: |
          >>> plain(result)
          {'steps': 5}
    samples:
      dict:
        if: $sample_if
        call: "tensordict.from_any(td.to_dict(), batch_size=listed(3, 2))"
        effect: reads
        needs: [only-tensors]
        ignores: [class, names]
      two: {if: $sample_if2, call: "tensordict.from_tuple((td, other), batch_size=[3, 2])", effect: reads, light: yes}
      round-trip:
        if: $sample_if3
        call: $sample_call
        effect: reads
        light: $sample_light
        needs: [only-tensors, eager, free-keys]
        ignores: [class]
    examples:
      batch:
        text: Data from elsewhere, with its batch size found.
        needs: [cpu]
        code: |
          >>> import numpy as np, tensordict, torch
          >>> td = tensordict.$op($sample, auto_batch_size=True)
          >>> td.batch_size, list(td.keys(True, True))
          (torch.Size([5]), $shown)
  - name: TensorDictBase.$op
    summary: $does
    signature: ($arg, *, auto_batch_size=False, batch_dims=None, device=None, batch_size=None)
    params: *params
    returns: {type: TensorDictBase, text: The converted data.}
    see: [$op]
    given: |
      from collections import namedtuple
      source = $source
    clauses:
      same:
        text: This class method is [[$op]].
        needs: [cpu]
        check: |
          >>> assert_same(TensorDict.$op(source), tensordict.$op(source))
          >>> batch(TensorDict.$op(source, batch_size=[2, 3])), TensorDict.$op(source, device="meta").device.type
          ([2, 3], 'meta')
          >>> [batch(TensorDict.$op(source, auto_batch_size=True, batch_dims=n)) for n in (1, None)]
          [[2], [2, 3]]
      dims-ignored:
        text: "`batch_dims` without `batch_size` turns `auto_batch_size` on."
        profile: hardened
        needs: [cpu]
        check: |
          >>> batch(TensorDict.$op(source, batch_dims=2))
          [2, 3]
    raises:
      both:
        if: $exclusive
        type: TypeError
        when: Both `auto_batch_size` and `batch_size` are given.
        needs: [cpu]
        call: TensorDict.$op(source, auto_batch_size=True, batch_size=[2])
        control: TensorDict.$op(source, batch_size=[2])
    samples:
      itself: {if: $sample_if4, call: TensorDict.from_any(td), effect: reads}
      two: {if: $sample_if5, call: "TensorDict.from_tuple((td, other), batch_size=[3, 2])", effect: reads, light: yes}
      round-trip:
        if: $sample_if6
        call: $sample_call2
        effect: reads
        light: yes
        needs: [only-tensors, eager, free-keys]
        ignores: [class]
    examples:
      batch:
        text: Data from elsewhere, with its batch size found.
        needs: [cpu]
        code: |
          >>> import numpy as np, tensordict, torch
          >>> td = tensordict.TensorDict.$op($sample, auto_batch_size=True)
          >>> td.batch_size, list(td.keys(True, True))
          (torch.Size([5]), $shown)
