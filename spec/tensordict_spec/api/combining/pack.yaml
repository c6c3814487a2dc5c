name: TensorDictBase.pack
summary: Put the features of all leaves side by side in one tensor.
signature: (dim=-1, *, layout=None)
params:
  dim: {type: int, text: The position of the feature dimension in the result.}
  layout: {type: PackLayout | None, text: An earlier layout whose column order to follow.}
returns: {type: "tuple[Tensor, PackLayout]", text: "The tensor, and the [[PackLayout]] that undoes the packing."}
see: [PackLayout.unpack, TensorDictBase.cat_from_tensordict]
given: |
  td = make({"speed": tensor([7.0, 8.0]), "arm": {"pose": count(2, 1, 2)}}, [2])
  layout = tensordict.PackLayout(("speed", ("arm", "pose")), ((), (1, 2)))
clauses:
  columns:
    text: Each leaf is flattened after the batch dimensions, and the leaves follow one another in the order of their sorted keys.
    check: |
      >>> flat, found = td.pack()
      >>> flat.tolist(), found.keys
      ([[0.0, 1.0, 7.0], [2.0, 3.0, 8.0]], (('arm', 'pose'), 'speed'))
  dim:
    text: The features lie along `dim`, and the result is contiguous.
    check: |
      >>> flat, _ = td.pack(0)
      >>> flat.tolist(), flat.is_contiguous()
      ([[0.0, 2.0], [1.0, 3.0], [7.0, 8.0]], True)
  copies:
    text: The result shares no memory with the tensordict.
    check: |
      >>> _ = td.pack()[0].zero_()
      >>> plain(td)["speed"]
      [7.0, 8.0]
  layout:
    text: With `layout`, the columns follow its keys.
    check: |
      >>> flat, used = td.pack(layout=layout)
      >>> flat.tolist(), used.keys
      ([[7.0, 0.0, 1.0], [8.0, 2.0, 3.0]], ('speed', ('arm', 'pose')))
      >>> used.nested == td.pack()[1].nested
      True
raises:
  dtypes:
    type: TypeError
    when: The leaves differ in dtype.
    call: 'make({"speed": ones(2), "gear": ones(2).long()}, [2]).pack()'
    control: 'make({"speed": ones(2), "gear": ones(2)}, [2]).pack()'
  devices:
    type: RuntimeError
    when: The leaves are on different devices.
    needs: [cpu]
    given: ""
    call: 'dense({"speed": ones(2), "gear": ones(2, device="meta")}, [2]).pack()'
    control: 'dense({"speed": ones(2), "gear": ones(2)}, [2]).pack()'
  non-tensor:
    type: TypeError
    when: There is non-tensor data. The message names its key.
    needs: [selects-keys]
    given: |
      td = make({"speed": ones(2), "driver": "auto"}, [2])
    call: td.pack()
    control: td.exclude("driver").to_tensordict(retain_none=False).pack()
    mentions: driver
  uneven-members:
    type: RuntimeError
    when: The members of a lazy stack have different keys.
    given: |
      few, more = dense({"speed": 1.0}, []), dense({"speed": 1.0, "gear": 2.0}, [])
    call: tensordict.lazy_stack([few, more]).pack()
    control: tensordict.lazy_stack([more, more]).pack()
  dim-range:
    type: IndexError
    when: "`dim` is not a dimension of the result."
    call: td.pack(2)
    control: td.pack(-2)
  layout-dim:
    type: ValueError
    when: "`dim` is not that of `layout`."
    call: td.pack(0, layout=layout)
    control: td.pack(1, layout=layout)
  layout-keys:
    type: KeyError
    when: The leaves are not those of `layout`.
    call: td.pack(layout=tensordict.PackLayout(("speed",), ((),)))
    control: td.pack(layout=layout)
  layout-shapes:
    type: ValueError
    when: A leaf has other feature dimensions than in `layout`.
    call: td.pack(layout=tensordict.PackLayout(layout.keys, ((), (2,))))
    control: td.pack(layout=layout)
samples:
  round-trip:
    call: |
      flat, layout = td.pack()
      layout.unpack(flat)
    effect: reads
    values: computed
    needs: [only-tensors, only-floats, eager]
    ignores: [lock, order]
examples:
  network-input:
    text: An observation as one input for a network.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> obs = TensorDict(joints=torch.zeros(8, 2, 3), touch=torch.zeros(8), batch_size=[8])
      >>> flat, layout = obs.pack()
      >>> flat.shape, layout.offsets
      (torch.Size([8, 7]), (0, 6))
---
name: PackLayout
type: class
summary: Where each leaf lies in a packed tensor, and how to rebuild the tensordict from it.
signature: (keys, shapes, dim=-1, nested=(), device=None, cls=None)
params:
  keys: {type: "tuple[NestedKey, ...]", text: "The leaves, in the order of their columns."}
  shapes: {type: "tuple[torch.Size, ...]", text: The shape of each leaf after the batch dimensions.}
  dim: {type: int, text: "See [[PackLayout.dim]]."}
  nested: {type: tuple, text: "See [[PackLayout.nested]]."}
  device: {type: torch.device | None, text: "See [[PackLayout.device]]."}
  cls: {type: type | None, text: "See [[PackLayout.cls]]."}
see: [TensorDictBase.pack]
given: |
  from tensordict import PackLayout
  layout = PackLayout(("pose", "speed", "grip"), ([2, 3], (), (2,)))
clauses:
  columns:
    text: "`offsets` holds the first column of each leaf, and `numel` the number of columns. Shapes become `torch.Size`."
    check: |
      >>> layout.offsets, layout.numel, layout.shapes[0]
      ((0, 6, 7), 9, torch.Size([2, 3]))
  by-value:
    text: Layouts compare and hash by value.
    check: |
      >>> len({layout, PackLayout(layout.keys, layout.shapes), PackLayout(layout.keys, layout.shapes, 0)})
      2
  by-hand:
    text: A layout that is built by hand unpacks as its arguments say.
    needs: [cpu]
    given: |
      @tensordict.tensorclass
      class Team:
          agents: TensorDict
    check: |
      >>> layout = tensordict.PackLayout(
      ...     (("agents", "hp"),), ((3,),), dim=0, nested=(("agents", [3], None),), device=torch.device("cpu"), cls=Team
      ... )
      >>> team = layout.unpack(zeros(3, 5))
      >>> type(team).__name__, batch(team), batch(team.agents), team.device
      ('Team', [5], [5, 3], device(type='cpu'))
raises:
  frozen:
    type: AttributeError
    when: An attribute is assigned.
    call: layout.dim = 0
    control: layout.dim
examples:
  heads:
    text: Name the outputs of a network.
    code: |
      >>> import torch
      >>> from tensordict import PackLayout
      >>> heads = PackLayout(("logits", "value"), ((3,), ()))
      >>> heads.unpack(torch.tensor([0.25, 0.5, 0.25, 9.0])).to_dict()
      {'logits': tensor([0.2500, 0.5000, 0.2500]), 'value': tensor(9.)}
---
name: PackLayout.unpack
summary: Rebuild a tensordict whose leaves are views of a packed tensor.
signature: (flat)
params:
  flat: {type: Tensor, text: A tensor with the layout's columns along its `dim`.}
returns: {type: TensorDictBase, text: "A `TensorDict`, or the tensorclass that was packed."}
given: |
  td = make({"speed": tensor([7.0, 8.0]), "arm": dense({"pose": count(2, 3)}, [2, 3])}, [2])
  flat, layout = td.pack()
clauses:
  inverts:
    text: It gives back what was packed, with the batch sizes of nested tensordicts.
    check: |
      >>> assert_same(layout.unpack(flat), td)
      >>> flat, layout = td.pack(0)
      >>> assert_same(layout.unpack(flat), td)
  views:
    text: The leaves are views of `flat`.
    check: |
      >>> shares(layout.unpack(flat).get(("arm", "pose")), flat)
      True
  other-batch:
    text: The batch size is the shape of `flat` without the packed dimension.
    check: |
      >>> result = layout.unpack(zeros(5, 6, 4))
      >>> batch(result), shapes(result)
      ([5, 6], {'arm': {'pose': [5, 6, 3]}, 'speed': [5, 6]})
  class:
    text: Only a tensorclass comes back in its own class.
    check: |
      >>> type(layout.unpack(flat)) is (type(td) if kind == "tensorclass" else TensorDict)
      True
raises:
  width:
    type: ValueError
    when: "`flat` has another number of columns."
    call: layout.unpack(zeros(2, 5))
    control: layout.unpack(zeros(5, 4))
samples:
  doubled:
    call: |
      flat, layout = td.pack()
      layout.unpack(flat * 2)
    effect: reads
    values: computed
    light: yes
    needs: [only-tensors, only-floats, eager]
    ignores: [lock, order]
examples:
  round-trip:
    text: Change all features at once, and get the structure back.
    code: |
      >>> from tensordict import TensorDict
      >>> flat, layout = TensorDict(pos=[3.0, 4.0], speed=12.0).pack()
      >>> layout.unpack(flat / flat.max())["pos"]
      tensor([0.2500, 0.3333])
---
name: PackLayout.dim
type: value
summary: The packed dimension.
clauses:
  from-the-end:
    text: "[[TensorDictBase.pack]] stores it counted from the end."
    check: |
      >>> td = dense({"obs": zeros(2, 3)}, [2])
      >>> td.pack(0)[1].dim, td.pack(1)[1].dim
      (-2, -1)
---
name: PackLayout.nested
type: value
summary: The nested tensordicts of what was packed.
clauses:
  levels:
    text: Each has its key, its batch dimensions beyond the root's, and its tensorclass or `None`.
    check: |
      >>> dense({"agents": dense({"hp": zeros(2, 3)}, [2, 3])}, [2]).pack()[1].nested
      (('agents', torch.Size([3]), None),)
---
name: PackLayout.device
type: value
summary: The device of what was packed, or `None`.
clauses:
  follows-flat:
    text: If there is one, an unpacked tensordict has the device of the packed tensor.
    needs: [cpu]
    check: |
      >>> placed, free = (dense({"obs": zeros(2)}, [], device=d).pack()[1] for d in ("cpu", None))
      >>> placed.device, free.device
      (device(type='cpu'), None)
      >>> placed.unpack(zeros(2, device="meta")).device, free.unpack(zeros(2)).device
      (device(type='meta'), None)
---
name: PackLayout.cls
type: value
summary: The tensorclass that was packed, or `None`.
clauses:
  tensorclass-only:
    text: It is `None` for every other kind of container.
    check: |
      >>> td = make({"obs": zeros(2)}, [2])
      >>> td.pack()[1].cls is (type(td) if kind == "tensorclass" else None)
      True
