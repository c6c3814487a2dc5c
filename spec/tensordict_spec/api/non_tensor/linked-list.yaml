fixture: linked-list
text: A tensordict with a label for each row, and the list that reading them gives.
code: |
  from tensordict.utils import LinkedList

  td = dense({"pet": tensordict.NonTensorStack("cat", "dog", "eel")}, [3])
  pets = td["pet"]
---
name: utils.LinkedList
type: class
summary: A list of non-tensor values that writes each assigned item back to its entry.
signature: (*args, td=None, **kwargs)
params:
  args: {type: Iterable, text: "The items, as for `list`."}
  td: {type: NonTensorStack | None, text: The entry that receives the assigned items.}
  kwargs: {type: Any, text: "Passed on to `list`, which takes none."}
see: [NonTensorStack]
uses: [linked-list]
clauses:
  a-list:
    text: Reading a [[NonTensorStack]] with brackets gives one. It is a `list`, and equals a list of the same items.
    check: |
      >>> pets, isinstance(pets, list), pets == ["cat", "dog", "eel"]
      (LinkedList(['cat', 'dog', 'eel']), True, True)
  writes-back:
    text: Assigning an item or a slice changes both the list and the tensordict.
    check: |
      >>> pets[-1] = "fox"
      >>> pets[:2] = ["ant", "bee"]
      >>> pets, plain(td)
      (LinkedList(['ant', 'bee', 'fox']), {'pet': ['ant', 'bee', 'fox']})
  nested:
    text: With more batch dimensions, the inner lists are linked too.
    check: |
      >>> board = dense({"cell": tensordict.NonTensorStack.from_list([["-", "-"], ["-", "-"]])}, [2, 2])
      >>> board["cell"][1][0] = "x"
      >>> plain(board)
      {'cell': [['-', '-'], ['x', '-']]}
  td:
    text: A list built with `td` writes to that entry. One built without is linked to nothing.
    check: |
      >>> LinkedList(pets)[0] = "lost"
      >>> LinkedList(pets, td=td.get("pet"))[1] = "kept"
      >>> plain(td)
      {'pet': ['cat', 'kept', 'eel']}
  delete:
    text: '`del` changes only the list, and unlinks it.'
    check: |
      >>> del pets[0]
      >>> pets[0] = "fox"
      >>> pets, plain(td)
      (LinkedList(['fox', 'eel']), {'pet': ['cat', 'dog', 'eel']})
  reorder:
    text: So do `sort` and `reverse`, after which an item's place no longer tells its row.
    profile: hardened
    check: |
      >>> pets.reverse()
      >>> pets[0] = "fox"
      >>> pets, plain(td)
      (LinkedList(['fox', 'dog', 'cat']), {'pet': ['cat', 'dog', 'eel']})
raises:
  refused:
    type: Exception
    when: The entry refuses the write. The list stays as it was.
    call: pets[:2] = ["ant", "bee", "cow"]
    control: pets[:2] = ["ant", "bee"]
    after: |
      >>> pets
      LinkedList(['cat', 'dog', 'eel'])
  keyword:
    type: TypeError
    when: Another keyword is given.
    call: LinkedList(pets, size=3)
    control: LinkedList(pets)
examples:
  correct:
    text: Correct one label in place.
    code: |
      >>> from tensordict import TensorDict
      >>> images = TensorDict(label=["cat", "dgo"], batch_size=[2])
      >>> images["label"][1] = "dog"
      >>> images[1]["label"]
      'dog'
---
family: linked-list-resizing
defaults: {object: "no", index: "no", value: "no", result: "None", returns: Nothing., shown: ""}
members:
  - op: append
    summary: Add an item at the end, and unlink the list.
    signature: (object)
    object: The new item.
    args: '"fox"'
    after: "['cat', 'dog', 'eel', 'fox']"
  - op: extend
    summary: Add several items at the end, and unlink the list.
    signature: (object)
    object: The new items.
    args: '["fox", "gnu"]'
    after: "['cat', 'dog', 'eel', 'fox', 'gnu']"
  - op: insert
    summary: Add an item before a position, and unlink the list.
    signature: (index, object)
    index: The position.
    object: The new item.
    args: 1, "fox"
    after: "['cat', 'fox', 'dog', 'eel']"
  - op: pop
    summary: Remove and return an item, and unlink the list.
    signature: (index=-1)
    index: Its position.
    args: "1"
    after: "['cat', 'eel']"
    result: Any
    returns: The item.
    shown: "'dog'"
  - op: remove
    summary: Remove the first item equal to a value, and unlink the list.
    signature: (value)
    value: The item to look for.
    args: '"dog"'
    after: "['cat', 'eel']"
  - op: clear
    summary: Remove all items, and unlink the list.
    signature: ()
    args: ""
    after: "[]"
entries:
  - name: utils.LinkedList.$op
    summary: $summary
    signature: $signature
    params:
      index: {if: $index, type: int, text: $index}
      object: {if: $object, type: Any, text: $object}
      value: {if: $value, type: Any, text: $value}
    returns: {type: $result, text: $returns}
    uses: [linked-list]
    clauses:
      list-only:
        text: The list changes as any list does. The tensordict does not.
        check: |
          >>> pets.$op($args)
          $shown
          >>> list(pets), plain(td)
          ($after, {'pet': ['cat', 'dog', 'eel']})
      unlinks:
        text: Later assignments no longer reach the tensordict.
        check: |
          >>> _ = pets.$op($args)
          >>> pets[:1] = ["ant"]
          >>> pets[0], plain(td)
          ('ant', {'pet': ['cat', 'dog', 'eel']})
    examples:
      own-copy:
        text: The batch keeps its three rows.
        code: |
          >>> from tensordict import TensorDict
          >>> td = TensorDict(pet=["cat", "dog", "eel"], batch_size=[3])
          >>> pets = td["pet"]
          >>> pets.$op($args)
          $shown
          >>> pets, len(td["pet"])
          (LinkedList($after), 3)
---
name: utils.LinkedList.tolist
summary: Return the items in plain lists that are linked to nothing.
signature: ()
returns: {type: list, text: A new list.}
uses: [linked-list]
clauses:
  unlinked:
    text: Changing the result changes neither this list nor the tensordict.
    check: |
      >>> pets.tolist()[0] = "fox"
      >>> pets[0], td[0]["pet"]
      ('cat', 'cat')
  nested:
    text: Inner linked lists become plain too. The objects are not copied.
    check: |
      >>> config = {"rate": 0.1}
      >>> rows = dense({"config": tensordict.NonTensorStack.from_list([[config]])}, [1, 1])["config"].tolist()
      >>> type(rows), type(rows[0]), rows[0][0] is config
      (<class 'list'>, <class 'list'>, True)
examples:
  plain:
    text: Labels for a library that wants a plain list.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(label=["cat", "dog"], batch_size=[2])["label"].tolist()
      ['cat', 'dog']
