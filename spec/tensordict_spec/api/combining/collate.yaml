name: collate
type: function
summary: Turn a list of samples into a batch, as the `collate_fn` of a data loader.
signature: (batch, *, pad_keys=None, nested_keys=None, mask_key=None)
imports: [tensordict.functional.collate]
params:
  batch: {type: list, text: "The samples: tensordicts, or tuples and dicts that hold them."}
  pad_keys: {type: "Mapping[NestedKey, float] | None", text: "Entries to pad along their first dimension, each with its padding value."}
  nested_keys: {type: "Sequence[NestedKey] | None", text: Entries to join as jagged nested tensors.}
  mask_key: {type: NestedKey | None, text: Where the masks of the padded entries go.}
returns: {type: Any, text: "The batch, with the structure of one sample."}
see: [pad_sequence, stack]
given: |
  from tensordict import collate
  ragged = [dense({"ids": arange(1, n + 1), "score": float(n)}, []) for n in (1, 2)]
clauses:
  dense:
    text: Samples with the same keys and shapes are stacked densely. A tensorclass keeps its class.
    kinds: [dense, tensorclass]
    check: |
      >>> samples = [make({"obs": full((2,), i)}, []) for i in range(3)]
      >>> result = collate(samples)
      >>> type(result) is type(samples[0]), plain(result)
      (True, {'obs': [[0, 0], [1, 1], [2, 2]]})
  lazy:
    text: Other samples give a lazy stack.
    check: |
      >>> result = collate(ragged)
      >>> type(result).__name__, plain(result[1])
      ('LazyStackedTensorDict', {'ids': [1, 2], 'score': 2.0})
  structure:
    text: Tuples, named tuples and mappings are collated item by item, and anything else as torch's `default_collate` does.
    check: |
      >>> from collections import namedtuple
      >>> Pair = namedtuple("Pair", "data extra")
      >>> result = collate([Pair(td.select("score"), {"label": (7, ones(1))}) for td in ragged])
      >>> plain(result.data), result.extra
      ({'score': [1.0, 2.0]}, {'label': (tensor([7, 7]), tensor([[1.], [1.]]))})
  passes-through:
    text: What is not a non-empty list is returned as it is.
    check: |
      >>> collate(ragged[0]) is ragged[0], collate([])
      (True, [])
  pads:
    text: The entries of `pad_keys` are padded with their value, and `mask_key` gets a mask for each.
    check: |
      >>> plain(collate(ragged, pad_keys={"ids": -1}))
      {'ids': [[1, -1], [1, 2]], 'score': [1.0, 2.0]}
      >>> plain(collate(ragged, pad_keys={"ids": -1}, mask_key="real"))["real"]
      {'ids': [[True, False], [True, True]]}
  jagged:
    text: The entries of `nested_keys` become jagged nested tensors.
    check: |
      >>> ids = collate(ragged, nested_keys=["ids"])["ids"]
      >>> ids.layout, ids.unbind()
      (torch.jagged, (tensor([1]), tensor([1, 2])))
  default-collate:
    text: A data loader with no `collate_fn` stacks tensordict samples in the same way.
    check: |
      >>> samples = [(td.select("score"), 0) for td in ragged]
      >>> data, labels = next(iter(torch.utils.data.DataLoader(samples, batch_size=2)))
      >>> batch(data), plain(data)
      ([2], {'score': [1.0, 2.0]})
  loader-workers:
    text: A data loader over a tensordict, with worker processes, yields its rows in batches.
    needs: [cpu]
    given: |
      td = make({"obs": count(5, 1), "next": {"reward": arange(5)}}, [5])
    kinds: [dense, lazy]
    check: |
      >>> loader = torch.utils.data.DataLoader(td, batch_size=2, num_workers=2, collate_fn=tensordict.collate)
      >>> [part.get(("next", "reward")).tolist() for part in loader]
      [[0, 1], [2, 3], [4]]
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: tensordict.collate([td, td]))
      True
  input-kept:
    text: The result has new leaves, and the input is unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.collate([td, td]))["shares"]
      False
  aftermath:
    text: "`TensorDict` inputs give a result with their names and device, and with new leaves. The result has no lock. They are themselves unchanged."
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.collate([td, td]))
      {'names': [None, 'env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
raises:
  missing:
    type: KeyError
    when: A sample lacks an entry of `pad_keys` or `nested_keys`.
    call: collate(ragged, nested_keys=["ids", "words"])
    control: collate(ragged, nested_keys=["ids"])
    mentions: words
  mask-alone:
    type: ValueError
    when: "`mask_key` is given without `pad_keys`."
    call: collate(ragged, mask_key="real")
    control: 'collate(ragged, pad_keys={"ids": 0}, mask_key="real")'
  mask-key-taken:
    type: ValueError
    when: "`mask_key` is an entry of a sample."
    call: 'collate(ragged, pad_keys={"ids": 0}, mask_key="score")'
    control: 'collate(ragged, pad_keys={"ids": 0}, mask_key="real")'
  both:
    type: ValueError
    when: A key is in both `pad_keys` and `nested_keys`.
    call: 'collate(ragged, pad_keys={"ids": 0}, nested_keys=["ids"])'
    control: 'collate(ragged, pad_keys={"ids": 0}, nested_keys=[])'
  batched-samples:
    type: ValueError
    when: "`pad_keys` is given and the samples have batch dimensions."
    call: 'collate([td.unsqueeze(0) for td in ragged], pad_keys={"ids": 0})'
    control: 'collate(ragged, pad_keys={"ids": 0})'
  rest-ragged:
    type: ValueError
    when: "`nested_keys` is given and the other entries do not stack densely."
    call: collate([td.set("tags", td["ids"]) for td in ragged], nested_keys=["ids"])
    control: collate([td.set("tags", td["ids"]) for td in ragged], nested_keys=["ids", "tags"])
samples:
  rows: {call: "tensordict.collate([td[0], other[1]])", effect: view, needs: [eager]}
examples:
  sentences:
    text: A loader for sentences of different lengths.
    code: |
      >>> import functools, torch, tensordict
      >>> sentences = [tensordict.TensorDict(ids=ids) for ids in ([3, 1, 4], [1, 5])]
      >>> join = functools.partial(tensordict.collate, pad_keys={"ids": 0})
      >>> [part["ids"].tolist() for part in torch.utils.data.DataLoader(sentences, 2, collate_fn=join)]
      [[[3, 1, 4], [1, 5, 0]]]
