name: TensorDictBase.attrs
summary: Return a tensordict that holds a description of each tensor in its place.
signature: (*, fields=('device', 'dtype', 'shape'), num_threads=None)
params:
  fields: {type: "Sequence[str]", text: "Which of `device`, `dtype` and `shape` to record."}
  num_threads: {type: int | None, text: How many threads may do the work.}
returns: {type: Self, text: "A [[TensorAttrs]] under the key of each tensor."}
see: [TensorAttrs]
given: |
  td = make({"obs": zeros(2, 3), "info": {"steps": arange(2)}}, [2], device="cpu")
clauses:
  describes:
    text: Each tensor, at any depth, is replaced by its device, dtype and whole shape.
    check: |
      >>> steps, obs = td.attrs().get(("info", "steps")), td.attrs().get("obs")
      >>> type(obs).__name__, obs.tgt_shape, steps.tgt_dtype, steps.tgt_device
      ('TensorAttrs', torch.Size([2, 3]), torch.int64, device(type='cpu'))
  metadata:
    text: The result has an empty batch size and no device.
    check: |
      >>> batch(td.attrs()), td.attrs().device
      ([], None)
  fields:
    text: What `fields` leaves out is None.
    check: |
      >>> obs = td.attrs(fields=["dtype"]).get("obs")
      >>> obs.tgt_device, obs.tgt_dtype, obs.tgt_shape
      (None, torch.float32, None)
  threads:
    text: "`num_threads` does not change the result."
    check: |
      >>> td.attrs(num_threads=2).get(("info", "steps")).tgt_shape
      torch.Size([2])
  casts:
    text: Passed to `to`, the result gives each leaf the device and dtype of the leaf with its key.
    check: |
      >>> other = dense({"obs": arange(2), "info": {"steps": ones(2)}}, [2])
      >>> dtypes(other.to(td.attrs()))
      {'info': {'steps': torch.int64}, 'obs': torch.float32}
samples:
  as-target: {call: td.to(other.double().attrs()), effect: view, values: computed, needs: [only-tensors, eager]}
examples:
  restore-dtypes:
    text: Undo a cast that made all leaves alike.
    code: |
      >>> from tensordict import TensorDict
      >>> td = TensorDict(reward=0.5, done=True)
      >>> before = td.attrs()
      >>> td.double().to(before)["done"]
      tensor(True)
---
name: TensorAttrs
type: class
summary: A tensorclass that records the device, dtype and shape of a tensor.
imports: [tensordict.tensorclass.TensorAttrs]
signature: (tgt_device=None, tgt_dtype=None, tgt_shape=None, *, batch_size, device=None, names=None)
params:
  tgt_device: {type: torch.device | None, text: The device of the tensor.}
  tgt_dtype: {type: torch.dtype | None, text: Its dtype.}
  tgt_shape: {type: torch.Size | None, text: Its shape.}
  batch_size: {type: "Sequence[int] | None", text: The batch size of the description itself. It is empty by default.}
  device: {type: torch.device | str | None, text: The device of the description itself.}
  names: {type: "Sequence[str | None] | None", text: The names of its batch dimensions.}
see: [TensorDictBase.attrs]
needs: [cpu]
clauses:
  fields:
    text: The three fields hold what they are given, and are None by default.
    check: |
      >>> plain(tensordict.TensorAttrs(torch.device("meta"), torch.int8, torch.Size([4])))
      {'tgt_device': device(type='meta'), 'tgt_dtype': torch.int8, 'tgt_shape': torch.Size([4])}
      >>> plain(tensordict.TensorAttrs()), tensordict.is_tensorclass(tensordict.TensorAttrs)
      ({}, True)
  own-metadata:
    text: "`batch_size`, `device` and `names` are those of the tensorclass, and leave the fields alone."
    check: |
      >>> attrs = tensordict.TensorAttrs(batch_size=[2], device="cpu", names=["env"])
      >>> batch(attrs), attrs.device.type, attrs.names, attrs.tgt_device, attrs.tgt_shape
      ([2], 'cpu', ['env'], None, None)
examples:
  one-leaf:
    text: Say by hand what a leaf is cast to.
    code: |
      >>> import torch
      >>> from tensordict import TensorAttrs, TensorDict
      >>> plan = TensorDict(reward=TensorAttrs(tgt_dtype=torch.float16))
      >>> TensorDict(reward=1.5).to(plan)["reward"]
      tensor(1.5000, dtype=torch.float16)
---
family: tensor-attrs-fields
members:
  - {what: device, shown: "device(type='meta')"}
  - {what: dtype, shown: torch.int8}
  - {what: shape, shown: "torch.Size([2, 3])"}
entries:
  - name: TensorAttrs.tgt_$what
    type: value
    summary: The $what of the tensor, or None.
    see: [TensorAttrs]
    clauses:
      value:
        text: It is the tensor's $what if that was recorded, and otherwise None.
        needs: [cpu]
        check: |
          >>> tensordict.TensorAttrs.from_tensor(zeros(2, 3, dtype=torch.int8, device="meta")).tgt_$what
          $shown
          >>> tensordict.TensorAttrs().tgt_$what is None
          True
---
name: TensorAttrs.from_tensor
summary: Describe a tensor.
signature: (tensor, *, fields=('device', 'dtype', 'shape'))
params:
  tensor: {type: Tensor, text: The tensor.}
  fields: {type: "Sequence[str]", text: "Which of `device`, `dtype` and `shape` to record."}
returns: {type: TensorAttrs, text: The description.}
see: [TensorDictBase.attrs]
clauses:
  records:
    text: The result holds the attributes that `fields` names, and None for the others. Its batch size is empty.
    needs: [cpu]
    check: |
      >>> attrs = tensordict.TensorAttrs.from_tensor(arange(4), fields=("shape", "dtype"))
      >>> attrs.tgt_device, attrs.tgt_dtype, attrs.tgt_shape, batch(attrs)
      (None, torch.int64, torch.Size([4]), [])
examples:
  allocate:
    text: Allocate a tensor from the description of another.
    code: |
      >>> import torch
      >>> from tensordict import TensorAttrs
      >>> attrs = TensorAttrs.from_tensor(torch.tensor([True, False]))
      >>> torch.ones(attrs.tgt_shape, dtype=attrs.tgt_dtype)
      tensor([True, True])
---
name: TensorAttrs.from_tensordict
summary: Return an instance whose fields are the entries of a tensordict.
description: Every tensorclass has this method. [[TensorClass.from_tensordict]] describes it in full.
signature: (tensordict, non_tensordict=None, safe=None)
params:
  tensordict: {type: TensorDictBase, text: The entries. Each key must be a field.}
  non_tensordict: {type: "dict[str, Any] | None", text: Values of further fields.}
  safe:
    type: bool | None
    text: False skips the check of the class of `tensordict`.
    deprecated: {version: 0.15.0, text: Nothing replaces it.}
returns: {type: TensorAttrs, text: The instance.}
given: |
  from tensordict import TensorAttrs

  td = TensorDict().set_non_tensor("tgt_dtype", torch.int8)
clauses:
  wraps:
    text: The fields come from both arguments, and the rest are None.
    needs: [cpu]
    check: |
      >>> attrs = TensorAttrs.from_tensordict(td, {"tgt_shape": torch.Size([4])})
      >>> attrs.tgt_device, attrs.tgt_dtype, attrs.tgt_shape
      (None, torch.int8, torch.Size([4]))
warns:
  safe:
    type: DeprecationWarning
    when: "`safe` is given."
    call: TensorAttrs.from_tensordict(td, safe=True)
    control: TensorAttrs.from_tensordict(td)
unsampled: It takes only the fields of one class.
examples:
  round-trip:
    text: Get a description back from its plain form.
    code: |
      >>> import torch
      >>> from tensordict import TensorAttrs
      >>> stored = TensorAttrs.from_tensor(torch.zeros(3)).to_tensordict()
      >>> TensorAttrs.from_tensordict(stored).tgt_shape
      torch.Size([3])
---
name: TensorAttrs.fields
summary: Return the fields of the class.
description: Every tensorclass has this class method.
deprecated: {version: 0.15.0, text: Use `dataclasses.fields`.}
signature: ()
returns: {type: "tuple[dataclasses.Field, ...]", text: The fields in order.}
given: |
  import dataclasses

  from tensordict import TensorAttrs
clauses:
  same:
    text: The result is that of `dataclasses.fields`.
    check: |
      >>> TensorAttrs.fields() == dataclasses.fields(TensorAttrs), len(TensorAttrs.fields())
      (True, 3)
warns:
  deprecated:
    type: DeprecationWarning
    when: It is called.
    call: TensorAttrs.fields()
    control: dataclasses.fields(TensorAttrs)
examples:
  names:
    text: The names of the fields.
    needs: [cpu]
    code: |
      >>> from tensordict import TensorAttrs
      >>> [field.name for field in TensorAttrs.fields()]
      ['tgt_device', 'tgt_dtype', 'tgt_shape']
---
name: TensorAttrs.extend
summary: Append members to the lazy stack that the instance wraps.
description: Every tensorclass has this method.
deprecated: {version: 0.15.0, text: Use `lazy_stack` or `torch.cat`.}
signature: (tensordict)
params:
  tensordict: {type: "list[TensorDictBase] | TensorDictBase", text: The new members.}
returns: {type: None, text: Nothing.}
given: |
  from tensordict import TensorAttrs, lazy_stack

  stack = lazy_stack([TensorAttrs(tgt_dtype=torch.int8)])
  more = [TensorAttrs(tgt_dtype=torch.bool).to_tensordict()]
clauses:
  appends:
    text: The tensordicts become the last rows of the instance.
    check: |
      >>> _ = stack.extend(more)
      >>> batch(stack), stack[1].tgt_dtype
      ([2], torch.bool)
raises:
  not-lazy:
    type: AttributeError
    when: The instance does not wrap a lazy stack.
    call: TensorAttrs(batch_size=[1]).extend(more)
    control: stack.extend(more)
warns:
  deprecated:
    type: DeprecationWarning
    when: It is called.
    call: stack.extend(more)
    control: lazy_stack([stack[0], stack[0]])
unsampled: It takes only the fields of one class.
examples:
  grow:
    text: Add a row to a lazy stack of descriptions.
    code: |
      >>> import torch
      >>> from tensordict import TensorAttrs, lazy_stack
      >>> stack = lazy_stack([TensorAttrs.from_tensor(torch.zeros(2))])
      >>> _ = stack.extend([TensorAttrs.from_tensor(torch.zeros(5)).to_tensordict()])
      >>> [row.tgt_shape for row in stack]
      [torch.Size([2]), torch.Size([5])]
