family: dtype-casts
members:
  - {op: bool, dtype: bool}
  - {op: uint8, dtype: uint8}
  - {op: uint16, dtype: uint16}
  - {op: uint32, dtype: uint32}
  - {op: uint64, dtype: uint64}
  - {op: int8, dtype: int8}
  - {op: int16, dtype: int16}
  - {op: int32, dtype: int32}
  - {op: float, dtype: float32}
  - {op: int64, dtype: int64}
  - {op: int, dtype: int32}
  - {op: bfloat16, dtype: bfloat16}
  - {op: float16, dtype: float16}
  - {op: float32, dtype: float32}
  - {op: float64, dtype: float64}
  - {op: half, dtype: float16}
  - {op: double, dtype: float64}
  - {op: complex32, dtype: complex32}
  - {op: complex64, dtype: complex64}
  - {op: complex128, dtype: complex128}
entries:
  - name: TensorDictBase.$op
    summary: Return a tensordict with the leaves cast to `torch.$dtype`.
    signature: (*, cast_filter=...)
    params:
      cast_filter: {type: "Callable[[tuple[str, ...], Tensor], bool] | None", text: "Picks the leaves to cast, as in [[TensorDictBase.to::cast-filter]]."}
    returns: {type: Self, text: A new tensordict.}
    see: [TensorDictBase.to, TensorDictBase.type]
    given: |
      pos, step = tensor([0.0, 2.5]), tensor([3, 0])
      td = make({"pos": pos, "arm": {"step": step}}, [2], names=["env"]).lock_()
    clauses:
      casts:
        text: Leaves of any dtype are cast, or only those that `cast_filter` accepts. The result keeps the names and the lock, and the tensordict itself is unchanged.
        check: |
          >>> result = td.$op()
          >>> assert_same(result, {"pos": pos.to(torch.$dtype), "arm": {"step": step.to(torch.$dtype)}})
          >>> result.names, result.is_locked
          (['env'], True)
          >>> dtypes(td.$op(cast_filter=lambda key, leaf: key == ("pos",)))
          {'arm': {'step': torch.int64}, 'pos': torch.$dtype}
          >>> dtypes(td.$op(cast_filter=lambda key, leaf: key == ("arm", "step")))
          {'arm': {'step': torch.$dtype}, 'pos': torch.float32}
      aftermath:
        text: The result is on the same device. A leaf that has the dtype already is shared.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.$op(), dtype=torch.$dtype)
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.$op())
          True
    samples:
      plain: {call: td.$op(), effect: view, values: computed, leaf: x.to(torch.$dtype)}
    examples:
      basic:
        text: Nested leaves are cast too.
        code: |
          >>> from tensordict import TensorDict
          >>> TensorDict(done=[True, False], arm={"grip": [0.0, 1.0]}).$op()["arm", "grip"].dtype
          torch.$dtype
---
family: quantized-casts
members: [{op: qint8}, {op: qint32}, {op: quint8}, {op: quint4x2}]
entries:
  - name: TensorDictBase.$op
    summary: Return a tensordict with the leaves cast to `torch.$op`.
    deprecated: {version: "0.15", text: "A cast has no scale or zero point to quantize with. Use `apply` with `torch.quantize_per_tensor`."}
    signature: (*, cast_filter=...)
    params:
      cast_filter: {type: "Callable[[tuple[str, ...], Tensor], bool] | None", text: "Picks the leaves to cast, as in [[TensorDictBase.to::cast-filter]]."}
    returns: {type: Self, text: A new tensordict.}
    given: |
      td, nothing = dense({"pos": ones(2)}, [2]), lambda key, leaf: False
    clauses:
      filter:
        text: A leaf that `cast_filter` rejects keeps its dtype.
        check: |
          >>> dtypes(td.$op(cast_filter=nothing))
          {'pos': torch.float32}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.$op(cast_filter=lambda key, leaf: False))
          True
      aftermath:
        text: A `TensorDict` gives a result with its names and device.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.$op(cast_filter=lambda key, leaf: False), "names", "device")
          {'names': ['env', 'time'], 'device': 'cpu'}
      refused:
        text: The leaves that `cast_filter` refuses are shared, and the result has the tensordict's lock.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.$op(cast_filter=lambda key, leaf: False), "locked", "shares")
          {'locked': True, 'shares': True}
    raises:
      floating:
        type: RuntimeError
        when: A floating-point leaf would be cast.
        call: td.$op()
        control: td.$op(cast_filter=nothing)
    warns:
      deprecated:
        type: DeprecationWarning
        when: It is called.
        call: td.$op(cast_filter=nothing)
        control: td.int8(cast_filter=nothing)
    unsampled: Torch makes no quantized tensor by a plain cast.
    examples:
      instead:
        text: Quantize with a scale and a zero point instead.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> td = TensorDict(weight=[0.5, 1.0])
          >>> td.apply(lambda x: torch.quantize_per_tensor(x, 0.5, 0, torch.$op))["weight"].dtype
          torch.$op
---
name: TensorDictBase.type
summary: Return a tensordict with the leaves cast to a dtype or a tensor type.
signature: (dst_type, *, cast_filter=...)
params:
  dst_type: {type: torch.dtype | str, text: 'A dtype, or a name such as `"torch.IntTensor"`.'}
  cast_filter: {type: "Callable[[tuple[str, ...], Tensor], bool] | None", text: "Picks the leaves to cast, as in [[TensorDictBase.to::cast-filter]]."}
returns: {type: Self, text: A new tensordict.}
see: [TensorDictBase.to]
given: |
  td = make({"pos": tensor([0.5, 2.5]), "arm": {"step": tensor([3, 4])}}, [2])
clauses:
  casts:
    text: Each leaf is cast by `Tensor.type`.
    check: |
      >>> plain(td.type(torch.int16)), dtypes(td.type("torch.DoubleTensor"))
      ({'arm': {'step': [3, 4]}, 'pos': [0, 2]}, {'arm': {'step': torch.float64}, 'pos': torch.float64})
  cast-filter:
    text: A leaf that `cast_filter` rejects keeps its dtype.
    check: |
      >>> dtypes(td.type(torch.float16, cast_filter=tensordict.is_floating))
      {'arm': {'step': torch.int64}, 'pos': torch.float16}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.type(torch.int16))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names and device, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.type(torch.int64), "names", "device", "shares")
      {'names': ['env', 'time'], 'device': 'cpu', 'shares': False}
  refused:
    text: The leaves that `cast_filter` refuses are shared.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.type(torch.int64, cast_filter=lambda key, leaf: False), "shares")
      {'shares': True}
  locked:
    text: A locked tensordict gives a locked result, as in the other casts.
    profile: hardened
    check: |
      >>> td.type(torch.int16).is_locked, td.lock_().type(torch.int16).is_locked
      (False, True)
samples:
  double: {call: td.type(torch.float64), effect: view, values: computed, leaf: x.type(torch.float64)}
examples:
  by-name:
    text: Cast to a type named in a configuration file.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(obs=[1, 2]).type("torch.FloatTensor")["obs"]
      tensor([1., 2.])
---
family: dtype-predicates
members:
  - {op: is_bool, what: a boolean, answers: "True, False, False, False, False", kept: "'done'"}
  - {op: is_integer, what: an integer, answers: "False, True, True, False, False", kept: "'step'"}
  - {op: is_floating, what: a floating-point, answers: "False, False, False, True, False", kept: "'obs'"}
  - {op: is_inexact, what: a floating-point or complex, answers: "False, False, False, True, True", kept: "'obs', 'wave'"}
entries:
  - name: $op
    type: function
    summary: Tell whether the last argument is $what tensor.
    imports: [tensordict.utils.$op]
    signature: (*args)
    params:
      args: {type: Any, text: "A tensor, or a key and a tensor."}
    returns: {type: bool, text: The answer.}
    see: [TensorDictBase.to::cast-filter]
    given: |
      samples = [zeros(1, dtype=d) for d in (torch.bool, torch.uint8, torch.int64, torch.bfloat16, torch.complex64)]
    clauses:
      dtypes:
        text: The answer depends on the dtype alone.
        check: |
          >>> [tensordict.$op(x) for x in samples]
          [$answers]
      key-first:
        text: A key may come first, so the function serves as a `cast_filter`.
        check: |
          >>> [tensordict.$op(("arm", "angle"), x) for x in samples]
          [$answers]
    examples:
      pick:
        text: Find entries by their dtype.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict, $op
          >>> td = TensorDict(done=True, step=3, obs=0.5, wave=torch.tensor(1j))
          >>> [key for key, value in td.items() if $op(value)]
          [$kept]
