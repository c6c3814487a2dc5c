family: saving
# `${pre}td${post}...)` is the call, as a method or as a function.
defaults:
  owner: TensorDictBase.
  sample_call: "td.memmap(path, copy_existing=True, num_threads=threads)"
  sample_effect: "reads"
  sample_light: "yes"
  sample_if: "no"
  sample_if2: "no"
  sample_if3: "no"
  type: method
  data: ""
  pre: ""
  existsok: ""
  tail: " archive=None, compression=None,"
  copies: "yes"
  inplace: ""
  main: ""
  summary: Write the leaves to files, and return a tensordict that maps them.
  result: The memory-mapped copy.
members:
  - {op: memmap, post: ".memmap(", example: "episode.memmap(folder)", existsok: " existsok=True,", main: "yes", sample_light: "no", sample_if: "yes", sample_if2: "yes", sample_if3: "yes"}
  - {op: save, post: ".save(", example: "episode.save(folder)", sample_call: "td.save(path, copy_existing=True, num_threads=threads)"}
  - {op: dumps, post: ".dumps(", example: "episode.dumps(folder)", sample_call: "td.dumps(path, copy_existing=True, num_threads=threads)"}
  - op: memmap_
    sample_call: "td.memmap_(path, copy_existing=True, num_threads=threads)"
    sample_effect: "changes"
    sample_light: "no"
    post: .memmap_(
    example: episode.memmap_(folder)
    existsok: " existsok=True,"
    tail: ""
    copies: ""
    inplace: "yes"
    main: "yes"
    summary: Write the leaves to files, and make this tensordict map them.
    result: The tensordict itself.
  - {op: memmap, owner: "", type: function, data: "data, ", pre: "tensordict.memmap(", post: ", ", example: "tensordict.memmap(episode, folder)", existsok: " existsok=True,", sample_call: "tensordict.memmap(td, path, copy_existing=True, num_threads=threads)"}
  - {op: save, owner: "", type: function, data: "data, ", pre: "tensordict.save(", post: ", ", example: "tensordict.save(episode, folder)", sample_call: "tensordict.save(td, path, copy_existing=True, num_threads=threads)"}
entries:
  - name: $owner$op
    type: $type
    summary: $summary
    signature: (${data}prefix=None, copy_existing=False, *, num_threads=0, return_early=False, share_non_tensor=False,$existsok robust_key=True,$tail atomic=False)
    params:
      data: {if: $data, type: TensorCollection, text: What to save.}
      prefix: {type: str | Path | None, text: Where to write.}
      copy_existing: {type: bool, text: Whether a leaf that has a file elsewhere may be copied.}
      num_threads: {type: int, text: How many threads write. With 0 or 1 the caller does.}
      return_early: {type: bool, text: Whether to return while the threads still write.}
      share_non_tensor: {type: bool, text: Whether processes see each other's writes to non-tensor data.}
      existsok: {if: $existsok, type: bool, text: Whether files that exist may be overwritten.}
      robust_key: {type: bool | None, text: Whether to escape keys in file names. None means True.}
      archive: {if: $copies, type: bool | None, text: "Whether to write one file. By default, if `prefix` ends in `.tdz`."}
      compression: {if: $copies, type: str | int | None, text: "For an archive: `stored`, `deflate`, `bzip2`, `lzma`, from Python 3.14 `zstd`, or a constant of `zipfile`."}
      atomic: {type: bool, text: Whether to replace the directory as a whole.}
    returns: {type: Self | TensorDictFuture, text: $result}
    see: [TensorDictBase.load_memmap, TensorDictBase.memmap_like, saved-data, durability, directory-format]
    uses: [saved-files, saved-sample]
    given: |
      td = sample()
    clauses:
      writes:
        text: Each tensor goes to a file of its own, and each nested tensordict to a folder. Missing folders are made.
        check: |
          >>> _ = ${pre}td${post}Path("runs/first"))
          >>> files("runs/first")
          ['meta.json', 'next/done.memmap', 'next/meta.json', 'obs.memmap']
          >>> plain(load("runs/first"))
          {'next': {'done': [False, True]}, 'obs': [0.0, 1.0]}
      maps:
        text: The leaves of the result are those files. A write into one reaches its file, and not the tensor that was saved.
        check: |
          >>> obs = td["obs"]
          >>> mapped = ${pre}td${post}"saved")
          >>> _ = mapped.set_("obs", full([2], 7.0))
          >>> type(mapped["obs"]) is Mapped, plain(load("saved"))["obs"], obs
          (True, [7.0, 7.0], tensor([0., 1.]))
      metadata:
        text: The result is memory-mapped, locked and on the CPU. It keeps the batch size and the names.
        check: |
          >>> mapped = ${pre}td.refine_names("time")${post}"saved")
          >>> mapped.is_memmap(), mapped["next"].is_locked, mapped.device, batch(mapped), mapped.names
          (True, True, device(type='cpu'), [2], ['time'])
      source-kept:
        if: $copies
        text: The tensordict is not changed.
        check: |
          >>> ${pre}td${post}"saved") is td, td.is_memmap(), td.is_locked, td.device, type(td["obs"]) is Mapped
          (False, False, False, None, False)
      in-place:
        if: $inplace
        text: The tensordict is the result. Its nested tensordicts stay the same objects, and a lock is no obstacle.
        check: |
          >>> nested = td["next"]
          >>> ${pre}td.lock_()${post}"saved") is td, td["next"] is nested, type(nested["done"]) is Mapped
          (True, True, True)
      class:
        if: $main
        text: A lazy stack and a tensorclass keep their class.
        check: |
          >>> stack = ${pre}tensordict.lazy_stack([sample(), sample()])${post}"stack")
          >>> type(stack).__name__, type(stack[1]["obs"]) is Mapped, stack.is_memmap()
          ('LazyStackedTensorDict', True, True)
          >>> step = ${pre}Step(obs=ones(2), batch_size=[2])${post}"step")
          >>> type(step) is Step, type(step.obs) is Mapped, step.is_memmap()
          (True, True, True)
      anonymous:
        text: With no `prefix`, the leaves go to memory that has no file and that child processes share.
        needs: [fork]
        uses: [forked]
        check: |
          >>> mapped = ${pre}td${post})
          >>> in_child(lambda: mapped["obs"].fill_(5)), plain(mapped)["obs"], files(".")
          (0, [5.0, 5.0], [])
      own-directory:
        text: With no `prefix`, a tensordict that was mapped or loaded from a directory is written there.
        check: |
          >>> ${pre}td.memmap("saved")${post}).saved_path, ${pre}load("saved")${post}).saved_path
          (PosixPath('saved'), PosixPath('saved'))
      stays-connected:
        if: $main
        text: A leaf that already maps its file keeps it, so other mappings of that file stay connected.
        check: |
          >>> mapped = td.memmap("saved")
          >>> other = load("saved")
          >>> _ = ${pre}mapped${post}"saved").fill_("obs", 3)
          >>> plain(other)["obs"]
          [3.0, 3.0]
      copy-existing:
        text: With `copy_existing=True`, a leaf that has a file is copied to the new one.
        check: |
          >>> _ = ${pre}td.memmap("first")${post}"second", copy_existing=True).fill_("obs", 3)
          >>> plain(load("first"))["obs"], plain(load("second"))["obs"]
          ([0.0, 1.0], [3.0, 3.0])
      threads:
        text: Threads write the same data.
        check: |
          >>> assert_same(${pre}td${post}"saved", num_threads=2), sample())
          >>> assert_same(load("saved"), sample())
      return-early:
        text: With `return_early=True` and several threads, the result is a [[utils.TensorDictFuture]].
        check: |
          >>> future = ${pre}td${post}"saved", num_threads=2, return_early=True)
          >>> isinstance(future, tensordict.utils.TensorDictFuture), future.result().is_memmap()
          (True, True)
          >>> ${pre}sample()${post}"other", return_early=True).is_memmap()
          True
      share-non-tensor:
        text: With `share_non_tensor=True`, a process sees what another writes into non-tensor data.
        needs: [fork]
        uses: [forked]
        check: |
          >>> mapped = ${pre}TensorDict(phase="train")${post}"saved", share_non_tensor=True)
          >>> in_child(lambda: mapped.update_(TensorDict(phase="eval"))), mapped["phase"]
          (0, 'eval')
      robust-key:
        text: Keys are escaped in file names, unless `robust_key=False`.
        check: |
          >>> for folder, robust in {"on": True, "default": None, "off": False}.items():
          ...     _ = ${pre}TensorDict({"top speed": ones(1)})${post}folder, robust_key=robust)
          ...     print(files(folder)[1])
          top%20speed.memmap
          top%20speed.memmap
          top speed.memmap
      archive:
        if: $copies
        text: A `prefix` that ends in `.tdz` names an archive, and `archive` overrides that.
        check: |
          >>> _ = ${pre}td${post}"a.tdz"), ${pre}td${post}"b.bin", archive=True), ${pre}td${post}"c.tdz", archive=False)
          >>> [zipfile.is_zipfile(name) for name in ("a.tdz", "b.bin")], Path("c.tdz").is_dir()
          ([True, True], True)
      archive-result:
        if: $copies
        text: For an archive the result is as it loads. It is unlocked, and writes into it stay in memory.
        check: |
          >>> mapped = ${pre}td${post}"saved.tdz").fill_("obs", 3)
          >>> mapped.is_locked, mapped.is_memmap(), plain(load("saved.tdz"))["obs"]
          (False, False, [0.0, 1.0])
      archive-class:
        if: $copies
        text: For an archive, a `TypedTensorDict` gives a result of its own class.
        standard_from: "0.16"
        given: |
          class State(tensordict.TypedTensorDict):
              obs: torch.Tensor
          td = State(obs=ones(2), batch_size=[2])
        check: |
          >>> type(${pre}td${post}"state.tdz")) is State
          True
      compression:
        if: $copies
        text: "`compression` applies to the tensors of an archive."
        check: |
          >>> for method in ("stored", "deflate", "bzip2", "lzma", zipfile.ZIP_DEFLATED):
          ...     assert_same(${pre}td${post}"saved.tdz", compression=method), sample())
          ...     print(zipfile.ZipFile("saved.tdz").getinfo("obs.memmap").compress_type, end=" ")
          0 8 12 14 8
      atomic:
        text: With `atomic=True` the directory is replaced as a whole, and other files in it go.
        check: |
          >>> _ = TensorDict(old=ones(1)).save("saved"), Path("saved/notes.txt").write_text("mine")
          >>> mapped = ${pre}td${post}"saved", atomic=True).fill_("obs", 3)
          >>> files("."), plain(load("saved"))["obs"]
          (['saved/meta.json', 'saved/next/done.memmap', 'saved/next/meta.json', 'saved/obs.memmap'], [3.0, 3.0])
      atomic-view:
        if: $main
        text: With `atomic=True`, a view can be saved over the directory that it maps.
        check: |
          >>> _ = ${pre}td.memmap("saved")[1:]${post}"saved", atomic=True, copy_existing=True)
          >>> plain(load("saved"))
          {'next': {'done': [True]}, 'obs': [1.0]}
    raises:
      has-file:
        type: RuntimeError
        when: A leaf has a file in another directory, and `copy_existing=False`.
        call: ${pre}td.memmap("first")${post}"second")
        control: ${pre}td.memmap("first")${post}"first")
      exists:
        if: $existsok
        type: RuntimeError
        when: The file of a leaf exists, and `existsok=False`.
        call: sample().save("saved"); ${pre}td${post}"saved", existsok=False)
        control: sample().save("saved"); ${pre}td${post}"saved")
      shared:
        if: $inplace
        type: RuntimeError
        when: The tensordict is in shared memory.
        call: ${pre}td.share_memory_()${post}"saved")
        control: td.share_memory_().memmap("saved")
      stored:
        if: $inplace
        type: RuntimeError
        when: The leaves live outside the process, as in an HDF5 file. [[TensorDictBase.memmap]] makes a copy of those.
        needs: [h5py]
        call: td.to_h5("data.h5").memmap_("saved")
        control: td.to_h5("data.h5").memmap("saved")
      atomic-foreign:
        type: RuntimeError
        when: With `atomic=True`, the directory holds files but no saved tensordict. They stay.
        call: os.mkdir("docs"); Path("docs/thesis.txt").touch(); ${pre}td${post}"docs", atomic=True)
        control: os.mkdir("docs"); ${pre}td${post}"docs", atomic=True)
        after: |
          >>> files(".")
          ['docs/thesis.txt']
      atomic-exists:
        if: $existsok
        type: RuntimeError
        when: With `atomic=True` and `existsok=False`, the directory is not empty.
        call: TensorDict().save("saved"); ${pre}td${post}"saved", atomic=True, existsok=False)
        control: TensorDict().save("saved"); ${pre}td${post}"saved", existsok=False)
      atomic-has-file:
        if: $main
        type: RuntimeError
        when: With `atomic=True`, a leaf has a file, even in that directory, and `copy_existing=False`.
        call: ${pre}td.memmap("saved")${post}"saved", atomic=True)
        control: ${pre}td.memmap("saved")${post}"saved", atomic=True, copy_existing=True)
        after: |
          >>> assert_same(load("saved"), sample())
      atomic-file:
        type: NotADirectoryError
        when: With `atomic=True`, `prefix` is a file.
        call: Path("saved").touch(); ${pre}td${post}"saved", atomic=True)
        control: ${pre}td${post}"saved", atomic=True)
      atomic-nowhere:
        type: ValueError
        when: With `atomic=True` there is no directory to write to.
        call: ${pre}td${post}atomic=True)
        control: ${pre}td${post})
      atomic-early:
        type: NotImplementedError
        when: "`return_early=True` comes with `atomic=True`."
        call: ${pre}td${post}"saved", atomic=True, num_threads=2, return_early=True)
        control: ${pre}td${post}"saved", atomic=True, num_threads=2)
      archive-nowhere:
        if: $copies
        type: ValueError
        when: "`archive=True` comes without `prefix`."
        call: ${pre}td${post}archive=True)
        control: ${pre}td${post}archive=False)
      archive-early:
        if: $copies
        type: NotImplementedError
        when: "`return_early=True` comes with an archive."
        call: ${pre}td${post}"saved.tdz", num_threads=2, return_early=True)
        control: ${pre}td${post}"saved.tdz", num_threads=2)
      compression-directory:
        if: $copies
        type: ValueError
        when: "`compression` comes without an archive."
        call: ${pre}td${post}"saved", compression="deflate")
        control: ${pre}td${post}"saved.tdz", compression="deflate")
      compression-unknown:
        if: $copies
        type: ValueError
        when: "`compression` names no method."
        call: ${pre}td${post}"saved.tdz", compression="rar")
        control: ${pre}td${post}"saved.tdz", compression="lzma")
    samples:
      result: {call: $sample_call, effect: $sample_effect, needs: [eager], light: $sample_light}
      anonymous: {if: $sample_if, call: "td.memmap(copy_existing=True, num_threads=threads)", effect: view, needs: [eager]}
      reloaded:
        if: $sample_if2
        call: |
          td.memmap(path, copy_existing=True, num_threads=threads)
          tensordict.load_memmap(path, allow_pickle=True)
        effect: reads
        needs: [eager]
        ignores: [names, device, lock]
      saved-twice:
        if: $sample_if3
        call: |
          td.memmap(path, copy_existing=True).memmap(path, copy_existing=True)
          tensordict.load_memmap(path, allow_pickle=True)
        effect: reads
        needs: [eager]
        ignores: [names, device, lock]
      archive:
        if: $sample_if3
        call: 'td.memmap(f"{path}.tdz", copy_existing=True, num_threads=threads)'
        effect: view
        light: yes
        needs: [eager]
        ignores: [names, device, lock]
      part-over-whole:
        if: $sample_if3
        call: |
          td.memmap(path, copy_existing=True)[1:].memmap(path, copy_existing=True)
          tensordict.load_memmap(path, allow_pickle=True)
        effect: reads
        light: yes
        needs: [eager]
        ignores: [names, device, lock]
    examples:
      episode:
        text: Save an episode, and open it again.
        needs: [cpu]
        code: |
          >>> import tempfile
          >>> import tensordict
          >>> episode = tensordict.TensorDict(reward=[0.0, 0.5, 1.0], batch_size=[3])
          >>> with tempfile.TemporaryDirectory() as folder:
          ...     _ = $example
          ...     print(tensordict.load(folder)["reward"])
          MemoryMappedTensor([0.0000, 0.5000, 1.0000])
guides:
  TensorDictBase.save:
    usage: |
      Use `save` to store a dataset or a checkpoint, and [[TensorDictBase.load]] to open it. It writes raw tensors and
      JSON, so loading is quick and can read just a part. Give a folder, or a name that ends in `.tdz` for a single
      file.

      [[TensorDictBase.memmap]] does the same, and is the usual name when you go on to work with the result.
      [[TensorDictBase.memmap_]] moves this tensordict itself to disk. For a file that other tools read, use
      [[TensorDictBase.to_h5]].
    examples:
      what-is-written:
        text: Each tensor is a file, and each nested tensordict a folder.
        needs: [cpu]
        code: |
          >>> import os
          >>> import torch
          >>> from tensordict import TensorDict
          >>> _ = TensorDict(obs=torch.zeros(3, 2), next={"reward": torch.ones(3)}, batch_size=[3]).save("steps")
          >>> sorted(os.listdir("steps"))
          ['meta.json', 'next', 'obs.memmap']
          >>> TensorDict.load("steps")["next", "reward"].tolist()
          [1.0, 1.0, 1.0]
      single-file:
        text: A name that ends in `.tdz` gives one file, which `compression` can shrink.
        code: |
          >>> import os
          >>> import torch
          >>> from tensordict import TensorDict
          >>> _ = TensorDict(mask=torch.zeros(100_000)).save("masks.tdz", compression="deflate")
          >>> os.path.getsize("masks.tdz") < 5000, TensorDict.load("masks.tdz")["mask"].shape
          (True, torch.Size([100000]))
  TensorDictBase.memmap:
    usage: >-
      Use `memmap` to put data on disk and go on working with it there, for instance to share a dataset among loader
      processes. It returns a tensordict whose tensors are the files, and leaves this one in memory.
      [[TensorDictBase.memmap_]] converts this one instead. [[TensorDictBase.memmap_like]] makes files of the right
      size without copying the values.
    examples:
      result-is-the-file:
        text: A write to the result reaches the file, and not the original.
        needs: [cpu]
        code: |
          >>> from tensordict import TensorDict
          >>> scores = TensorDict(score=[1, 2, 3], batch_size=[3])
          >>> on_disk = scores.memmap("scores")
          >>> on_disk[0] = {"score": 99}
          >>> TensorDict.load("scores")["score"].tolist(), scores["score"].tolist()
          ([99, 2, 3], [1, 2, 3])
  TensorDictBase.memmap_:
    usage: >-
      Use `memmap_` to move a tensordict to disk when other code already holds it, or to free its memory. Its tensors
      are replaced by files, and it is locked, so write in place from then on. [[TensorDictBase.memmap]] returns a
      mapped copy and leaves the original as it is.
    examples:
      now-on-disk:
        text: The tensordict itself changes.
        needs: [cpu]
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> buffer = TensorDict(reward=torch.zeros(3), batch_size=[3])
          >>> _ = buffer.memmap_("rewards")
          >>> type(buffer["reward"]).__name__, buffer.is_locked
          ('MemoryMappedTensor', True)
