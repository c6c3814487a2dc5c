# Entries for the toy backend. It passes those of `scale`, and none of `bad`.
requirement: wings
text: Something that no machine has.
probe: raise OSError("no wings")
---
name: scale
type: function
summary: Multiply each leaf.
signature: (td, factor=2)
params:
  td: {type: TensorDict, text: "The input, [bold]as text[/bold]."}
  factor: {type: int, text: The multiplier., added: 0.10}
returns: {type: TensorDict, text: The product.}
kinds: [dense]
given: |
  from tensordict import scale
  td = make({"a": ones(2)}, [2])
clauses:
  multiplies:
    text: Each leaf is multiplied by `factor`.
    check: |
      >>> scale(td, factor=1 / 3)["a"]
      tensor([0.3334, 0.3333])
      >>> scale(td, -1)
      Traceback (most recent call last):
      Exception: any words
raises:
  negative:
    type: ValueError
    when: The factor is negative.
    call: scale(td, -1)
    control: td.clear()
    mentions: negative
    after: |
      >>> plain(td)
      {'a': [1.0, 1.0]}
warns:
  zero: {type: FutureWarning, when: The factor is 0., call: "scale(td, 0)", control: scale(td)}
laws:
  linear:
    text: It agrees with torch.
    code: |
      @law(factor=st.integers(1, 9))
      def linear(factor):
          assert_same(scale(td, factor), {"a": ones(2) * factor})
examples:
  double:
    text: Twice the value.
    code: |
      >>> import tensordict
      >>> tensordict.scale(tensordict.TensorDict({"a": 2}, []))
      {'a': 4}
---
name: bad
type: chapter
summary: Promises that the toy breaks.
kinds: [dense]
given: |
  from tensordict import scale
  td = make({"a": ones(2)}, [2])
clauses:
  value: {text: Wrong value., check: ">>> plain(scale(td))\n{'a': [2.0, 2.001]}"}
  dtype: {text: Wrong dtype., check: ">>> td['a']\ntensor([1, 1])"}
  equality: {text: Its own == lies., check: ">>> assert_same(td, scale(td))"}
  markup: {text: "[/red] as text.", check: ">>> print('[/bold]\\x1b[2J\\udc80')"}
raises:
  silent: {type: ValueError, when: No error., call: scale(td), control: scale(td)}
  type: {type: [ValueError, KeyError], when: One of two., call: "scale(td, -1)", control: scale(td)}
  control: {type: ValueError, when: Always., call: "scale(td, -1)", control: "scale(td, -2)"}
  words: {type: ValueError, when: Words., call: "scale(td, -1)", control: td, mentions: huge}
warns:
  always: {type: FutureWarning, when: Always., call: "scale(td, 0)", control: "scale(td, 0)"}
laws:
  shrinks:
    text: Fails for some inputs.
    code: |
      @law(factor=st.integers(1, 9))
      def same(factor):
          assert_same(scale(td, factor), td)
---
name: is_toy
type: function
summary: The toy's parameter has another name.
signature: (datatype)
---
name: rough
type: chapter
summary: Cases that try to spoil the next one.
clauses:
  crash: {text: Crashes., check: ">>> import os; os.kill(os.getpid(), 9)"}
  exit: {text: Exits., check: ">>> raise SystemExit(0)"}
  noise: {text: Writes to the streams., check: ">>> tensordict.shout()\n''"}
  hang: {text: Hangs., check: ">>> tensordict.hang()"}
  set-up: {text: Cannot start., given: "1 / 0", check: ">>> 1\n1"}
  absent: {text: Cannot run here., needs: [wings], check: ">>> 1\n1"}
  litter:
    text: Leaves state behind.
    check: |
      >>> tensordict.set_lazy_legacy(True); torch.set_default_dtype(torch.float64)
      >>> Path("litter").touch(); _ = rand(3)
  clean:
    text: Sees none of it.
    check: |
      >>> tensordict.lazy_legacy(), list(Path().iterdir()), rand(1)
      (False, [], tensor([0.4963]))
---
name: ranks
type: chapter
summary: Cases on two processes.
ranks: 2
clauses:
  exchange:
    text: A tensor goes from one rank to the other.
    check: |
      >>> data = full((1,), float(rank))
      >>> _ = torch.distributed.send(data, 0)  # rank 1
      >>> _ = torch.distributed.recv(data, 1)  # rank 0
      >>> data
      tensor([1.])
  hang: {text: Both hang., check: ">>> tensordict.hang()"}
  second: {text: Only rank 1 is wrong., check: ">>> rank\n0"}
  mixed:
    text: Odd ranks run the peer.
    check: |
      >>> tensordict.__name__ == ["tensordict", "tensordict_ref"][rank]
      True
  unmixed: {text: Stays out., needs: [one-backend], check: ">>> 1\n1"}
---
name: placed
type: chapter
summary: Cases for a run on the meta device.
clauses:
  moved: {text: Moves., check: ">>> ones(2).is_meta\nTrue"}
  marked: {text: Stays., needs: [cpu], check: ">>> ones(2)\ntensor([1., 1.])"}
  host: {text: Stays., uses: [on-host], check: ">>> array.tolist()\n[1.0, 1.0]"}
  named: {text: Moves., check: ">>> ones(2).device.type\n'meta'"}
---
fixture: on-host
text: An array.
needs: [cpu]
code: array = ones(2).numpy()
