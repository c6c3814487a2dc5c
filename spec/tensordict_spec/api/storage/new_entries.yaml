family: new-mapped-entries
defaults: {shape: "yes", tensor: "", storage: "", allocates: "yes", sample_call: "td.memmap_(path).make_memmap((\"agent\", \"new\"), (3, 2, 5), dtype=torch.int16)\ntensordict.load_memmap(path, allow_pickle=True)", sample_light: "yes"}
members:
  - op: make_memmap
    sample_light: "no"
    summary: Add a memory-mapped entry whose elements are not set, and return it.
    signature: (key, shape, *, dtype=None, robust_key=True)
    arguments: (2, 3)
    example: ("value", [2])
  - op: make_memmap_from_tensor
    sample_call: "td.memmap_(path).make_memmap_from_tensor((\"agent\", \"new\"), other.get(\"obs\"))\ntensordict.load_memmap(path, allow_pickle=True)"
    summary: Add a memory-mapped copy of a tensor, and return it.
    signature: (key, tensor, *, copy_data=True, robust_key=True)
    arguments: ones(2, 3)
    example: ("value", torch.zeros(2))
    shape: ""
    tensor: "yes"
  - op: make_memmap_from_storage
    sample_call: "td.memmap_(path)\nstorage = torch.UntypedStorage.from_file(f\"{path}/agent/new.memmap\", shared=True, nbytes=24)\ntd.make_memmap_from_storage((\"agent\", \"new\"), storage, (3, 2), dtype=torch.float32).fill_(1)\ntensordict.load_memmap(path, allow_pickle=True)"
    summary: Add a memory-mapped entry on an existing storage, and return it.
    signature: (key, storage, shape, *, dtype=None, robust_key=True)
    arguments: torch.UntypedStorage.from_file(file, True, 24), (2, 3)
    example: ("value", torch.UntypedStorage.from_file(f"{folder}/value.memmap", True, 8), [2])
    storage: "yes"
    allocates: ""
entries:
  - name: TensorDictBase.$op
    summary: $summary
    signature: $signature
    params:
      key: {type: NestedKey, text: The new key.}
      tensor: {if: $tensor, type: torch.Tensor, text: What to copy.}
      storage: {if: $storage, type: torch.UntypedStorage, text: A mapping of the file that the entry is to have.}
      shape: {if: $shape, type: torch.Size | torch.Tensor, text: "The sizes, or a row of sizes for each element of a nested tensor."}
      dtype: {if: $shape, type: torch.dtype | None, text: By default that of torch.}
      copy_data: {if: $tensor, type: bool, text: "Whether to copy the elements, beside the shape and dtype."}
      robust_key: {type: bool | None, text: Whether to escape the key in the file name. None means True.}
    returns: {type: MemoryMappedTensor, text: The new entry.}
    see: [TensorDictBase.memmap_refresh_]
    uses: [saved-files, saved-sample]
    given: |
      td = sample().memmap("saved")

      def add(td, key, file="saved/value.memmap", robust_key=True):
          return td.$op(key, $arguments, robust_key=robust_key)
    clauses:
      adds:
        text: The entry is added despite the lock, which stays. It maps a file in the directory, and later loads have it.
        check: |
          >>> value = add(td, "value").fill_(4)
          >>> td["value"] is value, type(value) is Mapped, td.is_locked
          (True, True, True)
          >>> load("saved")["value"].tolist()
          [[4.0, 4.0, 4.0], [4.0, 4.0, 4.0]]
      others:
        text: Another tensordict on that directory stays connected, and gets the entry when it refreshes.
        check: |
          >>> other = load("saved").memmap_()
          >>> _ = add(td, "value"), td.fill_("obs", 3)
          >>> "value" in other, plain(other)["obs"], "value" in other.memmap_refresh_()
          (False, [3.0, 3.0], True)
      nested:
        text: A nested key goes to the folder of its tensordict.
        check: |
          >>> _ = add(td, ("next", "value"), "saved/next/value.memmap")
          >>> shapes(load("saved"))["next"]
          {'done': [2], 'value': [2, 3]}
      new-branch:
        if: $allocates
        text: Missing nested tensordicts are made, and are memory-mapped.
        check: |
          >>> _ = add(td, ("critic", "target", "value"))
          >>> shapes(load("saved"))["critic"], td["critic", "target"].is_memmap()
          ({'target': {'value': [2, 3]}}, True)
      anonymous:
        if: $allocates
        text: In a tensordict without a directory, the entry has no file.
        check: |
          >>> type(add(sample().memmap(), "value")) is Mapped, "value.memmap" in files("saved")
          (True, False)
      dtype:
        if: $shape
        text: The entry has `dtype`.
        check: |
          >>> file = "saved/value.memmap"
          >>> td.$op("value", $arguments, dtype=torch.int32).dtype, load("saved")["value"].dtype
          (torch.int32, torch.int32)
      copies:
        if: $tensor
        text: The entry is a copy. With `copy_data=False` it takes only the shape and dtype.
        check: |
          >>> source = tensor([7, 9])
          >>> value = td.$op("value", source)
          >>> value.tolist(), shares(value, source)
          ([7, 9], False)
          >>> blank = td.$op("blank", source, copy_data=False)
          >>> blank.shape, blank.dtype, blank.tolist() == [7, 9]
          (torch.Size([2]), torch.int64, False)
      nested-tensor:
        if: $allocates
        text: The entry can be a nested tensor.
        check: |
          >>> model = torch.nested.nested_tensor([ones(1), ones(3)]) if "$tensor" else tensor([[1], [3]])
          >>> _ = td.$op("words", model)
          >>> [len(row) for row in load("saved")["words"].unbind(0)]
          [1, 3]
      shares:
        if: $storage
        text: The entry uses the memory of the storage.
        check: |
          >>> storage = torch.UntypedStorage.from_file("saved/value.memmap", True, 8)
          >>> td.$op("value", storage, (2,)).data_ptr() == storage.data_ptr()
          True
      nested-storage:
        if: $storage
        text: A table of sizes gives a nested tensor.
        check: |
          >>> _ = td.$op("words", torch.UntypedStorage.from_file("saved/words.memmap", True, 16), tensor([[1], [3]]))
          >>> [len(row) for row in load("saved")["words"].unbind(0)]
          [1, 3]
      robust-key:
        text: The key is escaped in the file name, unless `robust_key=False`.
        check: |
          >>> Path(add(td, "q one", "saved/q%20one.memmap").filename).name
          'q%20one.memmap'
          >>> Path(add(td, "q two", "saved/q two.memmap", robust_key=False).filename).name
          'q two.memmap'
      two-writers:
        text: An entry that another tensordict has added meanwhile stays saved.
        profile: hardened
        check: |
          >>> _ = load("saved").memmap_().make_memmap("extra", (2,)), add(td, "value")
          >>> sorted(load("saved").keys())
          ['extra', 'next', 'obs', 'value']
      no-file:
        if: $storage
        text: >-
          In a directory, a storage that has no file cannot be saved. The call raises a `RuntimeError`, as
          [[TensorDictBase.$op::unsaved]] asks, or gives a `FutureWarning`.
        check: |
          >>> with warnings.catch_warnings(action="error", category=FutureWarning):
          ...     try:
          ...         _ = td.$op("value", ones(2).untyped_storage(), (2,))
          ...     except (FutureWarning, RuntimeError):
          ...         print("value" in load("saved"))
          False
    raises:
      unsaved:
        if: $storage
        type: RuntimeError
        when: The tensordict has a directory, and the storage has no file. No entry is added.
        profile: hardened
        call: td.$op("value", ones(2).untyped_storage(), (2,))
        control: add(td, "value")
        mentions: [value, make_memmap_from_tensor]
        after: |
          >>> "value" in td
          False
      not-mapped:
        type: RuntimeError
        when: The tensordict is not memory-mapped.
        call: add(td.unlock_(), "value")
        control: add(td, "value")
      exists:
        type: RuntimeError
        when: The key exists.
        call: add(td, "value"); add(td, "value")
        control: add(td, "value")
      other-file:
        if: $storage
        type: RuntimeError
        when: The storage maps a file other than that of the entry.
        call: add(td, "value", "elsewhere.memmap")
        control: add(td, "value")
      misfit:
        if: $allocates
        type: RuntimeError
        when: The shape does not start with the batch size. The directory is not changed.
        profile: hardened
        call: short = sample()[:1].memmap("short"); before = contents("short"); add(short, ("critic", "value"))
        control: add(td, ("critic", "value"))
        mentions: [value]
        after: |
          >>> contents("short") == before, sorted(short.keys())
          (True, ['next', 'obs'])
    samples:
      inner:
        call: $sample_call
        effect: changes
        needs: [eager, free-inner-keys, stable-leaves, free-keys]
        ignores: [names, device, lock]
        light: $sample_light
    examples:
      add-values:
        text: Add a column to saved data.
        needs: [cpu]
        code: |
          >>> import tempfile, torch
          >>> from tensordict import TensorDict
          >>> with tempfile.TemporaryDirectory() as folder:
          ...     data = TensorDict(reward=[0.0, 1.0], batch_size=[2]).memmap(folder)
          ...     value = data.$op$example
          ...     value[:] = data["reward"] * 2
          ...     print(TensorDict.load(folder)["value"])
          MemoryMappedTensor([0., 2.])
