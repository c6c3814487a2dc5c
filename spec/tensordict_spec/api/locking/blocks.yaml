name: TensorDictBase.__enter__
summary: Open a `with` block on the result of a call, and return the tensordict.
signature: ()
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.__exit__, TensorDictBase.lock_, TensorDictBase.flatten_keys]
given: |
  td = make({"arm": {"angle": zeros(2)}}, [2])
clauses:
  binds:
    text: "`as` binds the tensordict itself."
    check: |
      >>> with td as bound:
      ...     bound is td
      True
  nests:
    text: Blocks on one tensordict nest, and each undoes its own call.
    check: |
      >>> with td.lock_():
      ...     with td.unlock_():
      ...         print(td.is_locked)
      ...     print(td.is_locked)
      False
      True
      >>> td.is_locked
      False
  aftermath:
    text: A `TensorDict` keeps its names and device, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.unlock_().__enter__())
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
samples:
  flat-keys:
    call: 'with td.flatten_keys() as flat: flat["agent.new"] = other.get("obs")'
    effect: changes
    needs: [free-keys, free-inner-keys, only-tensors]
  transposed:
    call: 'with td.transpose(first, last) as view: view.set("new", view.get(key))'
    effect: changes
    needs: [free-keys, moves-dims]
examples:
  flat-view:
    text: Work under flat names for a while.
    code: |
      >>> from tensordict import TensorDict
      >>> config = TensorDict(optim={"lr": 0.5})
      >>> with config.flatten_keys() as flat:
      ...     flat["optim.lr"] = 0.25
      >>> config["optim", "lr"]
      tensor(0.2500)
---
name: TensorDictBase.__exit__
summary: Close a `with` block, and undo or write back the call that opened it.
signature: (exc_type, exc_val, exc_tb, /)
params:
  exc_type: {type: type | None, text: The class of the error that ended the block.}
  exc_val: {type: BaseException | None, text: That error.}
  exc_tb: {type: TracebackType | None, text: Its traceback.}
returns: {type: bool | None, text: A false value.}
see: [TensorDictBase.__enter__]
given: |
  td = make({"arm": {"angle": zeros(2)}}, [2])
clauses:
  undoes:
    text: After `lock_` or `unlock_`, the earlier state returns.
    check: |
      >>> _ = td.lock_().__enter__()
      >>> _ = td.__exit__(None, None, None)
      >>> td.is_locked
      False
  failed:
    text: An error passes on, and nothing is written back.
    needs: [free-keys]
    check: |
      >>> with td.flatten_keys() as flat:
      ...     flat.set("arm.angle", ones(2)).get("arm.speed").sum()
      Traceback (most recent call last):
      AttributeError: ...
      >>> plain(td)
      {'arm': {'angle': [0.0, 0.0]}}
samples:
  unlocked: {call: 'with td.lock_().unlock_(): td.set("new", other.get(key))', effect: changes, needs: [free-keys]}
examples:
  after-error:
    text: The lock returns although the block fails.
    code: |
      >>> import contextlib
      >>> from tensordict import TensorDict
      >>> params = TensorDict(weight=0.5, lock=True)
      >>> with contextlib.suppress(KeyError), params.unlock_():
      ...     del params["bias"]
      >>> params.is_locked
      True
