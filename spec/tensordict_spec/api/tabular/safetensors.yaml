fixture: safetensors-files
text: "`reloaded` saves and loads. `described` writes a file by hand from a tree and tensors, and `stored` reads both back."
code: |
  import json, os
  from safetensors import safe_open
  from safetensors.torch import load_file, save_file
  from tensordict import NonTensorData, from_safetensors, lazy_stack, to_safetensors

  class Joint(tensordict.TensorClass):
      angle: torch.Tensor
      side: str = None

  def reloaded(data):
      to_safetensors(data, "td.safetensors")
      return from_safetensors("td.safetensors")

  def described(keys, tensors, version=1, **fields):
      root = {"batch_size": [2], "names": None, "keys": keys, **fields}
      save_file(tensors, "td.safetensors", {"tensordict": json.dumps({"version": version, "root": root})})
      return "td.safetensors"

  def stored(data):
      to_safetensors(data, "td.safetensors")
      return json.loads(safe_open("td.safetensors", "pt").metadata()["tensordict"])
---
name: to_safetensors
type: function
summary: Save a tensordict or a tensorclass as a safetensors file.
signature: (data, path)
params:
  data: {type: TensorDictBase, text: What to save.}
  path: {type: str | Path, text: The file.}
returns: {type: None, text: Nothing.}
see: [from_safetensors]
needs: [safetensors, cpu]
uses: [safetensors-files]
clauses:
  names:
    text: Each tensor is stored under its key joined by dots, so any safetensors reader opens the file.
    check: |
      >>> to_safetensors(make({"obs": count(2), "arm": {"step": arange(2)}}, [2]), Path("td.safetensors"))
      >>> sorted(load_file("td.safetensors").items())
      [('arm.step', tensor([0, 1])), ('obs', tensor([0., 1.]))]
  format:
    text: The metadata field `tensordict` holds JSON with the `version`, 1, and the `root` node. A node has `batch_size`, `names` and `keys`. A key leads to a `tensor` name, which may be `unbatched`, to a `non_tensor` value, or to a node under `td`. Readers pass over other fields.
    check: |
      >>> tree = stored(dense({"task": "push", "arm": {"scale": tensordict.UnbatchedTensor(ones(3))}}, [2], names=["env"]))
      >>> arm = {"batch_size": [2], "names": ["env"], "keys": {"scale": {"tensor": "arm.scale", "unbatched": True}}}
      >>> tree == {"version": 1, "root": {"batch_size": [2], "names": ["env"], "keys": {"task": {"non_tensor": "push"}, "arm": {"td": arm}}}}
      True
  format-classes:
    text: The node of a tensorclass also has `class`, the `repr` of its class. That of a lazy stack has `stack_dim`, and its tensors are stacked.
    check: |
      >>> stored(Joint(angle=ones(2)))["root"]["class"] == repr(Joint)
      True
      >>> stored(lazy_stack([dense({"obs": ones(3)}, [3])] * 2, 1))["root"]["stack_dim"], load_file("td.safetensors")["obs"].shape
      (1, torch.Size([3, 2]))
  views:
    text: Tensors that share memory, are not contiguous or need a gradient are saved by value, each on its own.
    check: |
      >>> weight = count(2, 2).requires_grad_()
      >>> td = reloaded(dense({"a": weight, "b": weight, "c": weight.T, "d": weight[1]}, [2]))
      >>> td["a"].zero_().requires_grad, plain(td.exclude("a"))
      (False, {'b': [[0.0, 1.0], [2.0, 3.0]], 'c': [[0.0, 2.0], [1.0, 3.0]], 'd': [2.0, 3.0]})
  other-device:
    text: A tensordict on another device is saved through the CPU.
    needs: [cuda]
    check: |
      >>> reloaded(dense({"obs": ones(2)}, [2], device="cuda"))["obs"].device
      device(type='cpu')
  any-key:
    text: Any string is a key, also one that the format uses itself.
    profile: hardened
    check: |
      >>> data = {key: tensor(number) for number, key in enumerate(["__metadata__", "", "a.b", "keys", "../é\n", "\ud800"])}
      >>> assert_same(reloaded(dense(data, [])), data)
  conjugates:
    text: A conjugate view and a `MetaData` entry come back as what they were.
    profile: hardened
    check: |
      >>> td = reloaded(dense({"phase": tensor([1j]).conj(), "unit": tensordict.MetaData("rad")}, [1]))
      >>> td["phase"].imag, type(td.get("unit")).__name__
      (tensor([-1.]), 'MetaData')
  replaces:
    text: An older file is replaced in one step, also by what was loaded from it.
    profile: hardened
    check: |
      >>> older = reloaded(dense({"obs": count(2), "gone": ones(2)}, [2]))
      >>> plain(reloaded(older.exclude("gone"))), plain(older), os.listdir()
      ({'obs': [0.0, 1.0]}, {'gone': [1.0, 1.0], 'obs': [0.0, 1.0]}, ['td.safetensors'])
raises:
  sparse:
    type: TypeError
    when: A tensor is sparse.
    call: 'reloaded(dense({"edges": ones(2).to_sparse()}, []))'
    control: 'reloaded(dense({"edges": ones(2)}, []))'
    mentions: [edges]
  jagged:
    type: TypeError
    when: A tensor is nested or jagged.
    call: 'reloaded(dense({"ids": torch.nested.nested_tensor([ones(1), ones(2)], layout=torch.jagged)}, []))'
    control: 'reloaded(dense({"ids": ones(2, 2)}, []))'
    mentions: [ids]
  not-json:
    type: TypeError
    when: JSON would not give a non-tensor value back, as with a tuple or an integer key. An older file stays as it was.
    given: |
      reloaded(dense({"step": tensor(1)}, []))
    call: 'reloaded(dense({"crop": NonTensorData([(1, 2)])}, []))'
    control: 'reloaded(dense({"crop": NonTensorData([[1, 2]])}, []))'
    mentions: [crop]
    after: |
      >>> plain(from_safetensors("td.safetensors"))
      {'step': 1}
  non-tensor-stack:
    type: TypeError
    when: An entry is a `NonTensorStack`.
    call: 'reloaded(dense({"task": tensordict.NonTensorStack("push", "lift")}, [2]))'
    control: 'reloaded(dense({"task": "push"}, [2]))'
    mentions: [task]
  bare-value:
    type: TypeError
    when: "`data` itself is non-tensor data."
    call: reloaded(NonTensorData("push"))
    control: 'reloaded(dense({"task": "push"}, []))'
  uneven-keys:
    type: TypeError
    when: The members of a lazy stack have different keys.
    call: 'reloaded(lazy_stack([dense({"a": 1}, []), dense({"b": 1}, [])]))'
    control: 'reloaded(lazy_stack([dense({"a": 1}, []), dense({"a": 2}, [])]))'
  uneven-shapes:
    type: RuntimeError
    when: An entry has different shapes in the members of a lazy stack.
    call: 'reloaded(lazy_stack([dense({"ids": ones(1)}, []), dense({"ids": ones(2)}, [])]))'
    control: 'reloaded(lazy_stack([dense({"ids": ones(2)}, []), dense({"ids": ones(2)}, [])]))'
    mentions: [ids]
  uneven-dtypes:
    type: TypeError
    when: An entry has different dtypes in the members of a lazy stack.
    profile: hardened
    call: 'reloaded(lazy_stack([dense({"seed": 2**40 + 1}, []), dense({"seed": 0.5}, [])]))'
    control: 'reloaded(lazy_stack([dense({"seed": 2**40 + 1}, []), dense({"seed": 5}, [])]))'
    mentions: [seed]
  dtype:
    type: TypeError
    when: The format lacks a tensor's dtype.
    profile: hardened
    call: 'reloaded(dense({"phase": ones(1, dtype=torch.complex128)}, []))'
    control: 'reloaded(dense({"phase": ones(1, dtype=torch.bfloat16)}, []))'
    mentions: [phase]
  collision:
    type: ValueError
    when: The keys of two tensors join to one name.
    call: 'reloaded(dense({"arm.x": ones(1), "arm": {"x": ones(1)}}, []))'
    control: 'reloaded(dense({"arm.y": ones(1), "arm": {"x": ones(1)}}, []))'
    mentions: [arm.x]
  no-library:
    type: ImportError
    when: The safetensors library is not installed.
    profile: hardened
    uses: [table-files]
    call: |
      with without("safetensors", "safetensors.torch"):
          reloaded(dense({}, []))
    control: reloaded(dense({}, []))
    mentions: [safetensors]
samples:
  round-trip:
    call: |
      tensordict.to_safetensors(td, path)
      tensordict.from_safetensors(path)
    effect: reads
    light: yes
    needs: [eager, only-tensors]
    ignores: [names, device, lock, class, order]
examples:
  checkpoint:
    text: A checkpoint with the names of a state dict.
    code: |
      >>> from safetensors.torch import load_file
      >>> from torch import nn
      >>> from tensordict import from_module, to_safetensors
      >>> net = nn.Sequential(nn.Linear(4, 2))
      >>> to_safetensors(from_module(net), "net.safetensors")
      >>> net.load_state_dict(load_file("net.safetensors"))
      <All keys matched successfully>
---
name: from_safetensors
type: function
summary: Load a safetensors file as a tensordict.
signature: (path, *, device=None)
params:
  path: {type: str | Path, text: The file.}
  device: {type: DeviceType | None, text: The device of the result.}
returns: {type: TensorDictBase, text: What was saved.}
see: [to_safetensors]
needs: [safetensors, cpu]
uses: [safetensors-files]
clauses:
  round-trip:
    text: A file from [[to_safetensors]] gives its tensors, batch size and names back.
    check: |
      >>> data = {"obs": count(2, 3), "arm": {"done": count(2, 3) > 1}}
      >>> td = reloaded(make(data, [2, 3], names=["env", "time"]))
      >>> assert_same(td, data)
      >>> batch(td), td.names
      ([2, 3], ['env', 'time'])
  structure:
    text: So do the batch size of each level, empty levels, non-tensor values and unbatched tensors.
    check: |
      >>> scale, config = tensordict.UnbatchedTensor(ones(5)), NonTensorData({"lr": [0.5, None]})
      >>> td = reloaded(dense({"path": dense({}, [2, 3]), "config": config, "scale": scale}, [2]))
      >>> batch(td["path"]), td["config"], type(td.get("scale")).__name__
      ([2, 3], {'lr': [0.5, None]}, 'UnbatchedTensor')
  tensorclass:
    text: A tensorclass comes back in its class, at any level.
    check: |
      >>> knee = Joint(angle=count(2), side="left", batch_size=[2])
      >>> type(reloaded(knee)).__name__, reloaded(dense({"knee": knee}, [2]))["knee"].side
      ('Joint', 'left')
  redefined:
    text: A class that has been defined twice, as in a notebook, means its latest definition.
    profile: hardened
    check: |
      >>> older = Joint
      >>> class Joint(tensordict.TensorClass):
      ...     speed: torch.Tensor
      >>> type(reloaded(Joint(speed=ones(2)))) is Joint
      True
  lazy:
    text: A lazy stack comes back with its stack dimension, and with dense members.
    check: |
      >>> inner = lazy_stack([dense({"arm": {"pos": tensor(n)}}, []) for n in range(3)])
      >>> td = reloaded(lazy_stack([inner, inner], 1))
      >>> td.stack_dim, type(td.tensordicts[0]["arm"]) is TensorDict, td["arm", "pos"].tolist()
      (1, True, [[0, 0], [1, 1], [2, 2]])
  format:
    text: It reads any file in the format of [[to_safetensors::format]].
    check: |
      >>> td = from_safetensors(described({"obs": {"tensor": "t0"}}, {"t0": count(2)}, names=["env"], note="new"))
      >>> plain(td), td.names
      ({'obs': [0.0, 1.0]}, ['env'])
  foreign:
    text: Any other file gives a `TensorDict` with no batch dimensions, in which each name is split at its dots.
    check: |
      >>> save_file({"0.weight": ones(2, 3), "0.bias": ones(2)}, "net.safetensors", {"format": "pt"})
      >>> td = from_safetensors(Path("net.safetensors"))
      >>> shapes(td), batch(td)
      ({'0': {'bias': [2], 'weight': [2, 3]}}, [])
  device:
    text: The result has no lock, and no device but `device`.
    check: |
      >>> td = reloaded(dense({"obs": ones(2)}, [2], device="cpu").lock_())
      >>> td.is_locked, td.device, from_safetensors("td.safetensors", device="cpu").device
      (False, None, device(type='cpu'))
  copied:
    text: Writing to the result does not change the file.
    check: |
      >>> _ = reloaded(dense({"obs": ones(2)}, [2])).zero_()
      >>> plain(from_safetensors("td.safetensors"))
      {'obs': [1.0, 1.0]}
raises:
  no-file:
    type: FileNotFoundError
    when: There is no such file.
    call: from_safetensors("absent.safetensors")
    control: from_safetensors(described({}, {}))
    mentions: [absent.safetensors]
  unknown-class:
    type: RuntimeError
    when: The file names a tensorclass that is not defined. Its module is not imported.
    given: |
      import sys
      Path("robots.py").write_text("")
    call: |
      from_safetensors(described({}, {}, **{"class": "<class 'robots.Arm'>"}))
    control: |
      from_safetensors(described({}, {}, **{"class": repr(Joint)}))
    mentions: [robots.Arm]
    after: |
      >>> "robots" in sys.modules
      False
  version:
    type: ValueError
    when: The metadata has another version.
    call: from_safetensors(described({}, {}, version=2))
    control: from_safetensors(described({}, {}))
    mentions: [td.safetensors]
  unnamed-tensor:
    type: ValueError
    when: The file holds a tensor that its metadata does not name.
    call: 'from_safetensors(described({}, {"obs": ones(2)}))'
    control: from_safetensors(described({}, {}))
    mentions: [td.safetensors, obs]
  lost-tensor:
    type: ValueError
    when: The metadata names a tensor that the file lacks.
    profile: hardened
    call: 'from_safetensors(described({"obs": {"tensor": "obs"}}, {}))'
    control: 'from_safetensors(described({"obs": {"tensor": "obs"}}, {"obs": ones(2)}))'
    mentions: [td.safetensors, obs]
  contradiction:
    type: ValueError
    when: A tensor does not fit the batch size in the metadata.
    profile: hardened
    call: 'from_safetensors(described({"obs": {"tensor": "obs"}}, {"obs": ones(3)}))'
    control: 'from_safetensors(described({"obs": {"tensor": "obs"}}, {"obs": ones(2)}))'
    mentions: [td.safetensors, obs]
  malformed:
    type: ValueError
    when: The metadata describes no tensordict.
    profile: hardened
    call: 'from_safetensors(described({"obs": 3}, {}))'
    control: from_safetensors(described({}, {}))
    mentions: [td.safetensors]
  cut-short:
    type: ValueError
    when: The file is cut short.
    profile: hardened
    given: |
      to_safetensors(dense({"obs": ones(2)}, [2]), "td.safetensors")
      Path("cut.safetensors").write_bytes(Path("td.safetensors").read_bytes()[:-1])
    call: from_safetensors("cut.safetensors")
    control: from_safetensors("td.safetensors")
    mentions: [cut.safetensors]
samples:
  round-trip:
    call: |
      tensordict.to_safetensors(td, path)
      tensordict.from_safetensors(path)
    effect: reads
    light: yes
    needs: [eager, only-tensors]
    ignores: [names, device, lock, class, order]
examples:
  weights:
    text: Load a model's weights from a file that another library wrote.
    code: |
      >>> import torch
      >>> from safetensors.torch import save_file
      >>> from tensordict import from_safetensors
      >>> save_file({"head.weight": torch.full((1, 2), 3.0)}, "net.safetensors")
      >>> head = torch.nn.Linear(2, 1, bias=False)
      >>> with from_safetensors("net.safetensors")["head"].to_module(head):
      ...     head(torch.ones(2)).item()
      6.0
