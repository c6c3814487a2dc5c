requirement: pyarrow
text: The pyarrow library.
probe: import pyarrow
---
requirement: safetensors
text: The safetensors library.
probe: import safetensors
---
requirement: mosaicml-streaming
text: The mosaicml-streaming library. It needs torchvision, so the project's own CI lacks it and skips these checks.
probe: import streaming
---
fixture: table-files
text: "`saved` writes text or bytes to a file and returns its name. `cells` gives each column of a tensordict as a list. `without` hides libraries inside a `with` block."
needs: [cpu]
code: |
  import json, os, sys
  from unittest import mock

  def saved(content, name="data"):
      Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
      return name

  def cells(td):
      return {key: list(td[key]) if type(td[key]) is np.ndarray else td.get(key).tolist() for key in sorted(td.keys())}

  def without(*libraries):
      return mock.patch.dict(sys.modules, dict.fromkeys(libraries))
