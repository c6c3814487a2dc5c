fixture: numbered
text: A tensordict whose `text` spells out its `id`, and a check that it still does.
needs: [cpu]
code: |
  def numbered():
      ids = arange(12).view(2, 3, 2)
      return dense({"id": ids, "text": NonTensorStack.from_list(ids.numpy().astype(str).tolist())}, ids.shape)

  def assert_aligned(td):
      assert td.get("text").tolist() == td["id"].numpy().astype(str).tolist()
---
name: non-tensor-data
type: chapter
title: Non-tensor data
summary: Strings and other objects stay with their rows through every operation.
description: A [[NonTensorData]] holds one object for all rows, a [[NonTensorStack]] one for each, and a [[MetaData]] one for the batch as a whole.
uses: [non-tensor-names]
given: |
  pets = NonTensorStack("cat", "dog", "eel")
  td = dense({"id": arange(3), "pet": pets, "shop": "north"}, [3])
clauses:
  wraps:
    text: An object that cannot become a tensor is stored as a [[NonTensorData]] with the batch size of the tensordict. Brackets give the object, and `get` the entry.
    check: |
      >>> td["owner"] = None
      >>> td["shop"], td["owner"], type(td.get("shop")).__name__, batch(td.get("shop"))
      ('north', None, 'NonTensorData', [3])
  lists:
    text: A list of such objects is stored as a [[NonTensorStack]], with one level for each batch dimension. Brackets give a [[utils.LinkedList]].
    check: |
      >>> board = TensorDict(cell=[["x", "o"], ["-", "x"]], batch_size=[2, 2])
      >>> type(board.get("cell")).__name__, board[:, 1]["cell"]
      ('NonTensorStack', LinkedList(['o', 'x']))
  refits:
    text: A single value takes the batch size of the tensordict that it is stored in.
    check: |
      >>> td["seed"] = NonTensorData(7)
      >>> batch(td.get("seed")), td[2]["seed"]
      ([3], 7)
  index:
    text: Indexing selects the objects of the selected rows, and keeps a single value single.
    check: |
      >>> plain(td[1]), plain(td[td["id"] != 1])
      ({'id': 1, 'pet': 'dog', 'shop': 'north'}, {'id': [0, 2], 'pet': ['cat', 'eel'], 'shop': 'north'})
  sizes-0-and-1:
    text: Selections of no rows and of one row work as any other.
    check: |
      >>> plain(td[:0])["pet"], plain(td[2:])["pet"], plain(td[2:].squeeze(0))["pet"]
      ([], ['eel'], 'eel')
  assign:
    text: Assigning at an index writes the objects of those rows.
    check: |
      >>> td[[2, 0]] = dense({"pet": NonTensorStack("fox", "gnu")}, [2])
      >>> td["pet"]
      LinkedList(['gnu', 'dog', 'fox'])
  promotes:
    text: A single value becomes a stack once some rows are given another value, and not before.
    check: |
      >>> td[0] = dense({"shop": "north"}, [])
      >>> td["shop"]
      'north'
      >>> td[1:] = dense({"shop": "south"}, [2])
      >>> td["shop"]
      LinkedList(['north', 'south', 'south'])
  promotes-from-end:
    text: A negative position reaches the same row of a single value as it does of a tensor.
    check: |
      >>> grid = dense({"shop": "north"}, [2, 2])
      >>> grid[-1, 0] = dense({"shop": "south"}, [])
      >>> grid.get("shop").tolist()
      [['north', 'north'], ['south', 'north']]
  one-row:
    text: Per-row objects stay per-row when a single row is expanded.
    check: |
      >>> list(td[:1].expand(2)["pet"])
      ['cat', 'cat']
  resized-row:
    text: Giving a row another batch size leaves the tensordict that it came from whole.
    profile: hardened
    check: |
      >>> td["paws"] = zeros(3, 4)
      >>> row = td.exclude("id")[0]
      >>> row.batch_size = [4]
      >>> batch(td.get("pet")), td.get("pet").tolist()
      ([3], ['cat', 'dog', 'eel'])
  in-place:
    text: Writes in place reach the objects of a locked tensordict too.
    check: |
      >>> _ = td.lock_().update_(dense({"shop": "south"}, [3]))
      >>> td[0] = dense({"pet": "fox"}, [])
      >>> td["shop"], td["pet"]
      ('south', LinkedList(['fox', 'dog', 'eel']))
  view:
    text: A slice shares its rows with the source, as its tensors do.
    check: |
      >>> td[1:][0] = dense({"id": tensor(7), "pet": "fox"}, [])
      >>> plain(td[1])
      {'id': 7, 'pet': 'fox', 'shop': 'north'}
  reshaped-view:
    text: So does a view of another shape.
    profile: hardened
    check: |
      >>> td.unsqueeze(-1)[1, 0] = dense({"id": tensor(7), "pet": "fox"}, [])
      >>> plain(td[1])
      {'id': 7, 'pet': 'fox', 'shop': 'north'}
  one-row-reshaped:
    text: Per-row objects with one row are still read as a list after a dimension has come and gone.
    check: |
      >>> td[:1].unsqueeze(-1)[..., -1]["pet"]
      LinkedList(['cat'])
  empty-write:
    text: A write that selects no row leaves a single value single.
    check: |
      >>> td[1:1] = dense({"shop": "south"}, [0])
      >>> td["shop"]
      'north'
  empty-batch-write:
    text: A write to the whole batch replaces a single value, even if the batch has no rows.
    check: |
      >>> dense({"shop": "north"}, [0]).update_(dense({"shop": "south"}, [0]))["shop"]
      'south'
  copy:
    text: A selection by a list, a tensor or a mask has rows of its own, as its tensors do.
    check: |
      >>> td[[1, 2]][0] = dense({"id": tensor(7), "pet": "fox"}, [])
      >>> plain(td[1])
      {'id': 1, 'pet': 'dog', 'shop': 'north'}
  clone:
    text: A clone has rows of its own.
    check: |
      >>> td.clone()[0] = dense({"pet": "fox"}, [])
      >>> td[0]["pet"]
      'cat'
  stack:
    text: Stacking gives each new row the objects of its input.
    check: |
      >>> plain(torch.stack([td[2], td[0]]))
      {'id': [2, 0], 'pet': ['eel', 'cat'], 'shop': ['north', 'north']}
  stack-own-rows:
    text: Those rows are its own, as its tensors are. Writing one changes neither another row nor an input.
    profile: hardened
    check: |
      >>> rows = torch.stack([td[0], td[0], td[2]])
      >>> rows[0] = dense({"pet": "fox"}, [])
      >>> rows["pet"], rows["shop"], td[0]["pet"]
      (LinkedList(['fox', 'cat', 'eel']), LinkedList(['north', 'north', 'north']), 'cat')
  cat:
    text: Concatenating joins the rows. A single value stays single if it is the same in all inputs.
    check: |
      >>> other = dense({"id": tensor([9]), "pet": "fox", "shop": "north"}, [1])
      >>> plain(torch.cat([td, other]))
      {'id': [0, 1, 2, 9], 'pet': ['cat', 'dog', 'eel', 'fox'], 'shop': 'north'}
  new-dimension:
    text: '`unsqueeze` and `expand` turn a [[NonTensorData]] into a stack, as stacking does.'
    check: |
      >>> td[0].unsqueeze(0)["pet"], td[0].expand(2)["pet"]
      (LinkedList(['cat']), LinkedList(['cat', 'cat']))
  tensor-operations:
    text: Arithmetic, casts and `apply` pass the objects on untouched.
    check: |
      >>> [plain(result[2]) for result in (td + 1, td.float(), td.apply(torch.neg))]
      [{'id': 3, 'pet': 'eel', 'shop': 'north'}, {'id': 2.0, 'pet': 'eel', 'shop': 'north'}, {'id': -2, 'pet': 'eel', 'shop': 'north'}]
  to-dict:
    text: '`to_dict` gives the object for a single value, and a plain list for a stack.'
    check: |
      >>> td.to_dict()["shop"], td.to_dict()["pet"]
      ('north', ['cat', 'dog', 'eel'])
  pickle:
    text: Pickling keeps all three forms.
    check: |
      >>> import pickle
      >>> td["source"] = MetaData("census", batch_size=[3])
      >>> loaded = pickle.loads(pickle.dumps(td))
      >>> [type(loaded.get(key)).__name__ for key in ("pet", "shop", "source")], plain(loaded) == plain(td)
      (['NonTensorStack', 'NonTensorData', 'MetaData'], True)
  any-kind:
    text: Rows keep their objects in every kind of container that can hold them.
    needs: [holds-stacks]
    given: |
      td = make({"id": arange(3), "pet": NonTensorStack("cat", "dog", "eel")}, [3])
    check: |
      >>> td[0] = td[2].clone()
      >>> picked = td[[1, 0]]
      >>> picked.get("id").tolist(), list(picked.get_non_tensor("pet"))
      ([1, 2], ['dog', 'eel'])
  lazy-promotes:
    text: In a lazy stack, a member's single value becomes a stack when a part of it is written.
    given: |
      members = [dense({"task": task}, [2]) for task in ("reach", "push")]
      stack = tensordict.lazy_stack(members)
    check: |
      >>> _ = stack.set_at_("task", "rest", (0, 1))
      >>> members[0]["task"], members[1]["task"]
      (LinkedList(['reach', 'rest']), 'push')
  lazy-linked:
    text: So it does when the write goes through the list that brackets give.
    profile: hardened
    given: |
      members = [dense({"task": task}, [2]) for task in ("reach", "push")]
    check: |
      >>> tensordict.lazy_stack(members)["task"][1][0] = "rest"
      >>> members[1]["task"]
      LinkedList(['rest', 'push'])
  shared:
    text: After `share_memory_`, a string, number, list or dict that one process writes in place is what the others read.
    needs: [cpu]
    given: |
      import multiprocessing

      td = dense({"pet": NonTensorStack("cat", "dog"), "shop": NonTensorData({"floor": 1})}, [2]).share_memory_()

      def write():
          td.update_(dense({"shop": NonTensorData({"floor": 2}, batch_size=[2])}, [2]))
          td[1] = dense({"pet": "fox"}, [])

      writer = multiprocessing.get_context("fork").Process(target=write)
    check: |
      >>> writer.start(); writer.join()
      >>> plain(td)
      {'pet': ['cat', 'fox'], 'shop': {'floor': 2}}
  shared-copies:
    text: A pickle or a deep copy of shared data has the current values, and is no longer shared.
    profile: hardened
    needs: [cpu]
    check: |
      >>> import copy, pickle
      >>> _ = td.share_memory_().update_(dense({"shop": "south"}, [3]))
      >>> copies = pickle.loads(pickle.dumps(td)), copy.deepcopy(td)
      >>> _ = td.update_(dense({"shop": "west"}, [3]))
      >>> [other["shop"] for other in copies]
      ['south', 'south']
  swap:
    text: An assigned value is read before any row is written, even if it is a part of the same tensordict.
    profile: hardened
    check: |
      >>> labels = td.select("pet")
      >>> labels[1:] = labels[:2]
      >>> labels["pet"]
      LinkedList(['cat', 'cat', 'dog'])
  single-through-view:
    text: A single value follows a row that is written through any view, and the other views show it too.
    profile: hardened
    check: |
      >>> front = td[:2]
      >>> td[1:][0] = dense({"id": tensor(7), "shop": "south"}, [])
      >>> _ = td.unbind(0)[2].update_(dense({"id": tensor(8), "shop": "east"}, []))
      >>> td["id"], td.get("shop").tolist(), front.get("shop").tolist()
      (tensor([0, 7, 8]), ['north', 'south', 'east'], ['north', 'south'])
  single-through-copy:
    text: A row that is written to a copy changes nothing in the source.
    check: |
      >>> td[[0, 1]][0] = dense({"id": tensor(7), "shop": "south"}, [])
      >>> td["id"], td["shop"]
      (tensor([0, 1, 2]), 'north')
  unknown-keyword:
    text: The methods of an entry refuse a keyword that those of a tensordict do not take.
    profile: hardened
    check: |
      >>> pets.tolist(as_linked=True)
      Traceback (most recent call last):
      TypeError: ...
      >>> td.get("shop").clone(deep=False)
      Traceback (most recent call last):
      TypeError: ...
  shallow-copy:
    text: What shares all tensors with its source shares the objects too, so a row that is written to one shows whole in the other. That goes for `copy`, `detach`, `data` and `rename`.
    profile: hardened
    check: |
      >>> td.copy()[0] = dense({"id": tensor(7), "pet": "fox", "shop": "south"}, [])
      >>> td.detach()[1] = dense({"id": tensor(8), "pet": "gnu", "shop": "east"}, [])
      >>> td.rename("row").data[2] = dense({"id": tensor(9), "pet": "hen", "shop": "west"}, [])
      >>> plain(td)
      {'id': [7, 8, 9], 'pet': ['fox', 'gnu', 'hen'], 'shop': ['south', 'east', 'west']}
  idle-cast:
    text: A cast or a `contiguous()` that gives back the same tensors shares the objects beside them, and one that makes new tensors does not.
    profile: hardened
    needs: [cpu]
    given: |
      td = dense({"id": zeros(3), "pet": ["cat", "dog", "eel"], "shop": "north"}, [3])
      row = dense({"id": tensor(7.), "pet": "fox", "shop": "south"}, [])
    check: |
      >>> td.double()[0] = row
      >>> td.contiguous()[1] = row
      >>> td.to("cpu").float()[2] = row
      >>> plain(td)
      {'id': [0.0, 7.0, 7.0], 'pet': ['cat', 'fox', 'fox'], 'shop': ['north', 'south', 'south']}
  shallow-copy-rebinds:
    text: Storing another value under a key of a shallow copy changes only that copy.
    check: |
      >>> other = td.copy()
      >>> other["shop"], other["pet"] = "south", ["fox", "gnu", "hen"]
      >>> td["shop"], td["pet"]
      ('north', LinkedList(['cat', 'dog', 'eel']))
  lengthened-view:
    text: A view whose `batch_size` was lengthened still brings a single value to the rows of its source.
    profile: hardened
    given: |
      td = dense({"id": zeros(3, 2), "shop": "north"}, [3])
      view = td[1:]
      view.batch_size = [2, 2]
    check: |
      >>> view[0] = dense({"id": ones(2), "shop": "south"}, [2])
      >>> td["id"][:, 0], td.get("shop").tolist(), view.get("shop").tolist()
      (tensor([0., 1., 0.]), ['north', 'south', 'north'], [['south', 'south'], ['north', 'north']])
  lengthened:
    text: A tensordict that shares its rows with no other can, once lengthened, have a value for each new position.
    given: |
      td = dense({"id": zeros(2, 2), "shop": "north"}, [2])
      td.batch_size = [2, 2]
    check: |
      >>> td[0, 1] = dense({"shop": "south"}, [])
      >>> td.get("shop").tolist()
      [['north', 'south'], ['north', 'north']]
raises:
  list-length:
    type: RuntimeError
    when: A stored list does not have one item for each row.
    call: td["toy"] = ["ball", "bone"]
    control: td["toy"] = ["ball", "bone", "reed"]
    after: |
      >>> "toy" in td
      False
  shared-single:
    type: RuntimeError
    when: Some rows of a value that was shared as a single one are given another value.
    needs: [cpu]
    call: 'td.share_memory_()[0] = dense({"shop": "south"}, [])'
    control: 'td.share_memory_()[0] = dense({"pet": "fox"}, [])'
  within-a-row:
    type: RuntimeError
    when: A view whose `batch_size` was lengthened would give one row of its source several values. Nothing changes.
    profile: hardened
    given: |
      td = dense({"id": zeros(3, 2), "shop": "north"}, [3])
      view = td[1:]
      view.batch_size = [2, 2]
    call: 'view[0, 1] = dense({"id": tensor(1.0), "shop": "south"}, [])'
    control: 'view[0] = dense({"id": ones(2), "shop": "south"}, [2])'
    after: |
      >>> td["id"].sum(), td["shop"]
      (tensor(0.), 'north')
laws:
  aligned:
    text: After any chain of indexing and shape operations, each position has the object that belongs to its tensors.
    uses: [numbered]
    code: |
      steps = st.sampled_from([
          lambda td: td[-1:],
          lambda td: td[..., [0, -1]],
          lambda td: td[td["id"] >= td["id"].float().mean()],
          lambda td: td.transpose(0, -1),
          lambda td: td.unsqueeze(1),
          lambda td: td.reshape(-1),
          lambda td: td.flip(0),
          lambda td: td.roll(1, -1),
          lambda td: td.repeat_interleave(2, dim=0),
          lambda td: td.expand(2, *td.shape),
          lambda td: torch.cat([td, td[:1]]),
          lambda td: torch.stack([td, td.flip(0)], -1),
      ])

      @law(chain=st.lists(steps, min_size=1, max_size=3))
      def stays_aligned(chain):
          td = numbered()
          for step in chain:
              td = step(td)
          assert_aligned(td)
  assigned:
    text: So it has after assigning at any index.
    uses: [numbered]
    code: |
      items = st.sampled_from([0, -1, slice(None), slice(1, None), [1, 0]])

      @law(index=st.lists(items, min_size=1, max_size=3).map(tuple))
      def stays_aligned(index):
          td = numbered()
          td[index] = numbered().flip(0)[index]
          assert_aligned(td)
examples:
  sort:
    text: Sorting by a tensor carries the text along.
    code: |
      >>> from tensordict import TensorDict
      >>> answers = TensorDict(score=[0.1, 0.9, 0.4], text=["no", "yes", "maybe"], batch_size=[3])
      >>> answers[answers["score"].argsort(descending=True)]["text"]
      LinkedList(['yes', 'maybe', 'no'])
