family: single-object-members
members:
  - {cls: NonTensorDataBase}
  - {cls: NonTensorData}
  - {cls: MetaData}
entries:
  - name: $cls.fields
    summary: Return the fields of the class.
    deprecated: {version: "0.15", text: Use `dataclasses.fields(cls)`.}
    signature: ()
    returns: {type: "tuple[dataclasses.Field, ...]", text: The fields.}
    uses: [non-tensor-names]
    given: import dataclasses
    clauses:
      fields:
        text: They are what `dataclasses.fields` gives. The only public one is `data`.
        check: |
          >>> $cls.fields() == dataclasses.fields($cls)
          True
          >>> [field.name for field in $cls.fields() if not field.name.startswith("_")]
          ['data']
    warns:
      deprecated:
        type: DeprecationWarning
        when: It is called.
        call: $cls.fields()
        control: dataclasses.fields($cls)
    examples:
      first:
        text: The object is the first field.
        code: |
          >>> from tensordict import $cls
          >>> $cls.fields()[0].name
          'data'
  - name: $cls.from_tensordict
    summary: Build an instance with the batch size, names and device of a tensordict.
    signature: (tensordict, non_tensordict=None, safe=None)
    params:
      tensordict: {type: TensorDictBase, text: "A tensordict that has no entry, or only `data`."}
      non_tensordict: {type: dict | None, text: "A dict with the object under `data`."}
      safe:
        type: bool | None
        text: Whether to check the class of `tensordict`.
        deprecated: {version: "0.15", text: Leave it out.}
    returns: {type: Self, text: The new entry.}
    uses: [non-tensor-names]
    given: |
      layout = dense({}, [2], names=["env"], device="cpu")
    clauses:
      layout:
        text: The object comes from `non_tensordict`, and the rest from `tensordict`.
        needs: [cpu]
        check: |
          >>> entry = $cls.from_tensordict(layout, {"data": "reach"})
          >>> type(entry) is $cls, entry.data, batch(entry), entry.names, entry.device
          (True, 'reach', [2], ['env'], device(type='cpu'))
      no-object:
        text: If neither argument has `data`, the object is `None`.
        needs: [cpu]
        check: |
          >>> $cls.from_tensordict(layout).data is None
          True
    raises:
      not-a-tensordict:
        type: RuntimeError
        when: '`tensordict` is not a tensordict.'
        needs: [cpu]
        call: $cls.from_tensordict({})
        control: $cls.from_tensordict(layout)
      unknown-key:
        type: ValueError
        when: It has a key that is not a field.
        needs: [cpu]
        call: $cls.from_tensordict(layout.set("obs", ones(2)))
        control: $cls.from_tensordict(layout)
    warns:
      safe:
        type: DeprecationWarning
        when: '`safe` is given.'
        needs: [cpu]
        call: $cls.from_tensordict(layout, safe=True)
        control: $cls.from_tensordict(layout)
    unsampled: It takes only the fields of one class.
    examples:
      like:
        text: A label with the batch size of some steps.
        code: |
          >>> from tensordict import $cls, TensorDict
          >>> steps = TensorDict(reward=[0.0, 1.0], batch_size=[2])
          >>> $cls.from_tensordict(steps.empty(), {"data": "reach"}).batch_size
          torch.Size([2])
---
name: NonTensorDataBase.maybe_to_stack
summary: Return a stack in which each batch element can have a value of its own.
signature: ()
returns: {type: NonTensorStack | Self, text: The stack.}
see: [NonTensorStack.maybe_to_stack]
uses: [non-tensor-names]
given: |
  config = {"rate": 0.1}
  entry = NonTensorData(config, batch_size=[2, 1])
clauses:
  stacks:
    text: The stack has the same batch size, and each element holds the very object.
    check: |
      >>> stack = entry.maybe_to_stack()
      >>> type(stack).__name__, batch(stack), stack[1, 0].data is config
      ('NonTensorStack', [2, 1], True)
  independent:
    text: Writing one element changes neither the others nor the source.
    check: |
      >>> stack = entry.maybe_to_stack()
      >>> stack[0, 0] = "default"
      >>> stack.tolist(), entry.data
      ([['default'], [{'rate': 0.1}]], {'rate': 0.1})
  no-batch:
    text: An entry without batch dimensions is the result itself.
    check: |
      >>> single = MetaData(config)
      >>> single.maybe_to_stack() is single
      True
  layout:
    text: The stack has the names and the device of the entry.
    profile: hardened
    needs: [cpu]
    given: ""
    check: |
      >>> stack = tensordict.NonTensorData("cat", batch_size=[2], names=["pet"], device="cpu").maybe_to_stack()
      >>> stack.names, stack.device
      (['pet'], device(type='cpu'))
examples:
  relabel:
    text: Start from one label, and correct a row.
    code: |
      >>> from tensordict import NonTensorData
      >>> labels = NonTensorData("cat", batch_size=[3]).maybe_to_stack()
      >>> labels[1] = "dog"
      >>> labels.tolist()
      ['cat', 'dog', 'cat']
---
name: NonTensorDataBase.extend
summary: Refuse to grow, since only a stack can.
description: Every tensorclass has this method, for the case that it holds a lazy stack. A single object never does.
deprecated: {version: "0.15", text: Use `torch.cat`.}
signature: (tensordict)
params:
  tensordict: {type: "Sequence[TensorDictBase] | TensorDictBase", text: The rows to add.}
returns: {type: None, text: It does not return.}
uses: [non-tensor-names]
given: |
  import contextlib

  entry = NonTensorData("cat", batch_size=[2])
clauses:
  unchanged:
    text: The entry stays as it is.
    check: |
      >>> with contextlib.suppress(AttributeError):
      ...     entry.extend([NonTensorData("dog")])
      >>> entry.tolist()
      ['cat', 'cat']
raises:
  no-stack:
    type: AttributeError
    when: It is called.
    call: entry.extend([NonTensorData("dog")])
    control: entry.extend
warns:
  deprecated:
    type: DeprecationWarning
    when: It is called.
    call: |
      with contextlib.suppress(AttributeError):
          entry.extend([NonTensorData("dog")])
    control: torch.cat([entry, entry])
unsampled: It takes only the fields of one class.
examples:
  cat:
    text: What to write instead.
    code: |
      >>> import torch
      >>> from tensordict import NonTensorData
      >>> torch.cat([NonTensorData("cat", batch_size=[2]), NonTensorData("dog", batch_size=[1])]).tolist()
      ['cat', 'cat', 'dog']
