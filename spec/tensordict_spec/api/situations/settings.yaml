fixture: settings
text: >-
  `with_default_device` makes a call while torch puts new tensors on the device `meta`, which stands for an
  accelerator. The tensors that the sample itself writes out stay on the CPU.
code: |
  import functools
  import types

  def with_default_device(call, operands):
      on_cpu = {make.__name__: functools.partial(make, device="cpu") for make in (tensor, zeros, ones, arange)}
      with torch.device("meta"):
          return types.FunctionType(call.__code__, call.__globals__ | on_cpu)(**operands)

  def with_default_dtype(call, operands):
      torch.set_default_dtype(torch.float64)
      try:
          return call(**operands)
      finally:
          torch.set_default_dtype(torch.float32)
---
relation: same-under-settings
sort: Transforms
text: Torch's defaults for new tensors make no difference to a call on tensors that exist.
uses: [settings]
values: [moved]
needs: [cpu]
profile: hardened
check: assert_as_plain()
situations:
  default-device:
    text: The default device is another than that of the leaves.
    through: &elsewhere return with_default_device(call, operands)
  default-device-lazy:
    text: "`td` is a lazy stack with text for each row. The default device is another than that of the leaves."
    kind: lazy
    lacks: [only-tensors, only-floats]
    given: td = lazy(with_text(labelled(td)))
    through: *elsewhere
  default-device-stored:
    text: "`td` has a leaf of one byte for each row. The default device is another than that of the leaves."
    entries: [consolidate, memmap, pickling, pack, to_safetensors]
    given: td.set("done", td.get("reward") > 0.5)
    through: *elsewhere
    core: yes
  default-device-lists:
    text: "`td` is a lazy stack, and lists index it. The default device is another than that of the leaves."
    kind: lazy
    given: td = lazy(td)
    given_operands: {index: "[2, 0]", rows: "[True, False, True]"}
    entries: ["__getitem__::index*", "__getitem__::rows*", "__setitem__::index*", "__setitem__::rows*"]
    through: *elsewhere
    core: yes
  default-dtype:
    text: The default dtype is `float64`.
    naming: [leaf]
    through: return with_default_dtype(call, operands)
