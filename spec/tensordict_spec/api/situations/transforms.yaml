relation: same-as-eager
sort: Transforms
text: The call gives the same result as it does in plain eager code.
values: [moved, computed]
check: assert_as_plain()
situations:
  inference-mode:
    text: The call runs under `torch.inference_mode`.
    through: |
      with torch.inference_mode():
          return call(**operands)
    ignores: [gradient]
    refuses:
      The call needs autograd.: &autograd [backward, grad, zero_grad, requires_grad_]
  made-in-inference-mode:
    text: "`td` was made under `torch.inference_mode`, and the call runs there too."
    build: |
      with torch.inference_mode():
          td = afresh(td)
    through: |
      with torch.inference_mode():
          return call(**operands)
    ignores: [gradient]
    refuses:
      The call needs autograd.: *autograd
  parameters-without-grad:
    text: The leaves are parameters, and the call runs under `torch.no_grad`.
    lacks: [eager]
    build: "td = each_leaf(td, lambda leaf: torch.nn.Parameter(leaf, leaf.is_floating_point()))"
    through: |
      with torch.no_grad():
          return call(**operands)
    ignores: [gradient]
  compiled:
    text: The call is compiled by `torch.compile`, and `td` has names.
    lacks: [eager, unnamed]
    effects: [view, copy, writes, changes]
    given: td = named(td)
    through: |
      torch.compiler.reset()
      return torch.compile(call, backend="eager")(**operands)
    hardens:
      Upstream orders the keys of the result by their hashes.: [pad_sequence]
    slow: yes
---
fixture: vectorized
text: "`assert_as_loop` maps the call over two tensordicts, which `join` stacks along `dim`."
code: |
  def second(value, dim):
      if isinstance(value, list | tuple):
          return [second(part, dim) for part in value]
      return value[(slice(None),) * dim + (1,)]

  def assert_as_loop(join, dim=0, may_refuse=False):
      with plain_case():
          expected = snapshot({"result": call(**scene(False))})
      operands = scene(True)
      names = [name for name in ("td", "other") if name in operands]
      with building():
          stacks = [join([each_leaf(operands[name], lambda leaf: leaf.flip(0)), operands[name]], dim) for name in names]
      def one(*containers):
          result = call(**operands | dict(zip(names, containers)))
          return tuple(result) if isinstance(result, list) else result
      try:
          mapped_result = torch.vmap(one, dim)(*stacks)
      except RuntimeError as error:
          if may_refuse and "vmap" in str(error):
              return
          raise
      assert_as(snapshot({"result": second(mapped_result, 0)}), expected)
---
relation: same-as-loop
sort: Transforms
text: Under `torch.vmap`, each row of the result is what the call gives for that row.
uses: [vectorized]
effects: [view, copy]
values: [moved, computed]
lacks: [eager]
ignores: [class, order, lock, device]
hardens:
  Upstream does not promise to pad under `vmap`.: [pad_sequence]
check: assert_as_loop(*stand_in(None))
situations:
  vmap:
    text: The call is mapped over the first dimension of a `TensorDict`.
    stand_in: "[torch.stack]"
    core: yes
  vmap-last:
    text: The call is mapped over the last dimension of a `TensorDict` with names.
    lacks: [unnamed]
    given: td = named(td)
    stand_in: "[torch.stack, 2]"
  vmap-over-members:
    text: The call is mapped over the members of a lazy stack.
    stand_in: "[tensordict.lazy_stack]"
    profile: hardened
  vmap-over-members-or-error:
    text: The call is mapped over the members of a lazy stack. It may raise a `RuntimeError` that names `vmap`, but gives no wrong result.
    stand_in: "[tensordict.lazy_stack, 0, True]"
    entries: [clone, copy, __copy__, detach, apply, select, exclude, "to::dtype", "add::other", flatten_keys]
    core: yes
  vmap-within-members:
    text: The call is mapped over a dimension of the members of a lazy stack.
    kind: lazy
    stand_in: "[lambda parts, dim: lazy(torch.stack(parts, dim), 1)]"
  vmap-tensorclass:
    text: The call is mapped over a tensorclass.
    kind: tensorclass
    stand_in: "[lambda parts, dim: record(torch.stack(parts, dim))]"
---
fixture: gradients
text: "`loss` weighs each element of the result by its value, so that a wrong route shows in the gradient."
code: |
  def loss(operands):
      every_input = 0 * sum(leaf.sum() for leaf in tensors_in(operands["td"]))
      leaves = [leaf for leaf in tensors_in(call(**operands)) if leaf.is_floating_point()]
      return every_input + sum((leaf.float() ** 2).sum() for leaf in leaves)

  def by_backward(operands, arrange=lambda td: td):
      source = each_leaf(operands["td"], lambda leaf: leaf.clone().requires_grad_())
      loss(operands | {"td": arrange(each_leaf(source, lambda leaf: leaf * 1))}).backward()
      return each_leaf(source, lambda leaf: leaf.grad)
---
relation: same-gradient
sort: Transforms
text: The gradient of the result is what `backward` gives in the plain case.
uses: [gradients]
effects: [view, copy, changes]
values: [moved, computed]
lacks: [eager, integers]
ignores: [class, order, lock, gradient]
check: |
  with plain_case():
      expected = snapshot({"gradient": by_backward(scene(False))})
  assert_alike(snapshot({"gradient": through(call, scene(True))}), expected, ignored, exact=False)
situations:
  func-grad:
    text: "`torch.func.grad` takes the gradient."
    effects: [view, copy]
    through: 'return torch.func.grad(lambda td: loss(operands | {"td": td}))(operands["td"])'
  backward-lazy:
    text: "`td` is a lazy stack."
    kind: lazy
    through: return by_backward(operands, lazy)
  backward-on-device:
    text: "`td` is a tensorclass with a device."
    kind: tensorclass
    given: td = td.to("cpu")
    through: return by_backward(operands, record)
    refuses:
      Upstream joins only containers of one class.: [cat, stack, maybe_dense_stack, dense_stack_tds, collate]
