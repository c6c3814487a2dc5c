name: nn.dispatch
type: class
summary: Let a function that takes a tensordict be called with tensors.
description: The `forward` of [[nn.TensorDictModule]] and of [[nn.TensorDictSequential]] has this decorator.
usage: >-
  Put it on the `forward` of your own [[nn.TensorDictModuleBase]] so that callers without a tensordict can pass
  tensors, as export and serving tools do. It goes the opposite way to [[nn.TensorDictModule]], which lets a
  function of tensors take a tensordict.
imports: [tensordict.nn.common.dispatch]
signature: (separator='_', source='in_keys', dest='out_keys', auto_batch_size=True)
params:
  separator: {type: str, text: What joins the parts of a nested key in the name of a keyword.}
  source: {type: "str | list[NestedKey]", text: "The input keys, or the attribute of `self` that holds them."}
  dest: {type: "str | list[NestedKey]", text: "The output keys, or the attribute that holds them."}
  auto_batch_size: {type: bool, text: Whether the tensordict built from the tensors gets a batch size.}
given: |
  from tensordict.nn import dispatch

  class Gap:
      in_keys = ["a", ("next", "b")]
      out_keys = ["gap"]

      @dispatch
      def forward(self, tensordict, scale=1):
          return tensordict.set("gap", (tensordict["a"] - tensordict["next", "b"]) * scale)

  gap, five, two = Gap().forward, tensor(5), tensor(2)

  def unchanged(tensordict):
      return tensordict
clauses:
  positional:
    text: Positional tensors go to the input keys in order. A single output is returned as a tensor.
    check: |
      >>> gap(five, two)
      tensor(3)
  keywords:
    text: A keyword is named after its key, with `_` between the parts of a nested one. Both forms mix.
    check: |
      >>> gap(next_b=two, a=five), gap(five, next_b=two)
      (tensor(3), tensor(3))
  other-arguments:
    text: Other arguments go to the function.
    check: |
      >>> gap(five, two, scale=10), gap(five, two, 100)
      (tensor(30), tensor(300))
  tensordict:
    text: A tensordict that comes first, or as `tensordict=`, is passed on as it is, and so is the result.
    check: |
      >>> td = TensorDict(a=5, next={"b": 2})
      >>> gap(td, 2) is td, gap(tensordict=td) is td
      (True, True)
  tensorclass:
    text: So is a tensorclass.
    check: |
      >>> class Point(tensordict.TensorClass):
      ...     a: torch.Tensor
      >>> point = Point(five)
      >>> dispatch(source=["a"], dest=["a"])(unchanged)(point) is point
      True
  key-named-tensordict:
    text: If an input key is `"tensordict"`, that keyword gives its value.
    check: |
      >>> dispatch(source=["tensordict"], dest=[("tensordict", "a")])(unchanged)(tensordict=TensorDict(a=5))
      tensor(5)
  several-outputs:
    text: Several outputs are returned as a tuple in the order of `dest`, less any `"_"`. With lists of keys it decorates a plain function.
    check: |
      >>> dispatch(source=["a", "b"], dest=["b", "_", "a"])(unchanged)(five, two)
      (tensor(2), tensor(5))
  attributes:
    text: A string names the attribute that holds the keys, which is read at each call.
    check: |
      >>> class Pick:
      ...     reads, writes = ["a", "b"], ["a"]
      ...     @dispatch(source="reads", dest="writes")
      ...     def forward(self, tensordict):
      ...         return tensordict
      >>> pick = Pick()
      >>> pick.forward(five, two)
      tensor(5)
      >>> pick.writes = ["b"]
      >>> pick.forward(five, two)
      tensor(2)
  separator:
    text: "`separator` replaces the `_` in keywords."
    check: |
      >>> dispatch("__", [("next", "b")], [("next", "b")])(unchanged)(next__b=two)
      tensor(2)
  batch-size:
    text: The batch size is the longest start that all the shapes share, or empty with `auto_batch_size=False`.
    check: |
      >>> def show(tensordict):
      ...     print(batch(tensordict))
      ...     return tensordict
      >>> for auto in (True, False):
      ...     _ = dispatch(source=["a", "b"], dest=["a"], auto_batch_size=auto)(show)(zeros(2, 3, 4), zeros(2, 3, 5))
      [2, 3]
      []
  switched-off:
    text: If `DISPATCH_TDNN_MODULES=0` is in the environment at import, arguments reach the function as they are.
    timeout: 120
    check: |
      >>> import os, subprocess, sys
      >>> program = "from tensordict.nn import dispatch; print(dispatch(source=['a'], dest=['a'])(lambda tensordict: tensordict)(7))"
      >>> environment = {**os.environ, "DISPATCH_TDNN_MODULES": "0", "PYTHONPATH": os.pathsep.join(sys.path)}
      >>> subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, text=True).stdout
      '7\n'
raises:
  wrong-name:
    type: RuntimeError
    when: The first argument of the function, after `self`, is not named `tensordict`.
    call: "dispatch(lambda self, data: data)"
    control: "dispatch(lambda self, tensordict: tensordict)"
  twice:
    type: RuntimeError
    when: A call gives one input both by position and by keyword.
    call: gap(five, two, a=five)
    control: gap(five, two)
  missing-output:
    type: KeyError
    when: The result lacks an output key.
    call: dispatch(source=["a"], dest=["absent"])(unchanged)(five)
    control: dispatch(source=["a"], dest=["a"])(unchanged)(five)
    mentions: [absent]
examples:
  loss:
    text: One loss for both styles of caller.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import dispatch
      >>> @dispatch(source=["value", ("next", "value")], dest=["error"])
      ... def loss(tensordict):
      ...     return tensordict.set("error", tensordict["next", "value"] - tensordict["value"])
      >>> loss(TensorDict(value=1.0, next={"value": 3.0}))["error"]
      tensor(2.)
      >>> loss(value=torch.tensor(1.0), next_value=torch.tensor(3.0))
      tensor(2.)
  on-a-module:
    text: On a method, it takes the keys from `in_keys` and `out_keys`.
    code: |
      >>> import torch
      >>> from tensordict.nn import TensorDictModuleBase, dispatch
      >>> class Scale(TensorDictModuleBase):
      ...     in_keys, out_keys = ["pixels"], ["image"]
      ...     @dispatch
      ...     def forward(self, tensordict):
      ...         return tensordict.set("image", tensordict["pixels"] / 255)
      >>> Scale()(pixels=torch.tensor([0, 255]))
      tensor([0., 1.])
---
family: dispatch-defaults
members:
  - {constant: DEFAULT_SEPARATOR, parameter: separator, value: _}
  - {constant: DEFAULT_SOURCE, parameter: source, value: in_keys}
  - {constant: DEFAULT_DEST, parameter: dest, value: out_keys}
entries:
  - name: nn.dispatch.$constant
    type: value
    summary: The default of `$parameter`.
    clauses:
      value:
        text: It is `"$value"`.
        check: |
          >>> from tensordict.nn import dispatch
          >>> dispatch.$constant
          '$value'
---
name: nn.dispatch.get_source
summary: Return the input keys of a decorated method.
deprecated: {version: 0.15.0, text: Nothing replaces it.}
signature: (func, self_func)
params:
  func: {type: Callable, text: Ignored.}
  self_func: {type: object, text: The object whose attribute `source` names.}
returns: {type: "list[NestedKey]", text: The keys.}
given: |
  from types import SimpleNamespace
  from tensordict.nn import dispatch

  owner = SimpleNamespace(reads=["obs"])
clauses:
  resolves:
    text: A `source` that is a string is looked up on `self_func`, and a list is returned as it is.
    check: |
      >>> dispatch(source="reads").get_source(None, owner), dispatch(source=["goal"]).get_source(None, owner)
      (['obs'], ['goal'])
warns:
  deprecated:
    type: DeprecationWarning
    when: It is called.
    call: dispatch(source="reads").get_source(None, owner)
    control: dispatch(source="reads")
examples:
  lookup:
    text: The keys of a module.
    code: |
      >>> from tensordict.nn import TensorDictModule, dispatch
      >>> dispatch().get_source(None, TensorDictModule(abs, ["reward"], ["size"]))
      ['reward']
