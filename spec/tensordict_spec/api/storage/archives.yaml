name: is_memmap_archive
type: function
summary: Tell whether a path is a tensordict archive.
signature: (path)
params:
  path: {type: str | Path, text: Any path.}
returns: {type: bool, text: The answer.}
see: [archive-format]
uses: [saved-files, saved-sample]
clauses:
  archive:
    text: An archive is a zip file with `meta.json` at its top, whatever its name.
    check: |
      >>> _ = sample().save("saved.bin", archive=True)
      >>> tensordict.is_memmap_archive(Path("saved.bin"))
      True
  others:
    text: A directory, a missing path, another zip file and any other file are not.
    check: |
      >>> _ = sample().save("saved"), shutil.make_archive("nested", "zip", ".", "saved")
      >>> [tensordict.is_memmap_archive(path) for path in ("saved", "none.tdz", "nested.zip", "saved/meta.json")]
      [False, False, False, False]
examples:
  check:
    text: Tell an archive from its folder.
    needs: [cpu]
    code: |
      >>> import tempfile
      >>> from tensordict import TensorDict, is_memmap_archive
      >>> with tempfile.TemporaryDirectory() as folder:
      ...     _ = TensorDict(step=1).save(f"{folder}/state.tdz")
      ...     print(is_memmap_archive(f"{folder}/state.tdz"), is_memmap_archive(folder))
      True False
---
name: pack_memmap
type: function
summary: Write the files of a saved directory into one archive.
signature: (prefix, archive_path, *, compression=None, compresslevel=None)
params:
  prefix: {type: str | Path, text: The directory.}
  archive_path: {type: str | Path, text: The file to write.}
  compression: {type: str | int | None, text: "`stored`, `deflate`, `bzip2`, `lzma`, from Python 3.14 `zstd`, or a constant of `zipfile`."}
  compresslevel: {type: int | None, text: As in `zipfile`.}
returns: {type: Path, text: The archive.}
see: [unpack_memmap, archive-format]
uses: [saved-files, saved-sample]
given: |
  sample().save("saved")
clauses:
  packs:
    text: The entries are the files of the directory, and the archive loads as it does.
    check: |
      >>> _ = Path("saved/notes.txt").write_text("mine")
      >>> tensordict.pack_memmap("saved", "saved.tdz") == Path("saved.tdz")
      True
      >>> with zipfile.ZipFile("saved.tdz") as archive:
      ...     {name: archive.read(name) for name in archive.namelist()} == contents("saved")
      True
      >>> assert_same(load("saved.tdz"), sample())
  compression:
    text: "`compression` and `compresslevel` apply to the tensors."
    check: |
      >>> _ = TensorDict(pixels=zeros(1000)).save("dark")
      >>> def size(method=None, level=None):
      ...     archive = tensordict.pack_memmap("dark", "dark.tdz", compression=method, compresslevel=level)
      ...     return zipfile.ZipFile(archive).getinfo("pixels.memmap").compress_size
      >>> size(), size("deflate") < 100, size("deflate", 0) > 4000
      (4000, True, True)
  replaces:
    text: An archive that exists gives way to a new file. A symlink is followed, and another hard link keeps the old content.
    check: |
      >>> _ = TensorDict(old=ones(1)).save("saved.tdz")
      >>> os.link("saved.tdz", "hard.tdz"); os.symlink("saved.tdz", "soft.tdz")
      >>> _ = tensordict.pack_memmap("saved", "soft.tdz")
      >>> "obs" in load("saved.tdz"), "obs" in load("hard.tdz"), os.path.islink("soft.tdz")
      (True, False, True)
raises:
  not-saved:
    type: ValueError
    when: The directory has no `meta.json`.
    call: os.remove("saved/meta.json"); tensordict.pack_memmap("saved", "saved.tdz")
    control: tensordict.pack_memmap("saved", "saved.tdz")
  inside:
    type: ValueError
    when: The archive would lie inside the directory.
    call: tensordict.pack_memmap("saved", "saved/all.tdz")
    control: tensordict.pack_memmap("saved", "all.tdz")
  own-file:
    type: ValueError
    when: The archive is a link to one of the directory's files.
    call: os.link("saved/obs.memmap", "all.tdz"); tensordict.pack_memmap("saved", "all.tdz")
    control: sample().save("all.tdz"); tensordict.pack_memmap("saved", "all.tdz")
samples:
  round-trip:
    call: |
      td.memmap(path, copy_existing=True)
      tensordict.pack_memmap(path, f"{path}.tdz")
      tensordict.load_memmap(f"{path}.tdz", allow_pickle=True)
    effect: reads
    light: yes
    needs: [eager]
    ignores: [names, device, lock]
examples:
  ship:
    text: Make one small file of a directory.
    needs: [cpu]
    code: |
      >>> import tempfile, torch
      >>> from tensordict import TensorDict, pack_memmap
      >>> with tempfile.TemporaryDirectory() as folder:
      ...     _ = TensorDict(mask=torch.zeros(100_000)).save(f"{folder}/data")
      ...     archive = pack_memmap(f"{folder}/data", f"{folder}/data.tdz", compression="deflate")
      ...     print(archive.stat().st_size < 2000)
      True
---
name: unpack_memmap
type: function
summary: Write the entries of an archive into a directory.
signature: (archive_path, prefix)
params:
  archive_path: {type: str | Path, text: The archive.}
  prefix: {type: str | Path, text: The directory.}
returns: {type: Path, text: The directory.}
see: [pack_memmap]
uses: [saved-files, saved-sample]
given: |
  sample().save("saved.tdz")
clauses:
  unpacks:
    text: It undoes [[pack_memmap]]. Missing folders are made.
    check: |
      >>> _ = sample().save("saved"), tensordict.pack_memmap("saved", "small.tdz", compression="lzma")
      >>> tensordict.unpack_memmap("small.tdz", "runs/copy") == Path("runs/copy"), contents("runs/copy") == contents("saved")
      (True, True)
  overwrites:
    text: The files of an older save are overwritten, and the user's others stay.
    check: |
      >>> _ = TensorDict(obs=ones(5)).save("saved"), Path("saved/notes.txt").write_text("mine")
      >>> assert_same(load(tensordict.unpack_memmap("saved.tdz", "saved")), sample())
      >>> Path("saved/notes.txt").read_text()
      'mine'
  older-save:
    text: Nothing of an older save in that directory loads afterwards.
    profile: hardened
    check: |
      >>> _ = tensordict.lazy_stack([sample()] * 3).save("stack"), tensordict.lazy_stack([sample()]).save("short.tdz")
      >>> batch(load(tensordict.unpack_memmap("short.tdz", "stack")))
      [1, 2]
raises:
  no-archive:
    type: ValueError
    when: The path is not an archive.
    call: Path("saved.tdz").write_text("text"); tensordict.unpack_memmap("saved.tdz", "saved")
    control: tensordict.unpack_memmap("saved.tdz", "saved")
  outside:
    type: ValueError
    when: The name of an entry leads outside the directory. Nothing is written.
    profile: hardened
    call: |
      with zipfile.ZipFile("saved.tdz", "a") as archive:
          archive.writestr("../stray.txt", "text")
      tensordict.unpack_memmap("saved.tdz", "saved")
    control: tensordict.unpack_memmap("saved.tdz", "saved")
    mentions: [../stray.txt]
    after: |
      >>> files(".")
      ['saved.tdz']
  checksum:
    type: ValueError
    when: An entry fails its checksum. What the directory held still loads.
    profile: hardened
    call: TensorDict(obs=ones(2)).save("saved"); load("saved.tdz", mode="r+").fill_("obs", 3); tensordict.unpack_memmap("saved.tdz", "saved")
    control: TensorDict(obs=ones(2)).save("saved"); tensordict.unpack_memmap("saved.tdz", "saved")
    mentions: [obs.memmap]
    after: |
      >>> plain(load("saved"))
      {'obs': [1.0, 1.0]}
examples:
  extract:
    text: Get a directory, which can grow, from an archive.
    needs: [cpu]
    code: |
      >>> import tempfile
      >>> from tensordict import TensorDict, unpack_memmap
      >>> with tempfile.TemporaryDirectory() as folder:
      ...     _ = TensorDict(step=3).save(f"{folder}/state.tdz")
      ...     print(TensorDict.load(unpack_memmap(f"{folder}/state.tdz", f"{folder}/state"))["step"])
      MemoryMappedTensor(3)
---
name: refresh_archive_checksums
type: function
summary: Make the checksums of an archive match what has been written into it.
signature: (archive_path)
params:
  archive_path: {type: str | Path, text: The archive.}
returns: {type: Path, text: The archive.}
see: [TensorDictBase.load_memmap, archive-format]
uses: [saved-files, saved-sample]
given: |
  sample().save("saved.tdz")
clauses:
  repairs:
    text: A write through `mode='r+'` leaves a stale checksum, which loading ignores and this mends.
    check: |
      >>> _ = load("saved.tdz", mode="r+").fill_("obs", 3)
      >>> zipfile.ZipFile("saved.tdz").testzip(), plain(load("saved.tdz"))["obs"]
      ('obs.memmap', [3.0, 3.0])
      >>> tensordict.refresh_archive_checksums("saved.tdz") == Path("saved.tdz"), zipfile.ZipFile("saved.tdz").testzip()
      (True, None)
  in-place:
    text: The file is changed in place, so mappings of it stay connected.
    check: |
      >>> td = load("saved.tdz", mode="r+").fill_("obs", 3)
      >>> _ = tensordict.refresh_archive_checksums("saved.tdz"), td.fill_("obs", 4)
      >>> plain(load("saved.tdz"))["obs"]
      [4.0, 4.0]
raises:
  no-archive:
    type: ValueError
    when: The path is not an archive.
    call: sample().save("saved"); tensordict.refresh_archive_checksums("saved")
    control: tensordict.refresh_archive_checksums("saved.tdz")
examples:
  fill-and-ship:
    text: Fill an archive, and leave it valid for any zip tool.
    needs: [cpu]
    code: |
      >>> import tempfile, zipfile
      >>> from tensordict import TensorDict, refresh_archive_checksums
      >>> with tempfile.TemporaryDirectory() as folder:
      ...     buffer = TensorDict(reward=0.0).expand(4).memmap_like(f"{folder}/buffer.tdz")
      ...     buffer["reward"][2] = 1.0
      ...     print(zipfile.ZipFile(refresh_archive_checksums(f"{folder}/buffer.tdz")).testzip())
      None
