family: stacking-options
members:
  - op: lazy_legacy
    what: '`torch.stack` and some shape operations give lazy results'
    default: "False"
    other: "True"
    variable: LAZY_LEGACY_OP
    instead: Use `lazy_stack`.
    getter_deprecated: "yes"
    effect: With `True`, `torch.stack` gives a lazy stack.
    probe: type(torch.stack([TensorDict(step=1), TensorDict(step=2)])).__name__
    usual: "'TensorDict'"
    switched: "'LazyStackedTensorDict'"
  - op: capture_non_tensor_stack
    what: stacking equal non-tensor data gives one value
    default: "False"
    other: "True"
    variable: CAPTURE_NONTENSOR_STACK
    instead: Read `data` on the stack.
    getter_deprecated: "no"
    effect: With `True`, equal values stack to one [[NonTensorData]]. Different values still give a [[NonTensorStack]].
    probe: '[torch.stack([TensorDict(pet="cat"), TensorDict(pet=pet)])["pet"] for pet in ("cat", "dog")]'
    usual: "[LinkedList(['cat', 'cat']), LinkedList(['cat', 'dog'])]"
    switched: "['cat', LinkedList(['cat', 'dog'])]"
  - op: list_to_stack
    what: a list is stored with one item for each batch element
    default: "True"
    other: "False"
    variable: LIST_TO_STACK
    instead: Use `set_non_tensor` to store a list as one value.
    getter_deprecated: "no"
    effect: With `False`, a list of strings is one [[NonTensorData]] and not a [[NonTensorStack]].
    probe: type(TensorDict(pet=["cat", "dog"], batch_size=[2]).get("pet")).__name__
    usual: "'NonTensorStack'"
    switched: "'NonTensorData'"
entries:
  - name: $op
    type: function
    summary: Tell whether $what.
    imports: [tensordict.utils.$op]
    deprecated: {if: $getter_deprecated, version: "0.15", text: The mode goes in 0.17.}
    signature: (allow_none=False)
    params:
      allow_none: {type: bool, text: Whether an option that was never set gives `None`.}
    returns: {type: bool | None, text: The mode.}
    see: [set_$op]
    given: from tensordict import $op, set_$op
    clauses:
      default:
        text: An option that was never set gives `$default`, or `None` with `allow_none=True`.
        check: |
          >>> $op(), $op(allow_none=True)
          ($default, None)
      follows:
        text: Otherwise the result is the mode that was set.
        check: |
          >>> with set_$op($other):
          ...     $op(), $op(allow_none=True)
          ($other, $other)
    examples:
      read:
        text: The default.
        code: |
          >>> from tensordict import $op
          >>> $op()
          $default
  - name: set_$op
    type: class
    summary: Choose whether $what.
    description: See [[stacking::environment]] for the variable `$variable`.
    imports: [tensordict.utils.set_$op]
    deprecated: {version: "0.15", text: "The mode `$other` goes in 0.17. $instead"}
    signature: (mode)
    params:
      mode: {type: bool, text: The mode to apply.}
    see: [$op]
    given: from tensordict import $op, set_$op
    clauses:
      effect:
        text: $effect
        check: |
          >>> with set_$op($default):
          ...     $probe
          $usual
          >>> with set_$op($other):
          ...     $probe
          $switched
      live-views:
        if: $getter_deprecated
        text: With `True`, `unsqueeze`, `squeeze`, `view`, `transpose` and `permute` give live views. An entry written to a view or to its source shows in both.
        check: |
          >>> td = dense({"obs": count(1, 2, 3)}, [1, 2, 3])
          >>> with set_lazy_legacy(True):
          ...     views = [td.unsqueeze(0), td.squeeze(0), td.view(6), td.transpose(1, 2), td.permute(2, 0, 1)]
          >>> td["late"] = -count(1, 2, 3)
          >>> [list(view["late"].shape) for view in views]
          [[1, 1, 2, 3], [2, 3], [6], [1, 3, 2], [3, 1, 2]]
          >>> views[-1]["new"] = count(3, 1, 2)
          >>> td["new"], views[3]["new"][0, 1]
          (tensor([[[0., 2., 4.], [1., 3., 5.]]]), tensor([2., 3.]))
      block:
        text: A `with` block has the mode, and restores the earlier one however it ends.
        check: |
          >>> with set_$op($other):
          ...     try:
          ...         with set_$op($default):
          ...             raise LookupError
          ...     except LookupError:
          ...         $op()
          $other
          >>> $op()
          $default
      decorator:
        text: As a decorator it applies the mode during each call.
        check: |
          >>> decorated = set_$op($other)($op)
          >>> decorated(), $op(), decorated()
          ($other, $default, $other)
    warns:
      deprecated:
        type: DeprecationWarning
        when: The mode `$other` is applied.
        call: |
          with set_$op($other):
              pass
        control: |
          with set_$op($default):
              pass
    examples:
      old-code:
        text: Keep old code working for one block.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict, set_$op
          >>> with set_$op($other):
          ...     $probe
          $switched
  - name: set_$op.set
    summary: Apply the mode until something else changes it.
    signature: ()
    returns: {type: None, text: Nothing.}
    given: from tensordict import $op, set_$op
    clauses:
      lasts:
        text: Building the switch changes nothing. After `set()` the mode holds.
        check: |
          >>> with set_$op($default):
          ...     switch = set_$op($other)
          ...     before = $op()
          ...     switch.set()
          ...     before, $op()
          ($default, $other)
    examples:
      program:
        text: Fix the mode at the start of a program.
        code: |
          >>> from tensordict import $op, set_$op
          >>> set_$op($default).set()
          >>> $op(allow_none=True)
          $default
  - name: set_$op.clone
    summary: Return another switch with the same mode.
    signature: ()
    returns: {type: Self, text: The new switch.}
    given: from tensordict import $op, set_$op
    clauses:
      same-mode:
        text: The clone is a new object that applies the same mode.
        check: |
          >>> switch = set_$op($other)
          >>> with switch.clone():
          ...     $op(), switch.clone() is switch
          ($other, False)
    examples:
      reuse:
        text: Use one switch as the model for a block.
        code: |
          >>> from tensordict import $op, set_$op
          >>> with set_$op($default).clone():
          ...     $op()
          $default
guides:
  set_list_to_stack:
    usage: >-
      By default, a list of strings gives each row its own item, which is what most programs want. Turn that off only
      around code that expects the whole list to be stored as one object. For a single entry,
      [[TensorDictBase.set_non_tensor]] does that without a global setting.
