family: assert-close
members:
  - {op: assert_close, twin: assert_allclose_td, sample_light: "no"}
  - {op: assert_allclose_td, twin: assert_close, sample_light: "yes"}
entries:
  - name: $op
    type: function
    summary: Check that two tensordicts have the same keys, and tensors that are close.
    imports: [tensordict.utils.$op]
    signature: (actual, expected, rtol=None, atol=None, equal_nan=True, intersection=False, msg='', prefix=())
    params:
      actual: {type: TensorDictBase, text: The tensordict under test.}
      expected: {type: TensorDictBase, text: The tensordict that it should match.}
      rtol: {type: float | None, text: The tolerance relative to `expected`. Give it together with `atol`.}
      atol: {type: float | None, text: The absolute tolerance.}
      equal_nan: {type: bool, text: Whether NaN matches NaN.}
      intersection: {type: bool, text: Whether to compare only the keys that both have.}
      msg: {type: str, text: Text to add to the message of a mismatch.}
      prefix: {type: NestedKey, text: What goes before the key in that message.}
    returns: {type: bool, text: "`True`."}
    see: [$twin]
    given: |
      from tensordict import $op
      build = lambda reward: make({"step": arange(2), "next": {"reward": full((2,), reward)}}, [2])
    clauses:
      alias:
        text: It is the same function as [[$twin]].
        check: |
          >>> $op is tensordict.$twin
          True
      close:
        text: It returns `True` if each pair of tensors passes `torch.testing.assert_close`, whose tolerances are the default.
        check: |
          >>> $op(actual=build(1.000001), expected=build(1.0))
          True
      kinds:
        text: The two may be of different kinds.
        check: |
          >>> $op(build(1.0), dense({"next": {"reward": ones(2)}, "step": arange(2)}, [2]))
          True
      non-tensor:
        text: Non-tensor data is not compared.
        check: |
          >>> $op(dense({"task": "reach"}, []), dense({"task": "push"}, []))
          True
      ragged:
        text: Two lazy stacks are compared member by member, so their members may differ in shape.
        check: |
          >>> stack = lambda x: tensordict.lazy_stack([dense({"obs": full((n,), x)}, []) for n in (1, 2)])
          >>> $op(stack(1.0), stack(1.0))
          True
          >>> $op(stack(1.0), stack(2.0))
          Traceback (most recent call last):
          AssertionError: ...
    raises:
      values:
        type: AssertionError
        when: Two values are not close. The message has the key, the root mean squared error, and what torch says of the mismatch.
        call: $op(build(1.0), build(1.5))
        control: $op(build(1.0), build(1.5), rtol=0, atol=0.6)
        mentions: ["('next', 'reward')", "0.5000", are not close]
      relative:
        type: AssertionError
        when: The difference exceeds `atol` plus `rtol` times the expected value.
        call: $op(build(100.0), build(50.0), rtol=0.6, atol=0)
        control: $op(build(50.0), build(100.0), rtol=0.6, atol=0)
      nan:
        type: AssertionError
        when: Both have NaN in one place, and `equal_nan=False`.
        call: $op(build(torch.nan), build(torch.nan), equal_nan=False)
        control: $op(build(torch.nan), build(torch.nan))
      dtype:
        type: AssertionError
        when: Two tensors differ in dtype.
        call: $op(build(1), build(1.0))
        control: $op(build(1), build(1))
      broadcastable:
        type: AssertionError
        when: Two tensors differ in shape, though they would broadcast.
        call: '$op(dense({"obs": ones(1)}, []), dense({"obs": ones(2)}, []))'
        control: '$op(dense({"obs": ones(2)}, []), dense({"obs": ones(2)}, []))'
      shapes:
        type: RuntimeError
        when: Two shapes do not even broadcast.
        call: '$op(dense({"obs": ones(3)}, []), dense({"obs": ones(2)}, []))'
        control: '$op(dense({"obs": ones(3)}, []), dense({"obs": ones(3)}, []))'
      message:
        type: AssertionError
        when: On a mismatch, `prefix` goes before the key and `msg` after the error.
        call: $op(build(1.0), build(2.0), msg="after reset", prefix=("env",))
        control: $op(build(1.0), build(1.0), msg="after reset", prefix=("env",))
        mentions: ["('env', 'next', 'reward')", after reset]
      string-prefix:
        type: AssertionError
        when: "`prefix` may be a single string, as any key may."
        call: $op(build(1.0), build(2.0), prefix="env")
        control: $op(build(1.0), build(1.0))
        mentions: ["('env', 'next', 'reward')"]
        kinds: [dense]
      keys:
        type: KeyError
        when: One has a key, at any depth, that the other lacks, and `intersection=False`.
        needs: [selects-keys]
        call: $op(build(1.0), build(1.0).set(("next", "done"), ones(2)))
        control: $op(build(1.0), build(1.0).set(("next", "done"), ones(2)), intersection=True)
      not-a-tensordict:
        type: TypeError
        when: An argument is neither a tensordict nor a tensorclass.
        call: $op(build(1.0), tree(build(1.0)))
        control: $op(build(1.0), build(1.0))
    samples:
      with-clone: {call: "tensordict.$op(td, td.clone())", effect: reads, needs: [eager], light: $sample_light}
    examples:
      round-trip:
        text: A round trip through half precision loses a little.
        code: |
          >>> from tensordict import TensorDict, $op
          >>> weights = TensorDict(bias=[0.1, 0.2])
          >>> rounded = weights.apply(lambda x: x.half().float())
          >>> $op(rounded, weights, rtol=1e-3, atol=0)
          True
guides:
  assert_close:
    usage: >-
      Use it in tests, to compare two tensordicts while allowing for rounding. Its error names the key that differs,
      which `(a == b).all()` cannot. It does not compare strings or other non-tensor data.
    examples:
      shared-keys:
        text: "`intersection=True` ignores the keys that only one side has."
        code: |
          >>> from tensordict import TensorDict, assert_close
          >>> result, expected = TensorDict(value=0.5, hidden=3.0), TensorDict(value=0.5)
          >>> assert_close(result, expected, intersection=True)
          True
