name: pad_sequence
type: function
summary: Pad tensordicts to one length, and stack them.
usage: >-
  Use it to batch sequences of different lengths for a model that needs rectangular tensors. Ask for the mask, so
  that you can tell padding from data. [[lazy_stack]] batches them without padding, and [[pad]] pads a single
  tensordict by amounts that you choose.
signature: (list_of_tensordicts, pad_dim=0, padding_value=0.0, out=None, return_mask=False, padding_side='right')
imports: [tensordict.functional.pad_sequence]
params:
  list_of_tensordicts: {type: "Sequence[TensorDictBase]", text: Samples with the same keys.}
  pad_dim: {type: int, text: "The dimension to pad, counted in each leaf of a sample."}
  padding_value: {type: "float | Mapping[NestedKey, float]", text: "What the padding holds, for all entries or by key."}
  out: {type: TensorDictBase | None, text: A tensordict that receives the result.}
  return_mask: {type: bool | NestedKey, text: "Whether, or under which key, to add masks of the real positions."}
  padding_side: {type: str, text: "`'right'` or `'left'`."}
returns: {type: TensorDictBase, text: "The samples, stacked along a new first dimension."}
see: [unpad_sequence, pad, collate]
given: |
  from tensordict import pad_sequence
  samples = [dense({"ids": arange(1, n + 1), "info": {"score": ones(3 - n)}}, []) for n in (1, 2)]
clauses:
  pads:
    text: Each entry is padded with zeros to the longest of its key.
    check: |
      >>> result = pad_sequence(samples)
      >>> batch(result), plain(result)
      ([2], {'ids': [[1, 0], [1, 2]], 'info': {'score': [[1.0, 1.0], [1.0, 0.0]]}})
  batch-dim:
    text: If `pad_dim` is a batch dimension, the batch size is padded too, and non-tensor entries hold `None` in the padding.
    needs: [str-stays-str]
    given: |
      samples = [make({"ids": arange(n), "task": "sort"}, [n]) for n in (1, 3)]
    check: |
      >>> result = tensordict.pad_sequence(samples)
      >>> batch(result), plain(result)
      ([2, 3], {'ids': [[0, 0, 0], [0, 1, 2]], 'task': [['sort', None, None], ['sort', 'sort', 'sort']]})
  pad-dim:
    text: "`pad_dim` includes the batch dimensions. A negative one counts from the end of each leaf."
    given: |
      samples = [dense({"wave": ones(2, n), "image": ones(2, 4, n)}, [2]) for n in (1, 3)]
    check: |
      >>> shapes(tensordict.pad_sequence(samples, -1))
      {'image': [2, 2, 4, 3], 'wave': [2, 2, 3]}
      >>> shapes(tensordict.pad_sequence([s.select("wave") for s in samples], pad_dim=1))
      {'wave': [2, 2, 3]}
  value:
    text: "`padding_value` is one number, or a mapping by key in which entries that are left out get 0."
    check: |
      >>> plain(pad_sequence(samples, padding_value=-1))
      {'ids': [[1, -1], [1, 2]], 'info': {'score': [[1.0, 1.0], [1.0, -1.0]]}}
      >>> plain(pad_sequence(samples, padding_value={("info", "score"): 5}))
      {'ids': [[1, 0], [1, 2]], 'info': {'score': [[1.0, 1.0], [1.0, 5.0]]}}
  masks:
    text: "`return_mask=True` adds, under `masks`, a mask of the real positions for each entry. A key puts them there instead."
    check: |
      >>> plain(pad_sequence(samples, padding_value=1, return_mask=True))["masks"]
      {'ids': [[True, False], [True, True]], 'info': {'score': [[True, True], [True, False]]}}
      >>> shapes(pad_sequence(samples, return_mask=("info", "valid")).get(("info", "valid", "ids")))
      [2, 2]
  mask-shape:
    text: A mask has the batch size of the result, followed by the padded length if `pad_dim` is not a batch dimension.
    given: |
      samples = [dense({"image": ones(2, 4, n)}, [2]) for n in (1, 3)]
      steps = [dense({"image": ones(n, 2, 4)}, [n, 2]) for n in (1, 3)]
    check: |
      >>> shapes(tensordict.pad_sequence(samples, 2, return_mask=True))["masks"]
      {'image': [2, 2, 3]}
      >>> shapes(tensordict.pad_sequence(steps, return_mask=True))["masks"]
      {'image': [2, 3, 2]}
  left:
    text: With `padding_side='left'` the padding comes first, and the masks follow the data.
    check: |
      >>> result = plain(pad_sequence(samples, return_mask=True, padding_side="left"))
      >>> result["ids"], result["masks"]["ids"]
      ([[0, 1], [1, 2]], [[False, True], [True, True]])
  out:
    text: With `out`, the result goes into it.
    check: |
      >>> out = dense({"ids": zeros(2, 2, dtype=torch.long), "info": {"score": zeros(2, 2)}}, [2])
      >>> pad_sequence(samples, out=out) is out
      True
      >>> plain(out)["ids"]
      [[1, 0], [1, 2]]
  class:
    text: Tensorclasses give their own class.
    kinds: [tensorclass]
    given: |
      samples = [make({"ids": arange(n)}, [n]) for n in (1, 3)]
    check: |
      >>> type(tensordict.pad_sequence(samples)) is type(samples[0])
      True
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: tensordict.pad_sequence([td, td]))
      True
  aftermath:
    text: "`TensorDict` inputs give a result with their device, and with new leaves. The result has no lock. They are themselves unchanged."
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.pad_sequence([td, td]), "device", "locked", "shares")
      {'device': 'cpu', 'locked': False, 'shares': False}
raises:
  no-samples:
    type: RuntimeError
    when: There is no sample.
    call: pad_sequence([])
    control: pad_sequence(samples[:1])
  other-dims:
    type: RuntimeError
    when: Entries differ in a dimension other than `pad_dim`.
    given: |
      samples = [dense({"image": ones(2, n)}, []) for n in (2, 3)]
    call: tensordict.pad_sequence(samples, 0)
    control: tensordict.pad_sequence(samples, 1)
  tensorclass-mask:
    type: RuntimeError
    when: Masks are asked for and the samples are tensorclasses.
    kinds: [tensorclass]
    given: |
      samples = [make({"ids": arange(n)}, [n]) for n in (1, 3)]
    call: tensordict.pad_sequence(samples, return_mask=True)
    control: tensordict.pad_sequence(samples)
  unknown-key:
    type: KeyError
    when: "`padding_value` names no entry."
    call: 'pad_sequence(samples, padding_value={"idz": 1})'
    control: 'pad_sequence(samples, padding_value={"ids": 1})'
    mentions: idz
  side:
    type: ValueError
    when: "`padding_side` is neither `'left'` nor `'right'`."
    call: pad_sequence(samples, padding_side="both")
    control: pad_sequence(samples, padding_side="left")
  mask-key-taken:
    type: ValueError
    when: The samples already have an entry where the masks would go.
    call: pad_sequence(samples, return_mask="ids")
    control: pad_sequence(samples, return_mask="valid")
  mixed-dims:
    type: ValueError
    when: A negative `pad_dim` is a batch dimension of only some entries, and one of those would outgrow the first sample's batch size.
    given: |
      short, long = (dense({"reward": ones(n), "obs": ones(n, 3)}, [n]) for n in (1, 2))
    call: tensordict.pad_sequence([short, long], -1)
    control: tensordict.pad_sequence([long, long], -1)
  dim:
    type: IndexError
    when: An entry has no dimension `pad_dim`.
    call: pad_sequence(samples, 1)
    control: pad_sequence(samples, -1)
  some-members:
    type: RuntimeError
    when: A sample is a lazy stack in which only some members have a key.
    profile: hardened
    given: |
      team = tensordict.lazy_stack([dense({"energy": ones(2), "sonar": ones(2)}, [2]), dense({"energy": zeros(2)}, [2])])
    call: tensordict.pad_sequence([team, team])
    control: tensordict.pad_sequence([team.exclude("sonar")] * 2)
    mentions: [sonar]
samples:
  right: {call: "tensordict.pad_sequence(listed(td[:2], other))", effect: copy, values: computed}
  left-masked:
    call: 'tensordict.pad_sequence([td[:, :1], other], pad_dim=1, padding_value=2.0, return_mask=True, padding_side="left")'
    effect: copy
    values: computed
    needs: [free-keys]
  equal-lengths: {call: "tensordict.pad_sequence([td, other])", effect: copy, needs: [only-tensors]}
examples:
  with-a-mask:
    text: Pad two episodes to the longer one.
    draw: {batch: [short, long, padded]}
    code: |
      >>> from tensordict import TensorDict, pad_sequence
      >>> short = TensorDict(reward=[1.0], batch_size=[1])
      >>> long = TensorDict(reward=[2.0, 3.0, 4.0], batch_size=[3])
      >>> padded = pad_sequence([short, long], return_mask=True)
      >>> padded["reward"]
      tensor([[1., 0., 0.],
              [2., 3., 4.]])
      >>> padded["masks", "reward"]
      tensor([[ True, False, False],
              [ True,  True,  True]])
  prompts:
    text: Token ids of different lengths, padded on the left for generation.
    code: |
      >>> from tensordict import TensorDict, pad_sequence
      >>> prompts = [TensorDict(ids=[5, 8, 2]), TensorDict(ids=[9])]
      >>> padded = pad_sequence(prompts, padding_side="left", return_mask="attend")
      >>> padded["ids"].tolist(), padded["attend", "ids"].tolist()
      ([[5, 8, 2], [0, 0, 9]], [[True, True, True], [False, False, True]])
  value-by-key:
    text: Each key can have its own `padding_value`.
    code: |
      >>> from tensordict import TensorDict, pad_sequence
      >>> texts = [TensorDict(ids=[5, 8], labels=[8, 2]), TensorDict(ids=[9], labels=[2])]
      >>> padded = pad_sequence(texts, padding_value={"labels": -100})
      >>> padded["ids"].tolist(), padded["labels"].tolist()
      ([[5, 8], [9, 0]], [[8, 2], [2, -100]])
---
name: unpad_sequence
type: function
summary: Cut the padding off each row of a batch, and return the rows as a lazy stack.
description: It reads the lengths on the host, so it waits for the device and does not suit compiled code.
signature: (padded, mask=None, *, pad_dim=0)
imports: [tensordict.functional.unpad_sequence]
params:
  padded: {type: TensorDictBase, text: A batch whose first dimension counts the samples.}
  mask:
    type: TensorDictBase | Tensor | None
    text: The real positions, for each entry or for all. By default, the `masks` entry of `padded`.
  pad_dim: {type: int, text: "The padded dimension, counted in each leaf of a sample."}
returns: {type: LazyStackedTensorDict, text: The samples.}
see: [pad_sequence]
given: |
  from tensordict import pad_sequence, unpad_sequence
  samples = [dense({"ids": arange(1, n + 1), "info": {"score": ones(4 - n)}}, []) for n in (1, 3)]
  padded = pad_sequence(samples, return_mask=True)
clauses:
  inverts:
    text: It undoes [[pad_sequence]] with masks, on either side, and drops the `masks` entry.
    check: |
      >>> for side in ("left", "right"):
      ...     result = unpad_sequence(pad_sequence(samples, return_mask=True, padding_side=side))
      ...     assert_same(result[0], samples[0])
      ...     assert_same(result[1], samples[1])
      >>> type(result).__name__
      'LazyStackedTensorDict'
  views:
    text: The entries are views of `padded`.
    check: |
      >>> shares(unpad_sequence(padded)[0]["ids"], padded["ids"])
      True
  batch-dim:
    text: If `pad_dim` is a batch dimension, each sample gets its own batch size back, and non-tensor entries lose their padding.
    check: |
      >>> steps = [dense({"obs": count(n, 2), "task": "sort"}, [n]) for n in (2, 3)]
      >>> first = unpad_sequence(pad_sequence(steps, return_mask=True)).tensordicts[0]
      >>> batch(first), first.get("task").tolist()
      ([2], ['sort', 'sort'])
  tensor-mask:
    text: A boolean tensor serves as the mask of every entry.
    check: |
      >>> mask = tensor([[False, True, True], [True, False, False]])
      >>> result = unpad_sequence(padded.exclude("masks"), mask)
      >>> plain(result[1])
      {'ids': [1], 'info': {'score': [1.0]}}
  tensordict-mask:
    text: A tensordict gives a mask for each entry.
    check: |
      >>> assert_same(unpad_sequence(padded.exclude("masks"), padded["masks"])[0], samples[0])
  pad-dim:
    text: "`pad_dim` is the one that [[pad_sequence]] was given."
    check: |
      >>> waves = [dense({"wave": count(2, n)}, []) for n in (1, 3)]
      >>> assert_same(unpad_sequence(pad_sequence(waves, 1, return_mask=True), pad_dim=1)[0], waves[0])
  some-members:
    text: A sample that is a lazy stack keeps the keys that only some of its members have.
    given: |
      team = tensordict.lazy_stack([dense({"energy": ones(2), "sonar": ones(2)}, [2]), dense({"energy": zeros(2)}, [2])])
    check: |
      >>> "sonar" in tensordict.unpad_sequence(team.unsqueeze(0), tensor([[True, True]]))[0][0]
      True
raises:
  no-batch:
    type: ValueError
    when: "`padded` has no batch dimension."
    call: unpad_sequence(padded[0])
    control: unpad_sequence(padded[:1])
  no-mask:
    type: ValueError
    when: There is neither a `mask` nor a `masks` entry.
    call: unpad_sequence(padded.exclude("masks"))
    control: unpad_sequence(padded)
  mask-shape:
    type: ValueError
    when: A tensor mask does not have one row for each sample.
    call: unpad_sequence(padded.select("ids"), ones(3, 3).bool())
    control: unpad_sequence(padded.select("ids"), ones(2, 3).bool())
  gap:
    type: ValueError
    when: The real positions of a row have a gap.
    call: unpad_sequence(padded.select("ids"), tensor([[1, 0, 1], [1, 1, 1]]).bool())
    control: unpad_sequence(padded.select("ids"), tensor([[0, 1, 1], [1, 1, 1]]).bool())
  missing-mask:
    type: KeyError
    when: An entry has no mask.
    call: unpad_sequence(padded.exclude(("masks", "ids")))
    control: unpad_sequence(padded.exclude(("masks", "ids"), "ids"))
    mentions: ids
samples:
  rows:
    call: "list(tensordict.unpad_sequence(td, tensor([[True, True], [True, False], [True, True]])))"
    effect: reads
    needs: [eager]
examples:
  replies:
    text: Generated tokens without their padding.
    code: |
      >>> from tensordict import TensorDict, unpad_sequence
      >>> replies = TensorDict(ids=[[4, 7, 0], [6, 0, 0]], batch_size=[2])
      >>> [row["ids"].tolist() for row in unpad_sequence(replies, replies["ids"] != 0)]
      [[4, 7], [6]]
