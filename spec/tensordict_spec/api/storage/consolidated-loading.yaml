family: from-consolidated
members:
  - {name: from_consolidated, type: function, load: tensordict.from_consolidated, sample_call: "td.consolidate(path, num_threads=threads)\ntensordict.from_consolidated(path)", sample_light: "no"}
  - {name: TensorDictBase.from_consolidated, type: method, load: tensordict.TensorDict.from_consolidated, sample_call: "td.consolidate(path, num_threads=threads)\nTensorDict.from_consolidated(path)", sample_light: "yes"}
entries:
  - name: $name
    type: $type
    summary: Load a consolidated file, as a copy-on-write map of it.
    signature: (filename)
    params:
      filename: {type: str | Path, text: "A file that [[TensorDictBase.consolidate]] wrote."}
    returns: {type: TensorDictBase, text: What the file holds.}
    see: [consolidated-format]
    needs: [cpu]
    given: |
      td = dense({"obs": count(2, 3), "next": {"step": arange(2)}}, [2], names=["env"])
      td.consolidate("td.bin")
      whole = Path("td.bin").read_bytes()
    clauses:
      loads:
        text: The result has the entries, batch size and names that were written. It is consolidated, and not locked.
        check: |
          >>> loaded = $load(filename=Path("td.bin"))
          >>> assert_same(loaded, td)
          >>> loaded.names, loaded.is_consolidated(), loaded.is_locked
          (['env'], True, False)
          >>> shares(loaded["obs"], loaded["next", "step"])
          True
      private:
        text: Writes into the result do not reach the file.
        check: |
          >>> $load("td.bin")["obs"].fill_(7)[0]
          tensor([7., 7., 7.])
          >>> Path("td.bin").read_bytes() == whole
          True
      stacks:
        text: Lazy stacks come back lazy, with members that may differ, and non-tensor data keeps its values.
        check: |
          >>> members = TensorDict(obs=ones(1), task="reach"), TensorDict(obs=ones(2), task="push")
          >>> _ = tensordict.lazy_stack(members).consolidate("stack.bin")
          >>> [plain(member) for member in $load("stack.bin").tensordicts]
          [{'obs': [1.0], 'task': 'reach'}, {'obs': [1.0, 1.0], 'task': 'push'}]
      tensorclass:
        text: A nested tensorclass keeps its class. One at the top level takes the class on which the method is called.
        check: |
          >>> class Pose(tensordict.TensorClass):
          ...     angle: torch.Tensor
          >>> _ = TensorDict(arm=Pose(ones(2))).consolidate("arm.bin"), Pose(ones(2)).consolidate("pose.bin")
          >>> [type(x).__name__ for x in ($load("arm.bin")["arm"], $load("pose.bin"), Pose.from_consolidated("pose.bin"))]
          ['Pose', 'TensorDict', 'Pose']
      any-key:
        text: Any string comes back as a key, also one that the format uses.
        profile: hardened
        check: |
          >>> keys = ["cls", "leaves", "non_tensors", "cls_metadata", "_total_bytes", "<KEY>cls", "<NJT_VALUES>x", ""]
          >>> odd = dense({key: {inner: ones(1) for inner in keys} for key in keys}, [])
          >>> _ = odd.consolidate("odd.bin")
          >>> assert_same($load("odd.bin"), odd)
      exact-objects:
        text: Tuples stay tuples, the keys of a dict keep their types, and [[MetaData]] keeps its class.
        profile: hardened
        check: |
          >>> _ = td.set("sizes", tensordict.MetaData({1: (64, 64)})).consolidate("td.bin")
          >>> loaded = $load("td.bin")
          >>> loaded["sizes"], type(loaded.get("sizes")).__name__
          ({1: (64, 64)}, 'MetaData')
    raises:
      missing:
        type: FileNotFoundError
        when: There is no such file. None is made.
        profile: hardened
        call: $load("other.bin")
        control: $load("td.bin")
        after: |
          >>> Path("other.bin").exists()
          False
      truncated:
        type: RuntimeError
        when: The file is cut short. The error names it.
        profile: hardened
        call: Path("td.bin").write_bytes(whole[:-3]); $load("td.bin")
        control: $load("td.bin")
        mentions: [td.bin]
      data-lost:
        type: RuntimeError
        when: The block is shorter than the metadata says. The file is left as it is.
        profile: hardened
        call: Path("td.bin").write_bytes(whole[8:]); $load("td.bin")
        control: $load("td.bin")
        mentions: [td.bin]
        after: |
          >>> Path("td.bin").read_bytes() == whole[8:]
          True
      contradiction:
        type: RuntimeError
        when: The metadata contradicts itself, as with a leaf that does not start with the batch size.
        profile: hardened
        call: Path("td.bin").write_bytes(whole.replace(b"[2, 3]", b"[3, 2]")); $load("td.bin")
        control: $load("td.bin")
        mentions: [td.bin, obs]
      unknown-class:
        type: RuntimeError
        when: The file names a class that is not defined. Its module is not imported.
        profile: hardened
        given: |
          import sys
          class Pose(tensordict.TensorClass):
              angle: torch.Tensor
          TensorDict(arm=Pose(ones(2))).consolidate("td.bin")
          whole = Path("td.bin").read_bytes()
        call: Path("td.bin").write_bytes(whole.replace(b"__main__.", b"tabnanny.")); $load("td.bin")
        control: $load("td.bin")
        mentions: [td.bin, tabnanny.Pose]
        after: |
          >>> "tabnanny" in sys.modules
          False
    samples:
      round-trip: {call: $sample_call, effect: reads, needs: [eager], ignores: [lock, device], light: $sample_light}
      buffered:
        call: |
          td.consolidate(path, use_buffer=True)
          $load(path)
        effect: reads
        light: yes
        needs: [eager]
        ignores: [names, device, lock]
    examples:
      checkpoint:
        text: A checkpoint in one file.
        code: |
          >>> import tensordict
          >>> _ = tensordict.TensorDict(epoch=12, best={"loss": 0.25}).consolidate("run.bin")
          >>> $load("run.bin")["best", "loss"]
          tensor(0.2500)
