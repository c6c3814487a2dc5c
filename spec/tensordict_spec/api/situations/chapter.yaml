name: situations
type: chapter
title: Calls in unusual situations
summary: A call gives the same result whatever the kind, contents, history or context of its tensordict.
description: >-
  A method or function has a few samples, which are calls on a tensordict `td`. Its own clauses say what such a call
  does in the plain case, where `td` is a new `TensorDict` of floats. A situation changes one thing about that case.
  A relation says what must then be the same. Each sample is tried in each situation that it fits, and its plain case
  must succeed.
see: [invariants, stacking, non-tensor-data]
clauses:
  plain-case:
    text: In the plain case, `td` has the batch size `[3, 2]`, one nested tensordict, and keys that are not in sorted order.
    uses: [scene]
    check: |
      >>> td = filled(0)
      >>> batch(td), list(td.keys())
      ([3, 2], ['reward', 'agent', 'obs'])
      >>> shapes(td)
      {'agent': {'angle': [3, 2], 'pos': [3, 2, 2]}, 'obs': [3, 2, 4], 'reward': [3, 2]}
---
trait: eager
text: The leaves are ordinary tensors, which neither autograd nor a transform is tracing.
---
trait: only-tensors
text: Every leaf is a tensor that starts with the batch dimensions, and no nested tensordict is empty.
---
trait: only-floats
text: Every leaf is a dense tensor of 32-bit floats.
---
trait: free-inner-keys
text: Any key of a nested tensordict can be added, renamed or removed.
---
trait: unlocked
text: No part of the container is locked.
---
trait: unnamed
text: The batch dimensions have no names.
---
trait: integers
text: The leaves can be integers or booleans, which have no gradient.
