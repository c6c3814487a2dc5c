family: lazy-stack-functions
members:
  - {name: lazy_stack, call: lazy_stack, type: function, other: TensorDictBase.lazy_stack, whole: "yes", sample_call: "tensordict.lazy_stack(listed(td, other))", sample_light: "no", sample_call2: "tensordict.lazy_stack(listed(td, other), -1)", sample_light2: "no"}
  - {name: TensorDictBase.lazy_stack, call: TensorDict.lazy_stack, type: method, other: lazy_stack, whole: "no", sample_call: "TensorDict.lazy_stack(listed(td, other))", sample_light: "yes", sample_call2: "TensorDict.lazy_stack(listed(td, other), -1)", sample_light2: "yes"}
entries:
  - name: $name
    type: $type
    summary: Stack tensordicts without copying them.
    signature: (input, dim=0, *, out=None, **kwargs)
    params:
      input: {type: "Sequence[TensorDictBase]", text: "The members. They may differ in keys, shapes and batch size."}
      dim: {type: int, text: Where the new batch dimension goes.}
      out: {type: TensorDictBase | None, text: A lazy stack to write the values into.}
      kwargs:
        type: Any
        text: For tensors, the options of [[stacking::as-list]], [[stacking::padded]] and [[stacking::nested-tensor]].
      stack_dim_name: {type: str | None, text: The name of the new dimension.}
      strict_shape: {type: bool, text: Whether inputs of different batch sizes are refused.}
    returns: {type: LazyStackedTensorDict, text: The stack.}
    see: [$other, maybe_dense_stack, stacking]
    uses: [lazy-names]
    given: |
      first, second = dense({"obs": zeros(3)}, [3]), dense({"obs": ones(3)}, [3])
    clauses:
      lazy:
        text: The result is a lazy stack of the very objects given, also when they could be stacked densely.
        check: |
          >>> stack = $call([first, second])
          >>> type(stack) is LazyStackedTensorDict, batch(stack), stack[1] is second
          (True, [2, 3], True)
      any-kind:
        if: $whole
        text: Any kind of container can be a member.
        given: |
          members = [make({"obs": count(3)}, [3]), make({"obs": -count(3)}, [3])]
        check: |
          >>> plain($call(members, 1))
          {'obs': [[0.0, -0.0], [1.0, -1.0], [2.0, -2.0]]}
      dim:
        text: A negative `dim` counts from the end of the result's batch size.
        check: |
          >>> batch($call([first, second], 1)), batch($call([first, second], dim=-2))
          ([3, 2], [2, 3])
      name:
        text: '`stack_dim_name` names the new dimension.'
        check: |
          >>> $call([first, second], stack_dim_name="env").names
          ['env', None]
      out:
        text: With `out`, the values are copied into its tensors, and it is the result.
        check: |
          >>> buffer = full((3,), 9.0)
          >>> out = LazyStackedTensorDict(dense({"obs": zeros(3)}, [3]), dense({"obs": buffer}, [3]))
          >>> $call([first, second], out=out) is out, buffer
          (True, tensor([1., 1., 1.]))
      tensorclass:
        if: $whole
        text: Instances of one tensorclass give an instance of that class, which holds the lazy stack.
        given: |
          @tensordict.tensorclass
          class Text:
              ids: torch.Tensor
        check: |
          >>> texts = $call([Text(ids=tensor([4, 5])), Text(ids=tensor([6]))])
          >>> type(texts) is Text, batch(texts), texts[1].ids
          (True, [2], tensor([6]))
      non-tensor:
        if: $whole
        text: Non-tensor data gives a [[NonTensorStack]].
        check: |
          >>> stack = $call([tensordict.NonTensorData("cat"), tensordict.NonTensorData("dog")])
          >>> type(stack).__name__, stack.tolist()
          ('NonTensorStack', ['cat', 'dog'])
      tensors:
        if: $whole
        text: Tensors are stacked as `torch.stack` does it.
        check: |
          >>> $call([tensor([1, 2]), tensor([3, 4])], 1)
          tensor([[1, 3], [2, 4]])
      uneven-tensors:
        if: $whole
        text: With `as_list`, `as_padded_tensor` or `as_nested_tensor`, the tensors may differ in shape.
        check: |
          >>> rows = [tensor([1, 2]), tensor([3])]
          >>> $call(rows, as_list=True)
          [tensor([1, 2]), tensor([3])]
          >>> $call(rows, as_padded_tensor=True, padding_side="left", padding_value=-1)
          tensor([[ 1,  2], [-1,  3]])
          >>> $call(rows, as_nested_tensor=True).layout, $call(rows, as_nested_tensor=True, layout=torch.strided).layout
          (torch.jagged, torch.strided)
      aftermath:
        text: The stack has the names and the device of its members, and is locked if they all are.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: tensordict.$call([td, marked()], 1), "names", "device", "locked")
          {'names': ['env', None, 'time'], 'device': 'cpu', 'locked': True}
      nested:
        text: Nested entries are stacked too.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> shapes(tensordict.$call([marked(), marked()], 1))
          {'arm': {'angle': [2, 2, 3], 'pos': [2, 2, 3]}, 'reward': [2, 2, 3], 'step': [2, 2, 3]}
      key-order:
        text: The stack lists its keys in the order of its first member.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: tensordict.$call([td, td]))
          True
      padded-dim:
        if: $whole
        text: Padded tensors are stacked along `dim`.
        profile: hardened
        check: |
          >>> $call([ones(2), ones(1)], 1, as_padded_tensor=True).tolist()
          [[1.0, 1.0], [1.0, 0.0]]
    raises:
      empty:
        type: RuntimeError
        when: '`input` is empty.'
        call: $call([])
        control: $call([first])
      dim-range:
        type: RuntimeError
        when: '`dim` is past the end of the batch size.'
        call: $call([first, second], 2)
        control: $call([first, second], 1)
      strict-shape:
        type: RuntimeError
        when: The batch sizes differ, and `strict_shape=True`.
        call: $call([first, second[:2]], strict_shape=True)
        control: $call([first, second[:2]])
      out-size:
        type: RuntimeError
        when: The batch size of `out` is not that of the stack.
        call: $call([first, second], out=LazyStackedTensorDict(first.clone()))
        control: $call([second], out=LazyStackedTensorDict(first.clone()))
      shapes:
        if: $whole
        type: RuntimeError
        when: Tensors differ in shape, and no option says how to join them.
        call: $call([ones(2), ones(1)])
        control: $call([ones(2), ones(2)])
      nested-twice:
        if: $whole
        type: ValueError
        when: Nested tensors are to be nested again.
        given: |
          nested = torch.nested.nested_tensor([ones(2), ones(1)], layout=torch.jagged)
        call: $call([nested, nested], as_nested_tensor=True)
        control: $call([nested, nested], as_list=True)
      dim-wraps:
        type: RuntimeError
        when: '`dim` is before the start of the batch size.'
        profile: hardened
        call: $call([first, second], -3)
        control: $call([first, second], -2)
      option-for-tensors:
        type: TypeError
        when: An option that joins tensors comes with tensordicts.
        profile: hardened
        call: $call([first, second], as_list=True)
        control: $call([first, second], as_list=False)
    samples:
      first: {call: $sample_call, effect: view, light: $sample_light}
      last: {call: $sample_call2, effect: view, light: $sample_light2}
    examples:
      agents:
        text: Two agents that observe different things.
        code: |
          >>> from tensordict import TensorDict, lazy_stack
          >>> team = $call([TensorDict(energy=0.5, sonar=[3, 1]), TensorDict(energy=1.0)])
          >>> team["energy"], team[0]["sonar"]
          (tensor([0.5000, 1.0000]), tensor([3, 1]))
guides:
  lazy_stack:
    usage: |
      Use `lazy_stack` when the items differ in shapes or keys, or when you do not want to copy them. The result acts
      as a batch, but keeps your tensordicts as its members.

      Reading a key stacks the members' tensors then and there. So each read costs a copy, and a write into what you
      read is lost: assign it back. If the shapes agree and you read often, use [[stack]], or call
      [[TensorDictBase.contiguous]] once.
    examples:
      different-lengths:
        text: The members keep their own shapes.
        draw: {stack: prompts}
        code: |
          >>> from tensordict import TensorDict, lazy_stack
          >>> short, long = TensorDict(ids=[9], score=0.5), TensorDict(ids=[5, 8, 2], score=1.5)
          >>> prompts = lazy_stack([short, long])
          >>> prompts["score"], prompts[1]["ids"], prompts[0] is short
          (tensor([0.5000, 1.5000]), tensor([5, 8, 2]), True)
      assign-it-back:
        text: A change to what you read is lost. An assignment reaches the members.
        code: |
          >>> from tensordict import TensorDict, lazy_stack
          >>> first = TensorDict(score=1)
          >>> team = lazy_stack([first, TensorDict(score=2)])
          >>> _ = team["score"].add_(10)
          >>> first["score"]
          tensor(1)
          >>> team["score"] = team["score"] + 10
          >>> first["score"]
          tensor(11)
---
family: maybe-dense-stack-functions
members:
  - {name: maybe_dense_stack, call: maybe_dense_stack, type: function, other: TensorDictBase.maybe_dense_stack, sample_call: "tensordict.maybe_dense_stack(listed(td, other), 1)", sample_light: "no"}
  - {name: TensorDictBase.maybe_dense_stack, call: TensorDict.maybe_dense_stack, type: method, other: maybe_dense_stack, sample_call: "TensorDict.maybe_dense_stack(listed(td, other), 1)", sample_light: "yes"}
entries:
  - name: $name
    type: $type
    summary: Stack tensordicts densely where they agree, and lazily where they do not.
    signature: (input, dim=0, *, out=None, **kwargs)
    params:
      input: {type: "Sequence[TensorDictBase]", text: The tensordicts.}
      dim: {type: int, text: Where the new batch dimension goes.}
      out: {type: TensorDictBase | None, text: A tensordict to write the values into.}
      kwargs: {type: Any, text: Only `strict`.}
      strict: {type: bool, text: Whether `out` must have exactly the keys of the inputs.}
    returns: {type: TensorDictBase, text: A dense or a lazy stack.}
    see: [$other, lazy_stack, stacking]
    given: |
      from tensordict import maybe_dense_stack

      first, second = dense({"obs": zeros(3)}, [3]), dense({"obs": ones(3)}, [3])
      buffer = dense({"obs": full((2, 3), 9.0), "age": zeros(2, 3)}, [2, 3])
    clauses:
      dense:
        text: Inputs that agree in keys, shapes and batch size give a `TensorDict` of new tensors.
        check: |
          >>> stack = $call([first, second], dim=1)
          >>> type(stack) is TensorDict, plain(stack), shares(stack["obs"], first["obs"])
          (True, {'obs': [[0.0, 1.0], [0.0, 1.0], [0.0, 1.0]]}, False)
      lazy:
        text: Inputs that differ in any of these give a lazy stack of the inputs themselves.
        check: |
          >>> others = [dense({"act": ones(3)}, [3]), dense({"obs": ones(3, 2)}, [3]), second[:2]]
          >>> [$call([first, other]).tensordicts[1] is other for other in others]
          [True, True, True]
      nested:
        text: Each nested tensordict is decided by itself, so only the part that differs is lazy.
        check: |
          >>> stack = $call([dense({"id": tensor(n), "text": {"ids": ones(n)}}, []) for n in (1, 2)])
          >>> type(stack).__name__, type(stack["text"]).__name__
          ('TensorDict', 'LazyStackedTensorDict')
      dense-and-lazy:
        text: A lazy stack that agrees with a `TensorDict` is stacked densely with it, so a write to the result changes neither.
        check: |
          >>> members = second.to_lazystack(0)
          >>> stacks = [$call(inputs).zero_() for inputs in ([members, second], [second, members])]
          >>> [type(stack) is TensorDict for stack in stacks], members["obs"], second["obs"]
          ([True, True], tensor([1., 1., 1.]), tensor([1., 1., 1.]))
      unlike-stacks:
        text: Lazy stacks that agree are stacked member by member. If their keys differ, they become the members of the result.
        check: |
          >>> team = lambda key: tensordict.lazy_stack([dense({key: ones(size)}, []) for size in (1, 2)])
          >>> $call([team("act"), team("act")]).stack_dim, $call([team("act"), team("aim")]).stack_dim
          (1, 0)
      tensorclass:
        text: Instances of one tensorclass give an instance of that class.
        check: |
          >>> @tensordict.tensorclass
          ... class Step:
          ...     reward: torch.Tensor
          >>> steps = $call([Step(reward=tensor(1.0)), Step(reward=tensor(2.0))])
          >>> type(steps) is Step, steps.reward
          (True, tensor([1., 2.]))
      out:
        text: With `out`, the values are written into its tensors, and it is the result. Its other entries stay.
        check: |
          >>> obs = buffer["obs"]
          >>> $call([first, second], out=buffer) is buffer, obs[:, 0], sorted(buffer.keys())
          (True, tensor([0., 1.]), ['age', 'obs'])
      dim-past-batch:
        text: A `dim` past the batch dimensions gives an `IndexError`, or a `FutureWarning` and a stack along that dimension of the leaves.
        check: |
          >>> import warnings
          >>> try:
          ...     with warnings.catch_warnings(action="error", category=FutureWarning):
          ...         $call([dense({"obs": zeros(3)}, [])] * 2, 1)
          ... except (IndexError, FutureWarning):
          ...     print("refused or warned")
          refused or warned
      aftermath:
        text: A dense result has the names and the device of the inputs, and new leaves. It has no lock, and the inputs are unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: tensordict.$call([td, td], 1))
          {'names': ['env', None, 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
      key-order:
        text: A dense result has the keys in the order of the inputs.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: tensordict.$call([td, td], 1))
          True
    raises:
      empty:
        type: RuntimeError
        when: '`input` is empty.'
        call: $call([])
        control: $call([first])
      strict:
        type: RuntimeError
        when: '`out` has other keys than the inputs, and `strict=True`.'
        call: $call([first, second], out=buffer, strict=True)
        control: $call([first, second], out=buffer.exclude("age"), strict=True)
      dim-range:
        type: IndexError
        when: '`dim` is not a batch dimension of the result.'
        profile: hardened
        given: |
          from tensordict import maybe_dense_stack

          rows = [dense({"obs": zeros(3)}, [])] * 2
        call: $call(rows, 1)
        control: $call(rows, 0)
    samples:
      middle: {call: $sample_call, effect: view, light: $sample_light}
    examples:
      prompts:
        text: A batch is dense whenever its prompts happen to be equally long.
        code: |
          >>> from tensordict import TensorDict, maybe_dense_stack
          >>> prompts = [TensorDict(ids=[5, 2]), TensorDict(ids=[8, 1]), TensorDict(ids=[4])]
          >>> type($call(prompts[:2])).__name__, type($call(prompts)).__name__
          ('TensorDict', 'LazyStackedTensorDict')
guides:
  maybe_dense_stack:
    usage: >-
      Use it in general code that cannot know whether its inputs match, such as a collate function. [[stack]] would
      raise when they differ, and [[lazy_stack]] would be slower to read when they agree. The result may be either a
      copy or the inputs themselves, so do not rely on a write to it reaching them.
---
name: dense_stack_tds
type: function
summary: Stack a list of tensordicts, or the members of a lazy stack, densely where they agree.
imports: [tensordict.functional.dense_stack_tds, tensordict.tensordict.dense_stack_tds]
signature: (td_list, dim=None)
params:
  td_list: {type: "Sequence[TensorDictBase] | LazyStackedTensorDict", text: "The tensordicts, or a lazy stack of them."}
  dim: {type: int | None, text: Where the new batch dimension of a list goes.}
returns: {type: TensorDictBase, text: "What [[maybe_dense_stack]] gives for them."}
uses: [lazy-names]
given: |
  from tensordict import dense_stack_tds

  members = [dense({"obs": zeros(3)}, [3]), dense({"obs": ones(3)}, [3])]
clauses:
  list:
    text: A list is stacked along `dim`.
    check: |
      >>> stack = dense_stack_tds(members, 1)
      >>> type(stack) is TensorDict, shapes(stack)
      (True, {'obs': [3, 2]})
  lazy-stack:
    text: A lazy stack is stacked along its own stack dimension, whatever `dim` says.
    check: |
      >>> stack = dense_stack_tds(lazy_stack(members, 1), dim=0)
      >>> type(stack) is TensorDict, shapes(stack)
      (True, {'obs': [3, 2]})
  already-dense:
    text: A `TensorDict` is the result itself.
    check: |
      >>> dense_stack_tds(members[0]) is members[0]
      True
  uneven:
    text: Tensordicts that disagree stay in a lazy stack.
    check: |
      >>> type(dense_stack_tds([members[0], dense({}, [3])], 0)).__name__
      'LazyStackedTensorDict'
  inner-stacks:
    text: Lazy stacks inside the tensordicts are joined member by member, so each member keeps its own keys.
    check: |
      >>> team = lazy_stack([dense({"sonar": ones(4)}, []), dense({"pixels": ones(5)}, [])])
      >>> steps = dense_stack_tds([TensorDict(team=team)] * 3, 0)
      >>> type(steps) is TensorDict, steps["team"].stack_dim, shapes(steps["team"][:, 1])
      (True, 1, {'pixels': [3, 5]})
  aftermath:
    text: "`TensorDict` inputs give a result with their names and device, and with new leaves. The result has no lock. They are themselves unchanged."
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.dense_stack_tds([td, td], 1))
      {'names': ['env', None, 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: tensordict.dense_stack_tds([td, td], 1))
      True
raises:
  no-dim:
    type: ValueError
    when: '`td_list` is a list, and `dim` is not given.'
    call: dense_stack_tds(members)
    control: dense_stack_tds(members, 0)
samples:
  first: {call: "tensordict.dense_stack_tds(listed(td, other), 0)", effect: view, light: yes}
examples:
  settle:
    text: Pay for the copy once, before reading many times.
    code: |
      >>> from tensordict import TensorDict, dense_stack_tds, lazy_stack
      >>> steps = dense_stack_tds(lazy_stack([TensorDict(reward=1.0), TensorDict(reward=0.0)]))
      >>> steps["reward"] is steps["reward"]
      True
