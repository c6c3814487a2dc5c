name: Toy
type: class
summary: A class that no backend has.
signature: (size, *, fill=0)
bases: [torch.nn.Module]
added: "0.13.0"
params:
  size: {type: int | Tensor, text: How many rows., added: "0.13.0"}
  fill:
    type: float
    text: The first value.
    added: "0.14.3"
    deprecated: {version: "0.15", text: Leave it out.}
---
name: Toy.spin
summary: Turn the toy like a whirligig.
signature: (turns=1)
params:
  turns: {type: int, text: How often it goes round.}
returns: {type: Toy, text: The dizzy toy.}
raises:
  backwards: {type: ValueError, when: It would go backwards., call: int("x"), control: int("1")}
examples:
  twice:
    text: Two turns.
    code: |
      >>> import tensordict
      >>> tensordict.__name__
      'tensordict_ref'
      >>> tensordict.TensorDict(a=1)["b"]
      Traceback (most recent call last):
      KeyError: 'b'
      >>> 1 / 0  # doctest: +SKIP
      >>> 6 * 7
      42
---
name: Top
type: class
summary: A toy with nothing of its own.
bases: [Toy]
---
name: hostile
type: chapter
title: "*Stars* <b>and</b> `ticks`_"
summary: <img src=x onerror="alert(1)"> :ref:`nowhere` |pipe| *star* -- "quoted" [1]_
clauses:
  holds:
    text: <script>alert(2)</script> stays text, beside [[Toy.spin::backwards]].
    kinds: [dense, lazy]
    check: |
      >>> len(make({"a": zeros(2)}, [2])), "</details><i>"
      (2, '</details><i>')
  broken:
    text: One is two.
    check: |
      >>> 1
      2
  on-gpu:
    text: It needs a GPU.
    needs: [cuda]
    check: |
      >>> zeros(1).cuda().is_cuda
      True
  unknowable:
    text: It is happy.
    untestable: Nobody can tell.
