name: TensorDictBase.__repr__
summary: Describe the structure, without the values of the tensors.
signature: ()
returns: {type: str, text: The description.}
see: [set_printoptions, parse_tensor_dict_string, notebooks]
clauses:
  compact:
    text: By default the class and batch size come first, and then each leaf as its dtype and feature dimensions, in alphabetical order. `str` gives the same.
    check: |
      >>> td = dense({"step": zeros(2, 3).long(), "obs": zeros(2, 3, 4, 5)}, [2, 3])
      >>> repr(td), str(td) == repr(td)
      ('TensorDict(batch_size=[2,3], fields={obs: f32[4,5], step: i64[]})', True)
  every-kind:
    text: Every kind describes its fields in this way.
    needs: [plain-repr]
    check: |
      >>> text = repr(make({"a": zeros(2, 3), "n": {"b": zeros(2).bool()}}, [2]))
      >>> "batch_size=[2]" in text, "a: f32[3]" in text, "n: {b: bool[]}" in text
      (True, True, True)
  dtypes:
    text: A dtype is shortened to a letter or two and its width in bits.
    check: |
      >>> types = torch.float16, torch.bfloat16, torch.float64, torch.uint8, torch.int32, torch.complex64
      >>> dense({str(i): zeros((), dtype=t) for i, t in enumerate(types)}, [])
      TensorDict(batch_size=[], fields={ 0: f16[], 1: bf16[], 2: f64[], 3: u8[], 4: i32[], 5: c64[]})
  nested:
    text: A nested tensordict is a pair of braces, after any batch dimensions that it adds.
    check: |
      >>> dense({"agents": dense({"pos": zeros(2, 5, 3)}, [2, 5]), "info": {}}, [2])
      TensorDict(batch_size=[2], fields={agents: [5]{pos: f32[3]}, info: {}})
  width:
    text: Braces that would take a line past 80 characters hold one field a line, indented by four spaces.
    check: |
      >>> [repr(dense({"k" * n: zeros(1)}, [])).count("\n") for n in (36, 37)]
      [0, 1]
      >>> td = dense({"a": {"b": 1}, "c": {"d" * 40: 1, "e" * 40: 1}}, [])
      >>> repr(td) == f"TensorDict(batch_size=[], fields={{\n    a: {{b: i64[]}},\n    c: {{\n        {'d' * 40}: i64[],\n        {'e' * 40}: i64[]}}}})"
      True
  device:
    text: The device of the tensordict is shown if it has one. Otherwise each leaf that is not on the CPU shows its own.
    needs: [cpu]
    check: |
      >>> dense({"obs": zeros(3)}, [], device="meta")
      TensorDict(batch_size=[], device=meta, fields={obs: f32[3]})
      >>> dense({"obs": zeros(3), "plan": zeros(3, device="meta")}, [])
      TensorDict(batch_size=[], fields={obs: f32[3], plan: f32[3]@meta})
  non-tensor:
    text: One object is shown by its type, one for each row as `NonTensorStack`, and an `UnbatchedTensor` with its whole shape.
    check: |
      >>> ids, scale = tensordict.NonTensorStack("a", "b"), tensordict.UnbatchedTensor(ones(5))
      >>> dense({"task": "reach", "id": ids, "u": scale}, [2])
      TensorDict(batch_size=[2], fields={id: NonTensorStack, task: str, u: f32[5]})
  lazy:
    text: A lazy stack adds its `stack_dim`, shows -1 for a size on which its members differ, and lists by member the keys that not all have.
    check: |
      >>> tensordict.lazy_stack([dense({"obs": zeros(3, 2)}, []), dense({"obs": zeros(4, 2), "goal": 1}, [])])
      LazyStackedTensorDict(batch_size=[2], stack_dim=0, fields={
          obs: f32[-1,2]}, exclusive_fields={1: {goal: i64[]}})
  tensorclass:
    text: A tensorclass shows its own name, also where it is nested, and its `None` fields last.
    given: |
      @tensordict.tensorclass
      class Step:
          obs: torch.Tensor
          action: torch.Tensor | None = None

      step = Step(obs=zeros(2, 3), batch_size=[2])
    check: |
      >>> step
      Step(batch_size=[2], fields={obs: f32[3], action: None})
      >>> dense({"next": step}, [2])
      TensorDict(batch_size=[2], fields={next: Step{obs: f32[3], action: None}})
      >>> with tensordict.set_printoptions(compact=False, verbose=False):
      ...     print(repr(repr(step)))
      'Step(\n    obs=Tensor(shape=torch.Size([2, 3])),\n    action=None,\n    batch_size=torch.Size([2]))'
  params:
    text: A `TensorDictParams` shows the tensordict that it wraps.
    kinds: [params]
    check: |
      >>> make({"bias": zeros(2)}, [2])
      TensorDictParams(params=TensorDict(batch_size=[2], fields={bias: f32[]}))
  detailed:
    text: With `compact=False` each leaf has a line with its class, whole shape, device, dtype and `is_shared`, and non-tensor data shows its value.
    needs: [cpu]
    check: |
      >>> td = dense({"next": {"w": torch.nn.Parameter(zeros(2, 3))}, "task": "reach"}, [2])
      >>> with tensordict.set_printoptions(compact=False):
      ...     print(repr(td).replace("    ", "~"))
      TensorDict(
      ~fields={
      ~~next: TensorDict(
      ~~~fields={
      ~~~~w: Parameter(shape=torch.Size([2, 3]), device=cpu, dtype=torch.float32, is_shared=False)},
      ~~~batch_size=torch.Size([2]),
      ~~~device=None,
      ~~~is_shared=False),
      ~~task: NonTensorData(data=reach, batch_size=torch.Size([2]), device=None)},
      ~batch_size=torch.Size([2]),
      ~device=None,
      ~is_shared=False)
  detailed-lazy:
    text: In that form a lazy stack always has `exclusive_fields`, and ends with its `stack_dim`.
    check: |
      >>> td = tensordict.lazy_stack([dense({"obs": zeros(3)}, []), dense({"obs": zeros(4), "goal": 1}, [])])
      >>> with tensordict.set_printoptions(compact=False, verbose=False):
      ...     print(repr(td).replace("    ", "~"))
      LazyStackedTensorDict(
      ~fields={
      ~~obs: Tensor(shape=torch.Size([2, -1]))},
      ~exclusive_fields={
      ~~1 ->
      ~~~goal: Tensor(shape=torch.Size([]))},
      ~batch_size=torch.Size([2]),
      ~stack_dim=0)
  any-tensor:
    text: Sparse tensors, and tensors without data, can be printed with every option.
    profile: hardened
    needs: [cpu]
    check: |
      >>> td = dense({"graph": torch.eye(2).to_sparse(), "plan": zeros(2, device="meta")}, [2])
      >>> with tensordict.set_printoptions(plain=True, show_storage_size=True, verbose=False):
      ...     print(td)
      TensorDict(
          fields={
              graph: Tensor(shape=torch.Size([2, 2])),
              plan: Tensor(shape=torch.Size([2]), storage_size=8)},
          batch_size=torch.Size([2]))
samples:
  plain: {call: repr(td), effect: reads, values: described, needs: [eager]}
examples:
  transition:
    text: A batch of 32 transitions.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> pixels = torch.zeros(32, 3, 64, 64, dtype=torch.uint8)
      >>> TensorDict(pixels=pixels, next={"pixels": pixels, "reward": torch.zeros(32, 1)}, batch_size=[32])
      TensorDict(batch_size=[32], fields={
          next: {pixels: u8[3,64,64], reward: f32[1]},
          pixels: u8[3,64,64]})
---
name: notebooks
type: chapter
title: Notebook display
summary: The HTML tree that Jupyter and similar front ends show for a tensordict.
description: A front end calls `_repr_html_`. The markup is a backend's own choice.
see: [TensorDictBase.__repr__, set_printoptions]
given: |
  import re
  from html import unescape
  text_of = lambda td: unescape(re.sub("<[^>]*>", "", td._repr_html_()))
  td = make({"obs": zeros(2, 3), "next": {"done": zeros(2).bool()}}, [2], names=["env"])
clauses:
  tree:
    text: The HTML shows the batch size, and each leaf as the compact repr does.
    needs: [tree-repr]
    check: |
      >>> [part in text_of(td) for part in ("batch_size=[2]", "obs: f32[3]", "done: bool[]")]
      [True, True, True]
  names:
    text: For a `TensorDict` it also shows the dimension names.
    kinds: [dense]
    check: |
      >>> "names=[env]" in text_of(td)
      True
  folds:
    text: The tensordict and each one nested in it is a `details` element, which folds. A `TensorDictParams` may show its repr instead.
    kinds: [dense, lazy, tensorclass, typed]
    check: |
      >>> td._repr_html_().count("<details")
      2
  escaped:
    text: Keys and names stay text, whatever they hold.
    check: |
      >>> td = dense({"<script>a</script>": {"<img src=x>&amp;": zeros(2)}}, [2], names=["<i>"])
      >>> [tag in td._repr_html_() for tag in ("<script", "<img", "<i>")]
      [False, False, False]
      >>> [key in text_of(td) for key in ("<script>a</script>", "<img src=x>&amp;", "<i>")]
      [True, True, True]
  off:
    text: With `html=False` there is no HTML, so that the notebook shows the repr.
    check: |
      >>> with tensordict.set_printoptions(html=False):
      ...     print(td._repr_html_())
      None
  detailed:
    text: With `compact=False` the HTML is the detailed repr, as text.
    check: |
      >>> with tensordict.set_printoptions(compact=False):
      ...     print(text_of(td) == repr(td))
      ...     print("<b>" in dense({"<b>": "<b>"}, [])._repr_html_())
      True
      False
