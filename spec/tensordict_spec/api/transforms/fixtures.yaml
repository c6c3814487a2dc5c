requirement: no-cuda
text: A machine on which torch finds no CUDA device.
probe: |
  import torch
  assert not torch.cuda.is_available(), "torch finds a CUDA device"
---
requirement: inductor
text: A C++ compiler, with which torch's default compiler backend builds CPU kernels.
probe: |
  import os, shutil
  assert shutil.which(os.environ.get("CXX", "g++")), "there is no C++ compiler"
---
fixture: compiler
text: >-
  Resets the compiler. `traced(function, build)` compiles a function with `fullgraph=True` and calls it on
  two fresh results of `build()`. It fails if the second call compiles again, or if a call leaves another
  result or argument than the plain function does. It returns the second result.
code: |
  torch.compiler.reset()

  def traced(function, build, backend="eager"):
      # Probing the CPU's vector instructions and precompiling headers would take most of the time.
      options = {"cpp.vec_isa_ok": False, "cpp_cache_precompile_headers": False} if backend == "inductor" else None
      compiled = torch.compile(function, fullgraph=True, backend=backend, options=options)
      for stance in ("default", "fail_on_recompile"):
          argument, twin = build(), build()
          with torch.compiler.set_stance(stance):
              result = compiled(argument)
          expected = function(twin)
          assert type(result) is type(expected), (type(result), type(expected))
          assert_same(result, expected)
          assert_same(argument, twin)
      return result
---
fixture: graphs
text: "`CudaGraphModule`, and `recorded`, which wraps a function and calls it twice, so that the next call is a replay."
needs: [cpu]
code: |
  from tensordict.nn import CudaGraphModule

  def recorded(function, *args, **options):
      graphed = CudaGraphModule(function, **options)
      for _ in range(2):
          graphed(*[value.clone() if hasattr(value, "clone") else value for value in args])
      return graphed

  def gpu(*values):
      return tensor(values, dtype=torch.float32, device="cuda")
