fixture: pool-functions
text: Functions for a pool of forked workers, and data for them.
needs: [cpu]
code: |
  import os

  forked = {"mp_start_method": "fork", "generator": torch.Generator()}

  def doubled(chunk):
      return TensorDict(x=chunk.get("x") * 2, batch_size=chunk.batch_size)

  def report(chunk):
      facts = dict(size=chunk.numel(), pid=os.getpid(), seed=torch.initial_seed(), threads=torch.get_num_threads())
      return TensorDict(facts).expand(chunk.batch_size).clone()
---
family: pool-mapping
members:
  - {op: map, then: join, joins: "yes", yields: "no", lead: "out=None", lazily: "False", start: "", end: "", returns: "TensorDictBase | Tensor | None", what: "The joined results, or `out`."}
  - {op: map_iter, then: yield, joins: "no", yields: "yes", lead: "shuffle=False", lazily: "True", start: "torch.cat(list(", end: "))", returns: Iterator, what: The result for each chunk.}
entries:
  - name: TensorDictBase.$op
    summary: Call a function on chunks in worker processes, and $then the results.
    description: The function must be one that pickle can find. Chunks are views, so workers read a memory-mapped tensordict straight from its files.
    signature: (fn, dim=0, num_workers=None, *, $lead, chunksize=None, num_chunks=None, pool=None, generator=None, max_tasks_per_child=None, worker_threads=1, index_with_generator=$lazily, pbar=False, mp_start_method=None)
    params:
      fn: {type: Callable, text: "Takes a chunk, and returns a tensordict, a tensor or `None`."}
      dim: {type: int, text: The batch dimension to split.}
      num_workers: {type: int | None, text: "How many processes to start. By default, one for each CPU."}
      out: {if: $joins, type: TensorDictBase | None, text: A tensordict that receives the results.}
      shuffle: {if: $yields, type: bool, text: Whether the chunks are drawn at random.}
      chunksize: {type: int | None, text: "The length of a chunk, or 0 for single rows."}
      num_chunks: {type: int | None, text: "The most chunks to make. By default, one for each worker."}
      pool: {type: multiprocessing.Pool | None, text: A pool to use instead of a new one.}
      generator: {type: torch.Generator | None, text: Draws the seed of the workers.}
      max_tasks_per_child: {type: int | None, text: After how many chunks a worker is replaced.}
      worker_threads: {type: int, text: The number of torch threads in a worker.}
      index_with_generator: {type: bool, text: "A hint: whether chunks are cut only as they are needed."}
      pbar: {type: bool, text: "Whether to show a progress bar, if tqdm is installed."}
      mp_start_method: {type: str | None, text: How the workers are started.}
    returns: {type: $returns, text: $what}
    see: [TensorDictBase.apply, TensorDictBase.share_memory_]
    needs: [fork]
    uses: [pool-functions]
    kinds: [dense, lazy, tensorclass]
    given: |
      td = dense({"x": arange(4)}, [4])
    clauses:
      in-order:
        text: "`fn` gets each chunk, and the results keep the order of the chunks."
        given: |
          td = make({"x": arange(5)}, [5])
        check: |
          >>> plain(${start}td.$op(doubled, num_workers=2, **forked)$end)
          {'x': [0, 2, 4, 6, 8]}
      dim:
        if: $joins
        text: The tensordict is split along `dim`, and the results are concatenated along it. With `chunksize=0` they are stacked.
        given: |
          td = dense({"x": count(2, 3)}, [2, 3])
        check: |
          >>> plain(td.map(report, 1, 1, chunksize=2, **forked))["size"]
          [[4, 4, 2], [4, 4, 2]]
          >>> assert_same(td.map(doubled, -1, 1, chunksize=0, **forked), {"x": count(2, 3) * 2})
      chunk-dim:
        if: $yields
        text: The tensordict is split along `dim`. With `chunksize=0` the chunks lack that dimension.
        given: |
          td = dense({"x": count(2, 3)}, [2, 3])
        check: |
          >>> [[batch(part) for part in td.map_iter(doubled, 1, 1, chunksize=size, **forked)] for size in (2, 0)]
          [[[2, 2], [2, 1]], [[2], [2], [2]]]
      chunks:
        text: There is one chunk for each worker, unless `chunksize` or `num_chunks` says otherwise. `index_with_generator` changes no result.
        check: |
          >>> plain(${start}td.$op(report, num_workers=2, **forked)$end)["size"]
          [2, 2, 2, 2]
          >>> plain(${start}td.$op(report, num_workers=1, chunksize=3, index_with_generator=True, **forked)$end)["size"]
          [3, 3, 3, 1]
          >>> plain(${start}td.$op(report, num_workers=1, num_chunks=4, index_with_generator=False, **forked)$end)["size"]
          [1, 1, 1, 1]
      other-results:
        if: $joins
        text: Tensors are joined as tensordicts are. If `fn` always returns `None`, so does the call.
        check: |
          >>> import operator
          >>> td.map(operator.itemgetter("x"), num_workers=2, **forked), td.map(operator.methodcaller("get", "y"), num_workers=1, **forked)
          (tensor([0, 1, 2, 3]), None)
      out:
        if: $joins
        text: With `out`, in shared memory or not, the results go into it, and it is returned.
        check: |
          >>> for out in (td.clone().zero_(), td.clone().zero_().share_memory_()):
          ...     print(td.map(doubled, num_workers=1, chunksize=3, out=out, **forked) is out, plain(out))
          True {'x': [0, 2, 4, 6]}
          True {'x': [0, 2, 4, 6]}
      shuffle:
        if: $yields
        text: With `shuffle=True` each row is in one chunk, chosen at random.
        check: |
          >>> td = dense({"x": arange(40)}, [40])
          >>> parts = [plain(part)["x"] for part in td.map_iter(doubled, 0, 1, shuffle=True, chunksize=20, **forked)]
          >>> sorted(sum(parts, [])) == list(range(0, 80, 2)), max(min(parts, key=min)) > 38
          (True, True)
      threads:
        text: The work is done in other processes, each with `worker_threads` threads.
        check: |
          >>> def threads(chunk):
          ...     return torch.tensor([[os.getpid(), torch.get_num_threads()]])
          >>> ((pid, found),) = ${start}td.$op(threads, 0, 1, worker_threads=3, **forked)$end.tolist()
          >>> pid != os.getpid(), found
          (True, 3)
      replaces-workers:
        text: A worker is replaced after `max_tasks_per_child` chunks.
        check: |
          >>> import signal
          >>> _ = signal.signal(signal.SIGALRM, signal.default_int_handler), signal.alarm(8)
          >>> try:
          ...     result = ${start}td.$op(report, 0, 1, chunksize=2, max_tasks_per_child=1, **forked)$end
          ... finally:
          ...     _ = signal.alarm(0)
          >>> len(set(plain(result)["pid"]))
          2
      seeds:
        text: The seed of the workers is drawn from `generator`.
        check: |
          >>> def seed(number):
          ...     generator = torch.Generator().manual_seed(number)
          ...     return plain(${start}td.$op(report, 0, 1, generator=generator, mp_start_method="fork")$end)["seed"][0]
          >>> first = seed(1)
          >>> seed(1) == first, seed(2) == first
          (True, False)
      pool:
        text: A given `pool` does the work, and stays open.
        check: |
          >>> with torch.multiprocessing.get_context("fork").Pool(1) as pool:
          ...     result = ${start}td.$op(report, pool=pool)$end
          ...     print(set(plain(result)["pid"]) == {pool.apply(os.getpid)})
          True
      progress:
        text: With `pbar=True` a bar on the standard error stream counts the chunks.
        needs: [tqdm]
        check: |
          >>> import contextlib, io
          >>> with contextlib.redirect_stderr(io.StringIO()) as shown:
          ...     _ = ${start}td.$op(doubled, num_workers=1, chunksize=2, pbar=True, **forked)$end
          >>> "2/2" in shown.getvalue() or "2it" in shown.getvalue()
          True
      layout:
        if: $joins
        text: The result has the tensordict's names and device, and the nested entries that the function gives.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> result = marked().map(torch.neg, num_workers=2, **forked)
          >>> assert_same(result, -marked())
          >>> result.names, result.device
          (['env', 'time'], device(type='cpu'))
      no-generator:
        text: Without a `generator` the workers' seeds come from torch's global generator. So each call draws new numbers, and `torch.manual_seed` repeats them.
        profile: hardened
        check: |
          >>> draw = lambda: plain(${start}td.float().$op(torch.rand_like, 0, 1, mp_start_method="fork")$end)
          >>> _ = torch.manual_seed(0)
          >>> first, second = draw(), draw()
          >>> _ = torch.manual_seed(0)
          >>> first == second, first == draw()
          (False, True)
    raises:
      both:
        type: ValueError
        when: Both `chunksize` and `num_chunks` are given.
        call: ${start}td.$op(doubled, 0, 1, chunksize=2, num_chunks=2, **forked)$end
        control: ${start}td.$op(doubled, 0, 1, chunksize=2, **forked)$end
      dim-range:
        type: IndexError
        when: "`dim` is not a batch dimension."
        call: ${start}td.$op(doubled, 1, 1, **forked)$end
        control: ${start}td.$op(doubled, -1, 1, **forked)$end
      start-method:
        type: ValueError
        when: "`mp_start_method` is unknown."
        call: ${start}td.$op(doubled, 0, 1, mp_start_method="sprout")$end
        control: ${start}td.$op(doubled, 0, 1, mp_start_method="fork")$end
      eager-shuffle:
        if: $yields
        type: RuntimeError
        when: "`shuffle` is true and `index_with_generator` is not."
        call: list(td.map_iter(doubled, 0, 1, shuffle=True, index_with_generator=False, **forked))
        control: list(td.map_iter(doubled, 0, 1, shuffle=True, **forked))
      generator-with-pool:
        type: ValueError
        when: A `generator` comes with a `pool`, whose workers it cannot seed.
        profile: hardened
        call: 'with torch.multiprocessing.get_context("fork").Pool(1) as pool: ${start}td.$op(doubled, pool=pool, generator=torch.Generator())$end'
        control: 'with torch.multiprocessing.get_context("fork").Pool(1) as pool: ${start}td.$op(doubled, pool=pool)$end'
    unsampled: It starts a pool of processes, which costs as much as hundreds of other cases.
    examples:
      square-roots:
        text: Two workers share the rows.
        needs: [cpu]
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> areas = TensorDict(area=[1.0, 4.0, 9.0, 16.0], batch_size=[4])
          >>> options = dict(num_workers=2, mp_start_method="fork", generator=torch.default_generator)
          >>> ${start}areas.$op(torch.sqrt, **options)$end["area"]
          tensor([1., 2., 3., 4.])
guides:
  TensorDictBase.map:
    usage: >-
      Use `map` to spread slow preprocessing of a large dataset over CPU cores. Your function gets a tensordict with
      some of the rows, and the results are joined in order. Starting the workers takes time, so for quick tensor
      operations call the function directly. [[TensorDictBase.apply]] is different: it calls a function on each
      tensor, in this process.
    examples:
      into-a-buffer:
        text: "`chunksize` sets the rows in each call, and `out` collects the results in tensors that you provide."
        needs: [fork, cpu]
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> squares = TensorDict(size=[1.0, 4.0, 9.0, 16.0, 25.0], batch_size=[5])
          >>> sides = torch.zeros_like(squares).share_memory_()
          >>> _ = squares.map(torch.sqrt, chunksize=2, out=sides, num_workers=2, mp_start_method="fork")
          >>> sides["size"]
          tensor([1., 2., 3., 4., 5.])
