name: __version__
type: value
summary: The release of the API that the backend implements.
returns: {type: str, text: A version as PEP 440 defines it.}
clauses:
  release:
    text: It starts with an edition of this spec, `0.15` or `0.16`, and a third number. An implementation other than upstream may add a local tag, as in `0.16.2+ref`.
    check: |
      >>> import re
      >>> bool(re.fullmatch(r"0\.1[56]\.\d+[\w.]*(\+[\w.]+)?", tensordict.__version__))
      True
---
name: utils.DeviceType
type: value
summary: The type of an argument that names a device.
clauses:
  members:
    text: It is the union of `torch.device`, `str` and `int`.
    needs: [cpu]
    check: |
      >>> from typing import get_args
      >>> set(get_args(tensordict.utils.DeviceType)) == {torch.device, str, int}
      True
---
name: utils.IndexType
type: value
summary: The type of what goes in square brackets.
clauses:
  members:
    text: It is the union of `None`, `int`, `slice`, `str`, tensors, lists and tuples.
    check: |
      >>> from typing import get_args, get_origin
      >>> sorted((get_origin(t) or t).__name__ for t in get_args(tensordict.utils.IndexType))
      ['NoneType', 'Tensor', 'int', 'list', 'slice', 'str', 'tuple']
---
name: utils.logger
type: value
summary: The logger through which the library reports.
see: [utils.timeit.print]
clauses:
  named:
    text: It is the standard logger named `tensordict`, at the level `INFO`.
    check: |
      >>> import logging
      >>> logger = tensordict.utils.logger
      >>> logger is logging.getLogger("tensordict"), logger.level == logging.INFO
      (True, True)
  own-handler:
    text: It has a handler of its own, and does not pass its records to the root logger.
    check: |
      >>> bool(tensordict.utils.logger.handlers), tensordict.utils.logger.propagate
      (True, False)
---
fixture: timing-report
text: "`report(...)` calls `timeit.print`, and gives the records that it logs for names that hold `spec`."
code: |
  import re
  import time
  from unittest import TestCase
  from tensordict.utils import logger, timeit

  def report(*args, **kwargs):
      with TestCase().assertLogs(logger) as logs:
          timeit.print(*args, **kwargs)
      return [record for record in logs.records if "spec" in record.getMessage()]

  def times(name):
      (line,) = [r.getMessage() for r in report() if r.getMessage().startswith(name + " ")]
      mean, total = re.search(r"took +(\S+) msec \(total = (\S+) sec\)", line).groups()
      return float(mean) / 1000, float(total)

  timeit.erase()
---
name: utils.timeit
type: class
summary: Add up the time that a function or a block takes, under a name.
signature: (name)
params:
  name: {type: str, text: What the time is recorded under.}
see: [utils.timeit.print, utils.timeit.erase]
uses: [timing-report]
clauses:
  block:
    text: Each `with` block adds its time and one run to its name.
    check: |
      >>> for _ in range(2):
      ...     with timeit(name="spec-block"):
      ...         time.sleep(0.002)
      >>> mean, total = times("spec-block")
      >>> total >= 0.004, round(total / mean)
      (True, 2)
  decorator:
    text: As a decorator it does so for each call, and passes on the arguments and the result.
    check: |
      >>> @timeit("spec-call")
      ... def scale(x, by):
      ...     time.sleep(0.001)
      ...     return x * by
      >>> [scale(x, by=2) for x in range(3)]
      [0, 2, 4]
      >>> mean, total = times("spec-call")
      >>> round(total / mean)
      3
examples:
  phases:
    text: Time two phases of a loop.
    code: |
      >>> from tensordict import TensorDict
      >>> from tensordict.utils import timeit
      >>> for step in range(3):
      ...     with timeit("collect"):
      ...         data = TensorDict(reward=float(step))
      ...     with timeit("copy"):
      ...         kept = data.clone()
      >>> timeit.print()  # Logs a line for "collect" and one for "copy".
      >>> kept["reward"]
      tensor(2.)
---
name: utils.timeit.print
summary: Log the mean and the total time of each name.
signature: (prefix=None)
params:
  prefix: {type: str | None, text: What goes before each line.}
returns: {type: None, text: Nothing.}
see: [utils.logger]
uses: [timing-report]
given: |
  with timeit("spec-print"):
      pass
clauses:
  logs:
    text: Each name gives a record at the level `INFO`, of the form `NAME took MEAN msec (total = TOTAL sec)`.
    check: |
      >>> [record.levelname for record in report() if "spec-print" in record.getMessage()]
      ['INFO']
      >>> mean, total = times("spec-print")
      >>> abs(mean - total) <= total / 100
      True
  prefix:
    text: Each line starts with `prefix`.
    check: |
      >>> {record.getMessage()[:15] for record in report(prefix="epoch 3")}
      {'epoch 3 -- spec'}
examples:
  per-epoch:
    text: Collect the report, and say which epoch it belongs to.
    code: |
      >>> import io, logging
      >>> from tensordict.utils import logger, timeit
      >>> with timeit("rollout"):
      ...     total = sum(range(1000))
      >>> logger.addHandler(collector := logging.StreamHandler(io.StringIO()))
      >>> timeit.print(prefix="epoch 1")
      >>> logger.removeHandler(collector)
      >>> "epoch 1 -- rollout took" in collector.stream.getvalue()
      True
---
name: utils.timeit.erase
summary: Set the times of every name back to zero.
signature: ()
returns: {type: None, text: Nothing.}
uses: [timing-report]
clauses:
  resets:
    text: The names stay, with no time and no runs.
    check: |
      >>> with timeit("spec-erase"):
      ...     time.sleep(0.001)
      >>> timeit.erase()
      >>> times("spec-erase") == (0, 0)
      True
      >>> with timeit("spec-erase"):
      ...     time.sleep(0.001)
      >>> mean, total = times("spec-erase")
      >>> round(total / mean)
      1
examples:
  warm-up:
    text: Leave the warm-up out of the figures.
    code: |
      >>> from tensordict.utils import timeit
      >>> step = timeit("step")(lambda n: sum(range(n)))
      >>> step(10)
      45
      >>> timeit.erase()
