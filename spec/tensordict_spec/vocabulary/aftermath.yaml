fixture: aftermath
text: >-
  Both functions call `op` on a `TensorDict` on the CPU, whose dimensions are named `env`, `time` and so on. It is
  locked, unless `locked=False`. `aftermath(op)` tells the result's names, device and lock, and whether it shares the
  input's memory, or just the facts named after `op`. It also checks that the input is unchanged, unless that is the
  result. `keeps_order(op)` tells whether the result lists its keys, at each level, as the input does. If `op` gives
  several results, they must agree. If it gives None, the input is the result.
needs: [cpu]
code: |
  def marked(shape=(2, 3), dtype=torch.float32, locked=True):
      arm = {"pos": zeros(shape, dtype=dtype), "angle": ones(shape, dtype=dtype)}
      data = {"step": (count(*shape) + 1).to(dtype), "arm": arm, "reward": ones(shape, dtype=dtype)}
      td = dense(data, shape, names=["env", "time", "agent", "joint"][: len(shape)] or None, device="cpu")
      return td.lock_() if locked else td

  def agreed(read, results):
      first, *rest = map(read, results if isinstance(results, tuple | list) else [results])
      assert all(other == first for other in rest), [first, *rest]
      return first

  def aftermath(op, *facts, **options):
      td = marked(**options)
      own = list(td.values(True, True))

      def read(result):
          result = td if result is None else result
          if result is not td:
              assert_same(td, marked(**options))
          shared = any(shares(leaf, old) for leaf in result.values(True, True) for old in own)
          found = {"names": result.names, "device": str(result.device), "locked": result.is_locked, "shares": shared}
          return {fact: found[fact] for fact in facts or found}

      return agreed(read, op(td))

  def keeps_order(op, **options):
      order = agreed(lambda result: [*result.keys(), *result.get("arm").keys()], op(marked(**options)))
      return order == ["step", "arm", "reward", "pos", "angle"]
