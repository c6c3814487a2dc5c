fixture: late-workers
text: >-
  `with_late_workers` makes a call while the tasks of thread pools run in turn, and only when the caller waits for
  them. So an order that depends on when the tasks run is wrong every time, and not by chance.
code: |
  def with_late_workers(call, operands):
      import sys, threading, time
      from concurrent.futures import ThreadPoolExecutor
      submit, free, futures = ThreadPoolExecutor.submit, threading.Event(), []
      caller_waits, profile = threading.Event(), sys.getprofile()
      def watch(frame, event, _):
          code = frame.f_code
          if event in ("call", "return") and code.co_name in ("wait", "result", "as_completed", "shutdown") and "futures" in code.co_filename:
              caller_waits.set() if event == "call" else caller_waits.clear()
      def late(earlier, task, /, *args, **kwargs):
          deadline = time.monotonic() + 5  # For a backend that waits in some other way.
          while not free.is_set() and not (all(future.done() for future in earlier) and caller_waits.is_set()):
              if time.monotonic() > deadline:
                  free.set()
              time.sleep(0.0005)
          return task(*args, **kwargs)
      def submit_late(pool, /, *args, **kwargs):
          futures.append(submit(pool, late, futures[-1:], *args, **kwargs))
          return futures[-1]
      ThreadPoolExecutor.submit = submit_late
      sys.setprofile(watch)
      try:
          return call(**operands)
      finally:
          sys.setprofile(profile)
          ThreadPoolExecutor.submit = submit
          free.set()
---
relation: same-every-time
sort: Threads and order
uses: [late-workers]
text: The result is the same, with its keys in the same order.
check: assert_as_plain()
situations:
  threads:
    text: The call uses several threads.
    operands: {threads: "4"}
    through: return with_late_workers(call, operands)
    core: yes
  one-thread:
    text: The call uses one thread besides the caller's.
    operands: {threads: "1"}
    core: yes
  threads-lazy:
    text: The call uses several threads, on a lazy stack that holds a tensorclass.
    kind: lazy
    lacks: [free-inner-keys]
    given: td = lazy(with_inner(td, record))
    operands: {threads: "4"}
    through: return with_late_workers(call, operands)
    core: yes
  threads-text:
    text: The call uses several threads, and `td` has text, names and a leaf with no elements.
    lacks: [only-tensors, only-floats, unnamed]
    given: td = named(with_text(labelled(td)).set("none", zeros(3, 2, 0)))
    operands: {threads: "4"}
    through: return with_late_workers(call, operands)
    core: yes
  threads-strided:
    text: The call uses several threads, and the leaves are not contiguous and have several dtypes.
    lacks: [only-floats]
    given: |
      td.set("done", td.get("reward") > 0.5).set("obs", td.pop("obs").double())
      td = each_leaf(td, lambda leaf: torch.stack([leaf, leaf], -1)[..., 1])
    operands: {threads: "4"}
    through: return with_late_workers(call, operands)
    core: yes
  other-thread:
    text: The call is made in another thread.
    through: |
      from concurrent.futures import ThreadPoolExecutor
      with ThreadPoolExecutor(1) as pool:
          return pool.submit(call, **operands).result()
    values: [moved, computed]
    slow: yes
  second-call:
    text: "`td` is locked. The same call was made before, and its result was emptied."
    effects: [reads, view, copy]
    values: [moved, computed]
    lacks: [unlocked]
    given: td.lock_()
    through: |
      earlier = call(**operands | {name: new_path() for name in operands if name == "path"})
      if isinstance(earlier, list | dict):
          earlier.clear()
      elif type(earlier) is TensorDict and not earlier.is_locked:
          earlier.clear()
      return call(**operands)
    core: yes
---
relation: order-without-hashes
sort: Threads and order
text: The order of the keys does not depend on their hashes, which change from one process to the next.
uses: [spellings]
values: [moved, computed]
ignores: [class]
profile: hardened
refuses:
  The result follows the order of the alphabet.: ["*::sorted*", popitem]
check: assert_as_respelt(*stand_in(None))
situations:
  other-hashes:
    text: Several keys are spelt otherwise, but sort as before.
    stand_in: '[["pq", "cq", "vq", "hq", "tq", "eq"]]'
    core: yes
  other-hashes-lazy:
    text: "`td` is a lazy stack. Several keys are spelt otherwise, but sort as before."
    kind: lazy
    stand_in: '[["pq", "cq", "vq", "hq", "tq", "eq"], False, lazy]'
  other-hashes-tensorclass:
    text: "`td` is a tensorclass. Several fields are spelt otherwise, but sort as before."
    kind: tensorclass
    stand_in: '[["pq", "cq", "vq", "hq", "tq", "eq"], False, record]'
  other-hashes-zarr:
    text: "`td` is stored in a Zarr group. Several keys are spelt otherwise, but sort as before."
    kind: zarr
    lacks: [eager]
    entries: [to_dict, to_tensordict]
    stand_in: '[["pq", "cq", "vq", "hq", "tq", "eq"], False, lambda td: remade(make_zarr, td)]'
    core: yes
