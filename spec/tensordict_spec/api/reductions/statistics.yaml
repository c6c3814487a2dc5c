# `q` is what goes before `dim` in a call. `result` is for the leaf in `data`.
family: statistics
defaults: {q: "", q_alone: "", q_param: "", option: "dtype=None", dtype: "yes", correction: "no", quantile: "no", key_transform: ", key_transform=None", tuple: "yes", one_in_torch: "no", twin: "no", nan: "", data: "1.0, 2.0, 6.0", sample_call: "td.sum(first)", sample_leaf: "x.sum(0)", sample_if: "yes", sample_if2: "yes", sample_if3: "yes", sample_if4: "no", sample_if5: "no"}
members:
  - {op: sum, what: sum, result: "9.", twin: "yes", sample_if4: "yes", sample_if5: "yes"}
  - {op: nansum, what: "sum, with NaN as zero,", data: "1.0, torch.nan, 6.0", result: "7.", nan: "7.0", key_transform: "", sample_call: "td.nansum(first)", sample_leaf: "x.nansum(0)"}
  - {op: mean, what: mean, result: "3.", twin: "yes", sample_call: "td.mean(first)", sample_leaf: "x.mean(0)", sample_if4: "yes", sample_if5: "yes"}
  - {op: nanmean, what: "mean, with NaN left out,", data: "1.0, torch.nan, 6.0", result: "3.5000", nan: "3.5", key_transform: "", sample_call: "td.nanmean(first)", sample_leaf: "x.nanmean(0)"}
  - {op: prod, what: product, result: "12.", key_transform: "", tuple: "no", one_in_torch: "yes", sample_call: "td.prod(first)", sample_leaf: "x.prod(0)"}
  - {op: std, what: standard deviation, result: "2.6458", option: correction=1, dtype: "no", correction: "yes", twin: "yes", sample_call: "td.std(first)", sample_leaf: "x.std(0)"}
  - {op: var, what: variance, result: "7.", option: correction=1, dtype: "no", correction: "yes", twin: "yes", sample_call: "td.var(first)", sample_leaf: "x.var(0)"}
  - {op: quantile, what: quantile `q`, result: "1.5000", option: "interpolation='linear'", dtype: "no", quantile: "yes", q: "0.25, ", q_alone: "0.25", q_param: "q, ", tuple: "no", one_in_torch: "yes", sample_call: "td.quantile(0.5, first)", sample_leaf: "x.quantile(0.5, 0)", sample_if: "no", sample_if2: "no", sample_if3: "no"}
entries:
  - name: TensorDictBase.$op
    summary: Return the $what of every leaf.
    signature: (${q_param}dim=..., keepdim=..., *, $option, reduce=None$key_transform)
    params:
      q: {if: $quantile, type: float | Tensor, text: "A fraction from 0 to 1, or a tensor of several."}
      dim: &dim {type: "int | tuple[int, ...] | str | None", text: 'What to reduce: batch dimensions, `"feature"`, or by default everything.'}
      keepdim: &keepdim {type: bool, text: "Whether the reduced dimensions stay, with size 1. By default they do not."}
      dtype: &dtype {if: $dtype, type: torch.dtype | None, text: The dtype in which to compute.}
      correction: &correction {if: $correction, type: int, text: What is taken from the number of elements before dividing by it.}
      interpolation: {if: $quantile, type: str, text: 'What to give between two elements: `"linear"`, `"lower"`, `"higher"`, `"midpoint"` or `"nearest"`.'}
      reduce: {type: bool | None, text: Whether to pool the leaves and return one tensor.}
      key_transform: {if: $key_transform, type: "Callable[[str], NestedKey] | None", text: Gives each entry of the result its name.}
    returns: {type: Self | Tensor, text: "A new tensordict, as [[reducing]] describes. With `reduce=True`, a tensor."}
    see: [reducing]
    uses: [reduction-sample]
    given: &given |
      td = make(sample(), [2, 3])
    clauses:
      whole:
        text: Without `dim` each leaf gives one number, and the result has no batch dimensions.
        check: |
          >>> assert_same(td.$op($q_alone), dense(both(lambda t: t.$op($q_alone)), []))
      dim:
        text: An integer `dim` is a batch dimension, and a negative one counts from the last of those. `keepdim=True` keeps it, with size 1.
        check: |
          >>> assert_same(td.$op(${q}-1), dense(both(lambda t: t.$op(${q}dim=1)), [2]))
          >>> assert_same(td.$op(${q}0, True), dense(both(lambda t: t.$op(${q}dim=0, keepdim=True)), [1, 3]))
      tuple:
        if: $tuple
        text: A tuple reduces several batch dimensions at once.
        check: |
          >>> assert_same(td.$op((0, -1)), dense(both(lambda t: t.$op(dim=(0, 1))), []))
      feature:
        text: '`dim="feature"` reduces all that follows the batch dimensions, and keeps the batch size.'
        check: |
          >>> assert_same(td.$op(${q}"feature"), dense(both(lambda t: t.reshape(2, 3, -1).$op(${q}dim=2)), [2, 3]))
      reduce:
        text: '`reduce=True` pools all the elements. With `dim="feature"` it pools the features of all the leaves, and with an integer it joins the leaves along that dimension first.'
        check: |
          >>> assert_same(td.$op(${q}reduce=True), torch.cat([x.flatten(), deep.flatten()]).$op($q_alone))
          >>> assert_same(td.$op(${q}"feature", reduce=True), torch.cat([x[..., None], deep], 2).$op(${q}dim=2))
          >>> assert_same(make({"a": x, "b": x * x}, [2, 3]).$op(${q}1, reduce=True), torch.cat([x, x * x], 1).$op(${q}dim=1))
      nan:
        if: $nan
        text: NaN does not spread to the result.
        check: |
          >>> plain(make({"reward": tensor([$data])}, [3]).$op(0))
          {'reward': $nan}
      dtype:
        if: $dtype
        text: With `dtype` each leaf is cast first.
        check: |
          >>> assert_same(td.$op(0, dtype=torch.float64), both(lambda t: t.double().$op(0)))
      correction:
        if: $correction
        text: The divisor is the number of elements less `correction`.
        check: |
          >>> assert_same(td.$op(1, correction=0), both(lambda t: t.$op(1, correction=0)))
      interpolation:
        if: $quantile
        text: "`interpolation` settles a quantile that falls between two elements."
        check: |
          >>> [plain(td.$op(0.2, 1, interpolation=how))["pos"][0] for how in ("linear", "lower", "higher", "midpoint", "nearest")]
          [0.2, -1.0, 2.0, 0.5, -1.0]
      several:
        if: $quantile
        text: A tensor of `n` fractions gives each leaf a first dimension of size `n`. With a `dim`, the batch size has it too.
        check: |
          >>> q = tensor([0.0, 0.25, 0.5, 1.0])
          >>> assert_same(td.$op(q, 1), dense(both(lambda t: t.$op(q, 1)), [4, 2]))
          >>> assert_same(td.$op(q), dense(both(lambda t: t.$op(q)), []))
      key-transform:
        if: $key_transform
        text: "`key_transform` renames the entries at every level. `reduce=True` ignores it."
        needs: [free-keys]
        check: |
          >>> shapes(td.$op(${q}key_transform=str.upper)), td.$op(${q}reduce=True, key_transform=str.upper).shape
          ({'ARM': {'ANGLE': []}, 'POS': []}, torch.Size([]))
      aftermath:
        text: A `TensorDict` gives an unlocked result on its device, with the names of the dimensions that remain. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.$op(${q}0))
          {'names': ['time'], 'device': 'cpu', 'locked': False, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.$op(${q}0))
          True
      one-element:
        text: The leaves are new even if the dimension has one element, so that they equal the input's.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.$op(${q}dim=0, keepdim=True), "shares", shape=(1, 3))
          {'shares': False}
      tuple-dim:
        if: $one_in_torch
        text: A tuple reduces all its dimensions, as if they were one.
        profile: hardened
        check: |
          >>> assert_same(td.$op(${q}(1, 0)), dense(both(lambda t: t.flatten(0, 1).$op(${q}0)), []))
          >>> assert_same(td.$op(${q}(0, -1), True), dense(both(lambda t: t.flatten(0, 1).$op(${q}0)[None, None]), [1, 1]))
    raises:
      dim-range:
        type: IndexError
        when: "`dim` is not a batch dimension."
        call: td.$op(${q}2)
        control: td.$op(${q}1)
    samples:
      first: {call: $sample_call, effect: copy, values: computed, leaf: $sample_leaf}
      kept:
        if: $sample_if
        call: "td.$op(last, keepdim=True)"
        effect: copy
        values: computed
        leaf: "x.$op(1, keepdim=True)"
      whole: {if: $sample_if2, call: td.$op(), effect: copy, values: computed, leaf: x.$op()}
      reduced: {if: $sample_if3, call: "td.$op(reduce=True)", effect: copy, values: computed}
      both-dims: {if: $sample_if4, call: "td.$op((last, first))", effect: copy, values: computed, leaf: "x.$op((1, 0))"}
      features: {if: $sample_if5, call: 'td.$op("feature")', effect: view, values: computed}
    examples:
      basic:
        text: Reduce over the batch.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> TensorDict(reward=torch.tensor([$data]), batch_size=[3]).$op(${q}dim=0)["reward"]
          tensor($result)
  - name: torch.$op
    if: $twin
    type: function
    summary: Call `$op` on a tensordict.
    signature: (input, dim=None, *, keepdim=False, $option)
    params:
      input: {type: TensorDictBase, text: The tensordict.}
      dim: {type: "int | tuple[int, ...] | None", text: The batch dimensions to reduce. By default everything is reduced.}
      keepdim: *keepdim
      dtype: *dtype
      correction: *correction
    returns: {type: TensorDictBase, text: A new tensordict.}
    see: [TensorDictBase.$op]
    needs: [every-torch-function]
    uses: [reduction-sample]
    given: *given
    clauses:
      method:
        text: The result is that of [[TensorDictBase.$op]].
        check: |
          >>> assert_same(torch.$op(td), both(torch.$op))
          >>> assert_same(torch.$op(td, -1, keepdim=True), both(lambda t: t.$op(1, keepdim=True)))
      dtype:
        if: $dtype
        text: "`dtype` is passed on."
        check: |
          >>> assert_same(torch.$op(td, dtype=torch.float64), both(lambda t: t.double().$op()))
      correction:
        if: $correction
        text: "`correction` is passed on."
        check: |
          >>> assert_same(torch.$op(td, correction=0), both(lambda t: t.$op(correction=0)))
      aftermath:
        text: A `TensorDict` gives an unlocked result on its device, with the names of the dimensions that remain. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: torch.$op(td, 0))
          {'names': ['time'], 'device': 'cpu', 'locked': False, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: torch.$op(td, 0))
          True
      unbiased:
        if: $correction
        text: A bool passed by position is `unbiased`, as for a tensor.
        profile: hardened
        check: |
          >>> for arguments in [(False,), (0, False), (0, True), (1, False, True)]:
          ...     assert_same(torch.$op(td, *arguments), both(lambda t: torch.$op(t, *arguments)))
    warns:
      positional-bool:
        if: $correction
        type: FutureWarning
        when: A bool is passed by position. torch reads it as `unbiased`, and a backend may read it as `keepdim`.
        from_edition: "0.16"
        call: torch.$op(td, 0, True)
        control: torch.$op(td, 0, keepdim=True)
    samples:
      first: {call: "torch.$op(td, first)", effect: copy, values: computed, light: yes, leaf: "torch.$op(x, 0)"}
    examples:
      basic:
        text: Code written for tensors takes a tensordict.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> torch.$op(TensorDict(reward=[$data], batch_size=[3]), 0)["reward"]
          tensor($result)
guides:
  TensorDictBase.mean:
    usage: >-
      Use `mean()` to get one number for each entry, as for a log. With `dim=0` it averages over the rows and keeps
      the features, as for normalizing. With `dim="feature"` it gives one number for each row. The result is a
      tensordict, unless `reduce=True` pools all the entries into one tensor.
    examples:
      three-ways:
        text: Over everything, over the rows, and over the features.
        code: |
          >>> from tensordict import TensorDict
          >>> steps = TensorDict(obs=[[1.0, 10.0], [3.0, 30.0]], batch_size=[2])
          >>> steps.mean()["obs"]
          tensor(11.)
          >>> steps.mean(dim=0)["obs"]
          tensor([ 2., 20.])
          >>> steps.mean(dim="feature")["obs"]
          tensor([ 5.5000, 16.5000])
  TensorDictBase.sum:
    usage: >-
      Use `sum` with a batch dimension to total each entry along it, such as rewards over time. The result is a
      tensordict with the same keys. Pass `reduce=True` to add up across the entries too and get one tensor, such as a
      total loss. `dim="feature"` sums what follows the batch dimensions.
    examples:
      over-time:
        text: The summed dimension leaves the batch size.
        draw: {batch: [rollout, totals]}
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> rollout = TensorDict(reward=torch.ones(2, 5), distance=torch.ones(2, 5, 3), batch_size=[2, 5])
          >>> totals = rollout.sum(dim=1)
          >>> totals["reward"], totals["distance"].shape
          (tensor([5., 5.]), torch.Size([2, 3]))
      total-loss:
        text: "`reduce=True` gives one tensor."
        code: |
          >>> from tensordict import TensorDict
          >>> TensorDict(actor=0.5, critic=2.0).sum(reduce=True)
          tensor(2.5000)
      per-row:
        text: With `dim="feature"` too, it gives one number for each row.
        code: |
          >>> from tensordict import TensorDict
          >>> costs = TensorDict(joints=[[1.0, 2.0], [3.0, 4.0]], fuel=[[10.0], [20.0]], batch_size=[2])
          >>> costs.sum(dim="feature", reduce=True)
          tensor([13., 27.])
