fixture: overwriting
text: "`after` first makes the call on a changed `td`, at the same path, and keeps what that gave."
code: |
  def with_others(change, operands):
      names = [name for name in ("td", "other") if name in operands]
      return operands | {name: change(each_leaf(operands[name], lambda leaf: leaf + 1)) for name in names}

  def after(change, call, operands):
      with building():
          earlier = call(**with_others(change, operands))
      result = call(**operands)
      del earlier
      return result

  def swapped(td):
      return td.set("obs", td.get("agent").copy()).set("agent", td.get("reward"))
---
relation: last-save-wins
sort: Overwriting
text: A load gives the last save, and nothing of an earlier one at that path.
uses: [overwriting]
naming: [path]
values: [moved]
refuses:
  The call adds one entry to a save, and refuses a key that is there.: ["make_memmap*"]
  The call adds rows to the save that is there.: [append_memmap]
check: assert_as_plain()
situations:
  over-the-same:
    text: The path holds other values of the same shapes, which are still open.
    through: "return after(lambda td: td, call, operands)"
    core: yes
  over-larger:
    text: The path holds more rows and more keys.
    through: 'return after(lambda td: labelled(td[[0, 1, 2, 0, 1]]).set(("more", "inside"), ones(5, 2)), call, operands)'
    core: yes
  over-larger-closed:
    text: The path holds many more rows, and nothing has it open.
    through: |
      with building():
          call(**with_others(lambda td: td.repeat(20, 1), operands))
      return call(**operands)
    core: yes
  over-smaller:
    text: The path holds fewer rows, of a smaller dtype.
    through: "return after(lambda td: td[:1].half(), call, operands)"
    core: yes
  over-lazy:
    text: The path holds a lazy stack.
    through: return after(lazy, call, operands)
    refuses:
      The earlier save has no such subpath.: ["load_memmap::subpath"]
    core: yes
  over-tensorclass:
    text: The path holds a tensorclass that holds another.
    through: "return after(lambda td: record(with_inner(td, record)), call, operands)"
    core: yes
  over-text:
    text: The path holds text under the keys of tensors.
    through: 'return after(lambda td: td.set("reward", per_row(texts(td.pop("reward").long()))), call, operands)'
    refuses:
      The format has no place for a text in each row.: ["*_safetensors"]
    core: yes
  over-nodes-for-leaves:
    text: The path holds a leaf where `td` has a nested tensordict, and the reverse.
    through: return after(swapped, call, operands)
    refuses:
      The call needs the nested tensordict.: ["load_memmap::subpath", "close::nested"]
    core: yes
  lazy-over-longer:
    text: "`td` is a lazy stack, and the path holds one with more members."
    kind: lazy
    given: td = lazy(td)
    through: "return after(lambda td: lazy(td[[0, 1, 2, 0, 1]]), call, operands)"
    core: yes
  lazy-over-dense:
    text: "`td` is a lazy stack, and the path holds a `TensorDict`."
    kind: lazy
    given: td = lazy(td)
    through: "return after(lambda td: td, call, operands)"
    core: yes
  text-over-text:
    text: "`td` has one text for all rows, and the path holds an object for each row under that key."
    lacks: [only-tensors]
    given: td.set("label", NonTensorData("last", batch_size=[3, 2]))
    through: |
      def change(td):
          return td.set("label", per_row([[{step, 9}, {step}] for step in range(3)]))
      with building():
          call(**operands | {"td": change(operands["td"].exclude("label").clone())})
      return call(**operands)
    core: yes
