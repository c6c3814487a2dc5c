name: LazyStackedTensorDict.get_nestedtensor
summary: Return the members' values at a key as a nested tensor.
deprecated: {version: "0.15", text: "Use `get(key, as_nested_tensor=True)`."}
signature: (key, default=..., *, layout=None)
params:
  key: {type: NestedKey, text: The entry to read.}
  default: {type: Any, text: What stands in where a member lacks the key.}
  layout: {type: torch.layout | None, text: The layout of the result. `None` means `torch.strided`.}
returns: {type: torch.Tensor, text: A nested tensor with one component for each member.}
see: [stacking]
uses: [lazy-names]
given: |
  stack = lazy_stack([
      dense({"text": {"ids": tensor([4, 5])}, "score": ones(1)}, []),
      dense({"text": {"ids": tensor([6])}}, []),
  ])
clauses:
  nests:
    text: The components are the members' values, in order.
    check: |
      >>> stack.get_nestedtensor(("text", "ids")).unbind()
      (tensor([4, 5]), tensor([6]))
  layout:
    text: The layout is strided unless `layout` says otherwise.
    check: |
      >>> stack.get_nestedtensor(("text", "ids")).layout, stack.get_nestedtensor(("text", "ids"), layout=torch.jagged).layout
      (torch.strided, torch.jagged)
  tensor-default:
    text: A tensor `default` is the component of each member that lacks the key.
    check: |
      >>> stack.get_nestedtensor("score", zeros(2)).unbind()
      (tensor([1.]), tensor([0., 0.]))
  other-default:
    text: Any other `default` is the result if a member lacks the key.
    check: |
      >>> stack.get_nestedtensor("score", "unscored")
      'unscored'
raises:
  missing:
    type: KeyError
    when: A member lacks the key, and there is no `default`.
    call: stack.get_nestedtensor("score")
    control: stack[:1].get_nestedtensor("score")
  stack-dim:
    type: RuntimeError
    when: The stack dimension is not 0.
    given: |
      members = [dense({"obs": ones(2)}, [2])] * 2
    call: lazy_stack(members, 1).get_nestedtensor("obs")
    control: lazy_stack(members, 0).get_nestedtensor("obs")
warns:
  deprecated:
    type: DeprecationWarning
    when: It is called.
    call: stack.get_nestedtensor(("text", "ids"))
    control: stack.get(("text", "ids"), as_nested_tensor=True)
examples:
  tokens:
    text: Sentences of different lengths.
    code: |
      >>> from tensordict import TensorDict, lazy_stack
      >>> texts = lazy_stack([TensorDict(ids=[7, 8, 9]), TensorDict(ids=[3])])
      >>> texts.get_nestedtensor("ids")[1]
      tensor([3])
---
name: LazyStackedTensorDict.valid_keys
summary: Return the keys that every member has.
deprecated: {version: "0.15", text: Use `keys`.}
signature: (include_nested=False, leaves_only=False, is_leaf=None, *, sort=False)
params:
  include_nested: {type: bool, text: Whether the keys of nested tensordicts are listed too.}
  leaves_only: {type: bool, text: Whether only the keys of leaves are listed.}
  is_leaf: {type: "Callable[[type], bool] | None", text: Tells from a value's class whether it is a leaf.}
  sort: {type: bool, text: Whether the keys come in alphabetical order.}
returns: {type: "Iterable[NestedKey]", text: What `keys` gives for the same arguments.}
uses: [lazy-names]
given: |
  shared = {"pos": zeros(1), "arm": {"grip": zeros(1)}}
  stack = lazy_stack([dense({**shared, "extra": ones(1)}, []), dense(shared, [])])
clauses:
  common:
    text: A key that some member lacks is left out.
    check: |
      >>> list(stack.valid_keys(sort=True))
      ['arm', 'pos']
  options:
    text: The arguments mean what they mean to `keys`.
    check: |
      >>> sorted(stack.valid_keys(include_nested=True, leaves_only=True), key=str)
      [('arm', 'grip'), 'pos']
      >>> sorted(stack.valid_keys(leaves_only=True, is_leaf=lambda cls: True))
      ['arm', 'pos']
warns:
  deprecated:
    type: DeprecationWarning
    when: It is called.
    call: stack.valid_keys()
    control: stack.keys()
examples:
  in-both:
    text: Only `obs` is in both members.
    code: |
      >>> from tensordict import TensorDict, lazy_stack
      >>> list(lazy_stack([TensorDict(obs=1), TensorDict(obs=2, reward=1)]).valid_keys())
      ['obs']
---
family: lazy-hooks
members:
  - {op: hook_in, what: that is written to the stack, reads: "no", writes: "yes"}
  - {op: hook_out, what: that is read from the stack, reads: "yes", writes: "no"}
entries:
  - name: LazyStackedTensorDict.$op
    type: property
    summary: A function to apply to each value $what.
    deprecated: {version: "0.15", text: Nothing replaces it.}
    returns: {type: Callable | None, text: "The function, or `None`."}
    uses: [lazy-names]
    given: |
      members = [dense({"step": tensor(1)}, []), dense({"step": tensor(2)}, [])]
      stack = lazy_stack(members)
    clauses:
      stored:
        text: It is `None` until the constructor or an assignment sets it.
        check: |
          >>> stack.$op is None, LazyStackedTensorDict(*members, $op=abs).$op is abs
          (True, True)
          >>> stack.$op = abs
          >>> stack.$op is abs
          True
      reads:
        if: $reads
        text: A read gives what the function makes of the stacked tensor. The members keep their values.
        check: |
          >>> stack.hook_out = torch.neg
          >>> stack.get("step"), members[0].get("step")
          (tensor([-1, -2]), tensor(1))
      writes:
        if: $writes
        text: The members receive the slices of what the function makes of a written tensor.
        check: |
          >>> stack.hook_in = torch.neg
          >>> stack.set("step", tensor([3, 4])) is stack, members[0].get("step")
          (True, tensor(-3))
    warns:
      read:
        type: DeprecationWarning
        when: It is read.
        call: stack.$op
        control: stack.stack_dim
      assigned:
        type: DeprecationWarning
        when: It is assigned.
        call: stack.$op = abs
        control: stack.names = ["env"]
