name: set_printoptions
type: class
summary: Choose what the repr of a tensordict shows, for a block, a function or the program.
imports: [tensordict.utils.set_printoptions]
signature: (*, verbose=True, **kwargs)
params:
  verbose: {type: bool, text: "`False` hides devices, dtypes and `is_shared`."}
  kwargs: {type: Any, text: "Options, by the names that [[get_printoptions]] gives."}
see: [get_printoptions, TensorDictBase.__repr__, notebooks]
needs: [cpu]
given: |
  from tensordict import get_printoptions, set_printoptions
  td = dense({"obs": tensor([1.0, 3.0])}, [2], device="cpu")

  def shown(td, **options):
      with set_printoptions(**options):
          return repr(td)
clauses:
  block:
    text: In a `with` block the given options change, and the others stay. All are restored on exit, also after an error.
    check: |
      >>> with set_printoptions(show_device=False):
      ...     with set_printoptions(show_dtype=False):
      ...         print(td)
      ...     print(td)
      TensorDict(batch_size=[2], fields={obs: []})
      TensorDict(batch_size=[2], fields={obs: f32[]})
      >>> with set_printoptions(show_dtype=False):
      ...     raise LookupError
      Traceback (most recent call last):
      LookupError
      >>> td
      TensorDict(batch_size=[2], device=cpu, fields={obs: f32[]})
  decorator:
    text: As a decorator it applies during each call.
    check: |
      >>> terse = set_printoptions(show_batch_size=False)(lambda: repr(td))
      >>> terse(), get_printoptions()["show_batch_size"]
      ('TensorDict(device=cpu, fields={obs: f32[]})', True)
  verbose:
    text: "`verbose=False` hides devices, dtypes and `is_shared`, except those that an option asks for."
    check: |
      >>> with set_printoptions(verbose=False):
      ...     print(td)
      TensorDict(batch_size=[2], fields={obs: []})
      >>> print(shown(td, verbose=False, compact=False, show_dtype=True))
      TensorDict(
          fields={
              obs: Tensor(shape=torch.Size([2]), dtype=torch.float32)},
          batch_size=torch.Size([2]))
  node-attributes:
    text: In the detailed form, `show_batch_size`, `show_device` and `show_is_shared` each govern a line about the tensordict.
    check: |
      >>> for option in ("show_batch_size", "show_device", "show_is_shared"):
      ...     print(*shown(td, compact=False, **{option: False}).splitlines()[3:])
      device=cpu, is_shared=False)
      batch_size=torch.Size([2]), is_shared=False)
      batch_size=torch.Size([2]), device=cpu)
  leaf-attributes:
    text: "`show_shape`, `show_field_device`, `show_dtype` and `show_field_is_shared` each govern an attribute of the leaves."
    check: |
      >>> for option in ("show_shape", "show_field_device", "show_dtype", "show_field_is_shared"):
      ...     print(shown(td, compact=False, **{option: False}).splitlines()[2])
      obs: Tensor(device=cpu, dtype=torch.float32, is_shared=False)},
      obs: Tensor(shape=torch.Size([2]), dtype=torch.float32, is_shared=False)},
      obs: Tensor(shape=torch.Size([2]), device=cpu, is_shared=False)},
      obs: Tensor(shape=torch.Size([2]), device=cpu, dtype=torch.float32)},
  further-attributes:
    text: "`show_grad`, `show_is_contiguous`, `show_is_view` and `show_storage_size` each add an attribute. The size is in bytes."
    check: |
      >>> column = dense({"obs": zeros(2, 3, requires_grad=True)[:, 0]}, [2])
      >>> for option in ("show_grad", "show_is_contiguous", "show_is_view", "show_storage_size"):
      ...     print(shown(column, verbose=False, **{option: True}).splitlines()[2])
      obs: Tensor(shape=torch.Size([2]), requires_grad=True)},
      obs: Tensor(shape=torch.Size([2]), is_contiguous=False)},
      obs: Tensor(shape=torch.Size([2]), is_view=True)},
      obs: Tensor(shape=torch.Size([2]), storage_size=24)},
  plain:
    text: "`plain=True` reads the data, and adds the mean and standard deviation of a float leaf or the range of another."
    check: |
      >>> print(*shown(td.set("step", tensor([4, 9])), plain=True, verbose=False).splitlines()[2:4])
      obs: Tensor(shape=torch.Size([2]), mean=2, std=1.414),
      step: Tensor(shape=torch.Size([2]), min=4, max=9)},
  implies-detailed:
    text: An option that only the detailed form has selects that form. With an explicit `compact=True` it has no effect.
    check: |
      >>> "Tensor(shape=" in shown(td, show_grad=False), shown(td, show_grad=True, compact=True) == repr(td)
      (True, True)
  sort-keys:
    text: "`sort_keys` is `\"alphabetical\"`, `\"insertion\"`, or a function that gives a sort key for the text of an entry, which starts with its key."
    check: |
      >>> td = dense({"b": 1, "c": 1, "a": 1}, [])
      >>> for order in ("alphabetical", "insertion", lambda text: -ord(text[0])):
      ...     print(shown(td, sort_keys=order))
      TensorDict(batch_size=[], fields={a: i64[], b: i64[], c: i64[]})
      TensorDict(batch_size=[], fields={b: i64[], c: i64[], a: i64[]})
      TensorDict(batch_size=[], fields={c: i64[], b: i64[], a: i64[]})
raises:
  unknown:
    type: TypeError
    when: There is no such option.
    call: set_printoptions(precision=2)
    control: set_printoptions(plain=True)
examples:
  gradients:
    text: See which leaves need a gradient.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, set_printoptions
      >>> params = TensorDict(bias=torch.zeros(4, requires_grad=True), steps=0)
      >>> with set_printoptions(show_grad=True, verbose=False):
      ...     print(params)
      TensorDict(
          fields={
              bias: Tensor(shape=torch.Size([4]), requires_grad=True),
              steps: Tensor(shape=torch.Size([]), requires_grad=False)},
          batch_size=torch.Size([]))
---
name: set_printoptions.set
summary: Apply the options until they are changed again.
signature: ()
returns: {type: None, text: Nothing.}
clauses:
  lasts:
    text: The options change when it is called, and not before.
    check: |
      >>> change = tensordict.set_printoptions(show_dtype=False)
      >>> tensordict.get_printoptions()["show_dtype"]
      True
      >>> change.set()
      >>> dense({"obs": zeros(3)}, [])
      TensorDict(batch_size=[], fields={obs: [3]})
examples:
  insertion-order:
    text: Print entries in the order in which they were added.
    code: |
      >>> from tensordict import TensorDict, set_printoptions
      >>> set_printoptions(sort_keys="insertion").set()
      >>> TensorDict(obs=0.5, action=1)
      TensorDict(batch_size=[], fields={obs: f32[], action: i64[]})
      >>> set_printoptions(sort_keys="alphabetical").set()
---
name: set_printoptions.clone
summary: Return a new manager that makes the same changes.
signature: ()
returns: {type: set_printoptions, text: The new manager.}
clauses:
  same-options:
    text: The clone is another object, and can be used inside the block of the first.
    check: |
      >>> first = tensordict.set_printoptions(show_dtype=False)
      >>> second = first.clone()
      >>> with second:
      ...     print(second is first, tensordict.get_printoptions()["show_dtype"])
      False False
      >>> with first, second:
      ...     pass
      >>> tensordict.get_printoptions()["show_dtype"]
      True
examples:
  reuse:
    text: Keep a style, and use it where it is needed.
    code: |
      >>> from tensordict import TensorDict, set_printoptions
      >>> shapes_only = set_printoptions(verbose=False)
      >>> with shapes_only.clone():
      ...     print(TensorDict(obs=[0.0, 1.0]))
      TensorDict(batch_size=[], fields={obs: [2]})
---
name: get_printoptions
type: function
summary: Return the current print options.
imports: [tensordict.utils.get_printoptions]
signature: ()
returns: {type: "dict[str, Any]", text: The value of each option.}
see: [set_printoptions]
clauses:
  defaults:
    text: These are the options, and their values at the start.
    needs: [cpu]
    check: |
      >>> options = tensordict.get_printoptions()
      >>> options.pop("sort_keys")
      'alphabetical'
      >>> print(*sorted(name for name, value in options.items() if value is True))
      compact html show_batch_size show_device show_dtype show_field_device show_field_is_shared show_is_shared show_shape
      >>> print(*sorted(name for name, value in options.items() if value is False))
      plain show_grad show_is_contiguous show_is_view show_storage_size
  snapshot:
    text: The result is a snapshot. Changing it changes no option.
    check: |
      >>> tensordict.get_printoptions()["compact"] = False
      >>> tensordict.get_printoptions()["compact"]
      True
examples:
  inside-a-block:
    text: An option of the detailed form selects that form.
    code: |
      >>> from tensordict import get_printoptions, set_printoptions
      >>> with set_printoptions(show_grad=True):
      ...     print(get_printoptions()["compact"])
      False
