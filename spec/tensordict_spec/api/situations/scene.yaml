# What a sample may use, and the code that every relation draws on.
operand: td
text: The tensordict under test.
code: filled(0, leaf_dtype)
---
operand: other
text: A tensordict with the same keys and shapes, and other values.
code: filled(100, leaf_dtype)
---
operand: key
text: The key of a leaf that has the shape of the batch.
code: '"reward"'
---
operand: inner_key
text: The key of such a leaf in the nested tensordict.
code: ("agent", "angle")
---
operand: first
text: The first batch dimension.
code: "0"
---
operand: last
text: The last batch dimension.
code: "1"
---
operand: row
text: A position in the first dimension.
code: "1"
---
operand: index
text: Two positions in the first dimension, out of order.
code: tensor([2, 0])
---
operand: rows
text: A mask over the first dimension.
code: tensor([True, False, True])
---
operand: mask
text: A mask over the whole batch.
code: tensor([[True, False], [False, False], [True, True]])
---
operand: size
text: A length or a count.
code: "2"
---
operand: number
text: A number to compute with.
code: "0.5"
---
operand: listed
text: A function that makes a list of its arguments.
code: "lambda *items: list(items)"
---
operand: handed
text: A function that gives its argument back, such as a module.
code: "lambda value: value"
---
operand: passed
text: A function that gives its argument back, a tensor that is to be stored.
code: "lambda values: values"
---
operand: path
text: A place for a file or a folder, where there is nothing yet.
code: new_path()
---
operand: threads
text: A number of threads.
code: "0"
---
fixture: scene
text: >-
  `scene(True)` gives the operands of a sample in the situation, and `scene(False)` in the plain case. `observe` makes
  the call and takes a snapshot of its result and operands. `assert_as_plain` compares the two. The first definitions
  are the defaults for the fields of a situation.
needs: [cpu]
code: |
  import copy
  import io
  import itertools
  import pickle
  from tensordict import LazyStackedTensorDict, NonTensorData, NonTensorStack
  from tensordict import nn

  only = ["td", "other"]
  given = lambda td: td
  build = lambda td: td
  given_operands = lambda **operands: {}
  new_operands = lambda **operands: {}
  through = lambda call, operands: call(**operands)
  stand_in = None
  serial = itertools.count()

  def new_path():
      return f"saved-{next(serial)}"

  def filled(start, dtype=torch.float32):
      steps = (np.arange(48) * 37 + start) % 251 + 1  # All differ, and no leaf is sorted.
      values = steps / 256 if dtype.is_floating_point else steps % 3 if dtype == torch.bool else steps
      def leaf(begin, end, *features):
          return tensor(values[begin:end].reshape(3, 2, *features), dtype=dtype)
      agent = {"pos": leaf(6, 18, 2), "angle": leaf(18, 24)}
      return dense({"reward": leaf(0, 6), "agent": agent, "obs": leaf(24, 48, 4)}, [3, 2])

  def scene(situated):
      operands = plain_operands()
      containers = [name for name in ("td", "other") if name in operands]
      def replace(changed):
          operands.update({name: changed[name] for name in changed if name in operands})
      with building():
          replace({name: given(operands[name]) for name in containers})
          replace(given_operands(**operands))
          if situated:
              replace({name: build(operands[name]) for name in containers if name in only})
              replace(new_operands(**operands))
      return operands

  def outcome(operands, situated):
      td = operands["td"]
      result = through(call, operands) if situated else call(**operands)
      seen = {name: operands[name] for name in ("td", "other") if name in operands}
      if effect not in ("writes", "changes"):
          return {"result": result, **seen}
      return {**seen, "result": "td itself" if result is td else result}

  def observe(situated, read=None, more=lambda seen: seen):
      return snapshot(more(outcome(scene(situated), situated)), read)

  def assert_as(actual, expected):
      assert_alike(actual, expected, ignored + not_kept, exact=origin != "computed")

  def assert_as_plain(more=lambda seen: seen):
      def read(x):
          return stand_in(x) if x.dtype == torch.int64 else x
      with plain_case():
          expected = observe(False, stand_in and read, more)
      assert_as(observe(True, None, more), expected)

  def assert_builds():
      try:
          built = scene(True)["td"]
      except Exception as error:
          raise error.__cause__ or error from None
      assert batch(built) == batch(scene(False)["td"]), f"Wrong batch size: {batch(built)}"

  def is_container(value):
      return not isinstance(value, torch.Tensor | list | tuple | dict) and entries(value) is not None

  def tensors_in(value):
      if isinstance(value, torch.Tensor):
          return [value]
      if is_container(value):
          value = entries(value)
      parts = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
      return [leaf for part in parts for leaf in tensors_in(part)]

  def remade(maker, td, change=lambda value: value):
      names = list(td.names) if any(td.names) else None
      data = {key: change(value) for key, value in entries(td).items()}
      return maker(data, batch(td), names=names, device=td.device)

  def each_leaf(td, change):
      return remade(dense, td, lambda value: each_leaf(value, change) if is_container(value) else change(value))

  def afresh(td):
      return each_leaf(td, lambda leaf: leaf.clone())

  def lazy(td, dim=0, member=lambda row: row):
      members = [member(row.clone()) for row in td.unbind(dim)]
      return LazyStackedTensorDict(*members, stack_dim=dim, stack_dim_name=td.names[dim])

  def record(td):
      return remade(make_tensorclass, td)

  def typed(td):
      return remade(make_typed, td)

  def with_inner(td, change):
      return td.set("agent", change(td.get("agent")))

  def named(td):
      td.names = ["env", "time"]
      return td

  def deepened(td):
      return td.set("joints", dense({"force": td.get("obs") * 1}, [*batch(td), 4]))

  def mapped(td):
      return td.memmap_(new_path())

  def pickled(value):
      return pickle.loads(pickle.dumps(value))

  def torch_saved(value):
      torch.save(value, file := io.BytesIO())
      return torch.load(io.BytesIO(file.getvalue()), weights_only=False)

  def labelled(td):
      labels = (td.get("reward") * 256).long()
      return td.set("label", labels).set(("agent", "label"), labels + 300)

  def relabelled(td, change):
      for place in ("label", ("agent", "label")):
          td.set(place, change(td.pop(place)))
      return td

  def texts(labels):
      return [texts(part) for part in labels] if labels.ndim else f"row {labels.item()}"

  def per_row(objects):
      return NonTensorStack(*map(per_row, objects)) if isinstance(objects, list) else NonTensorData(objects)

  def with_text(td):
      return relabelled(td, lambda labels: per_row(texts(labels)))

  def policy(in_keys=("obs", ("agent", "pos")), out_keys=("action", ("agent", "value")), **options):
      return nn.TensorDictModule(Policy(), list(in_keys), list(out_keys), **options)

  def critic():
      return nn.TensorDictModule(torch.nn.Softplus(), ["action"], ["scale"])

  def doubling(td):
      return td.set("doubled", td.get("action") * 2)

  def sampler(**options):
      keys = {"loc": "action", "scale": "scale"}
      return nn.ProbabilisticTensorDictModule(keys, ["drawn"], distribution_class=torch.distributions.Normal, **options)

  def actor(**options):
      return nn.ProbabilisticTensorDictSequential(policy(), critic(), sampler(**options))

  def composite(td, *parts):
      params = dense({"move": {"loc": td.get("obs"), "scale": td.get("obs") + 1}, "grip": {"logits": td.get("obs")}}, batch(td))
      classes = {"move": torch.distributions.Normal, "grip": torch.distributions.Categorical}
      return nn.CompositeDistribution(params, {name: classes[name] for name in parts or classes})

  def holder(td):
      module = torch.nn.Module()
      for name, value in entries(td).items():
          if is_container(value):
              module.add_module(name, holder(value))
          else:
              module.register_buffer(name, value.detach().clone())
      return module

  def table(td):
      return td.select("reward", ("agent", "angle"), "label", strict=False).reshape(-1)

  class Policy(torch.nn.Module):
      def __init__(self):
          super().__init__()
          self.gain = torch.nn.Parameter(tensor([1.0, 2.0, 3.0, 4.0]))

      def forward(self, obs, pos):
          return obs * self.gain, pos.sum(-1)
