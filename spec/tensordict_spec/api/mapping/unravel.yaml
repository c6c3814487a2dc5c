name: unravel_key
summary: Return the one spelling of a key, a string or a flat tuple.
usage: >-
  A tensordict reads `"obs"` and `("obs",)` as one key, and likewise `("next", ("arm", "angle"))` and `("next",
  "arm", "angle")`. Python does not. Call this before you compare keys, or put them in a set or a dict. You need
  not call it to read or write an entry.
signature: (key)
imports: [tensordict.utils.unravel_key]
params:
  key: {type: NestedKey, text: A key in any spelling.}
returns: {type: "str | tuple[str, ...]", text: "A string, or a tuple of two or more."}
see: [keys, unravel_key_list, unravel_key_to_tuple]
clauses:
  flattens:
    text: Inner tuples are flattened.
    check: |
      >>> tensordict.unravel_key((("next", "arm"), ("angle",)))
      ('next', 'arm', 'angle')
  single:
    text: A key of one part gives a string.
    check: |
      >>> tensordict.unravel_key("obs"), tensordict.unravel_key((("obs",),))
      ('obs', 'obs')
  invalid-tuple:
    text: A tuple that is not a key gives the empty tuple.
    check: |
      >>> [tensordict.unravel_key(key) for key in (("obs", 0), ("obs", ()), ())]
      [(), (), ()]
raises:
  not-a-key:
    type: RuntimeError
    when: "`key` is neither a string nor a tuple."
    call: tensordict.unravel_key(["next", "obs"])
    control: tensordict.unravel_key(("next", "obs"))
examples:
  prefix:
    text: Put a prefix before keys of any length.
    code: |
      >>> from tensordict import unravel_key
      >>> [unravel_key(("next", key)) for key in ("obs", ("arm", "angle"))]
      [('next', 'obs'), ('next', 'arm', 'angle')]
  same-key:
    text: Two spellings of one key are equal only after unravelling.
    code: |
      >>> from tensordict import unravel_key
      >>> ("obs",) == "obs", unravel_key(("obs",)) == "obs"
      (False, True)
---
name: unravel_key_list
summary: Return the one spelling of each key in a list.
signature: (keys)
imports: [tensordict.utils.unravel_key_list]
params:
  keys: {type: "list[NestedKey] | tuple[NestedKey, ...]", text: The keys.}
returns: {type: "list[str | tuple[str, ...]]", text: A new list.}
see: [unravel_key]
clauses:
  each:
    text: Each key is spelled as [[unravel_key]] spells it. Order and repeats are kept.
    check: |
      >>> tensordict.unravel_key_list([("obs",), ("next", ("done",)), "obs"])
      ['obs', ('next', 'done'), 'obs']
  tuple:
    text: A tuple is read as several keys, not as one nested key.
    check: |
      >>> tensordict.unravel_key_list(("next", "obs"))
      ['next', 'obs']
raises:
  not-a-list:
    type: TypeError
    when: "`keys` is neither a list nor a tuple."
    call: tensordict.unravel_key_list("obs")
    control: tensordict.unravel_key_list(["obs"])
  not-a-key:
    type: RuntimeError
    when: An item is not a key.
    call: tensordict.unravel_key_list([("obs", 0)])
    control: tensordict.unravel_key_list([("obs", "0")])
examples:
  compare:
    text: Compare two lists of keys, however they are spelled.
    code: |
      >>> from tensordict import unravel_key_list
      >>> unravel_key_list([("obs",), (("next",), "done")]) == ["obs", ("next", "done")]
      True
---
name: unravel_key_to_tuple
summary: Return the parts of a key as a flat tuple.
signature: (key)
imports: [tensordict.utils.unravel_key_to_tuple]
params:
  key: {type: NestedKey, text: A key in any spelling.}
returns: {type: "tuple[str, ...]", text: One string for each level.}
see: [unravel_key]
clauses:
  parts:
    text: The result is a tuple even for a key of one part.
    check: |
      >>> tensordict.unravel_key_to_tuple("obs"), tensordict.unravel_key_to_tuple((("next",), "obs"))
      (('obs',), ('next', 'obs'))
  invalid:
    text: Anything that is not a key gives the empty tuple.
    check: |
      >>> [tensordict.unravel_key_to_tuple(key) for key in (0, None, ["obs"], ("obs", slice(2)))]
      [(), (), (), ()]
examples:
  last-part:
    text: The last part of each key.
    code: |
      >>> from tensordict import unravel_key_to_tuple
      >>> [unravel_key_to_tuple(key)[-1] for key in ("done", ("next", "reward"))]
      ['done', 'reward']
