name: nn.set_skip_existing
type: class
summary: Skip modules whose outputs are already in their input.
imports: [tensordict.nn.utils.set_skip_existing]
signature: (mode=True, in_key_attr='in_keys', out_key_attr='out_keys', *, thread_local=False)
params:
  mode:
    type: bool | list[NestedKey] | None
    text: Whether to skip; or the only outputs that may be reused; or None, for a decorator that follows its caller.
  in_key_attr: {type: str, text: "For a decorator, the attribute that holds the input keys."}
  out_key_attr: {type: str, text: "For a decorator, the attribute that holds the output keys."}
  thread_local: {type: bool, text: Whether the mode holds for the calling thread alone.}
see: [nn.skip_existing]
uses: [modules]
given: |
  from concurrent.futures import ThreadPoolExecutor
  from tensordict.nn import set_skip_existing, skip_existing

  stale = TensorDict(x=5, low=0, high=0)

  def in_thread(function):
      with ThreadPoolExecutor(1) as pool:
          return pool.submit(function).result()

  def noisy(decorator):
      class Noisy(TensorDictModuleBase):
          in_keys, out_keys = ["x"], ["low"]
          reads, writes = ["low"], ["absent"]

          @decorator
          def forward(self, tensordict):
              print("ran under", skip_existing())
              return tensordict

      return Noisy()
clauses:
  skips:
    text: In the block, a module whose `out_keys` are all in its input returns that input without running.
    check: |
      >>> with set_skip_existing():
      ...     fork(inplace=False)(stale) is stale
      True
      >>> plain(fork()(stale))
      {'high': 6, 'low': 4, 'x': 5}
  incomplete:
    text: If one output is missing, the module runs and writes them all.
    check: |
      >>> with set_skip_existing():
      ...     plain(fork()(TensorDict(x=5, low=0)))
      {'high': 6, 'low': 4, 'x': 5}
  nested-key:
    text: Nested outputs count like others.
    check: |
      >>> with set_skip_existing():
      ...     step("x", ("next", "y"))(TensorDict(x=5, next={"y": 0}))["next", "y"]
      tensor(0)
  overwriting:
    text: A module that writes one of its inputs always runs.
    check: |
      >>> with set_skip_existing():
      ...     step("x", "x")(stale)["x"]
      tensor(6)
  sequence:
    text: A sequence is skipped as a whole, or else module by module.
    check: |
      >>> with set_skip_existing():
      ...     _ = TensorDictSequential(fork(), print)(stale)
      ...     TensorDictSequential(fork(), step("high", "y"))(stale)["y"]
      tensor(1)
  key-list:
    text: With a list, a module is skipped only if all its `out_keys` are in the list too.
    check: |
      >>> for keys in (["low", "high"], ["low"]):
      ...     with set_skip_existing(keys):
      ...         print(fork()(stale)["low"])
      tensor(0)
      tensor(4)
  off:
    text: False turns skipping off inside another block.
    check: |
      >>> with set_skip_existing(True), set_skip_existing(False):
      ...     fork()(stale)["low"]
      tensor(4)
  restores:
    text: The earlier mode returns when the block ends, also through an error.
    check: |
      >>> with set_skip_existing():
      ...     raise OSError
      Traceback (most recent call last):
      OSError
      >>> skip_existing()
      False
  decorator:
    text: On a `forward`, it makes the same test with its own mode, which also holds while the method runs.
    check: |
      >>> module = noisy(set_skip_existing())
      >>> module(stale) is stale
      True
      >>> _ = module(TensorDict(x=5))
      ran under True
  follows-caller:
    text: A decorator with `mode=None` uses the mode of the caller.
    check: |
      >>> module = noisy(set_skip_existing(None))
      >>> _ = module(stale)
      ran under False
      >>> with set_skip_existing():
      ...     _ = module(stale)
  attributes:
    text: A decorator reads the keys from `in_key_attr` and `out_key_attr`.
    check: |
      >>> _ = noisy(set_skip_existing(in_key_attr="reads"))(stale)
      ran under True
      >>> _ = noisy(set_skip_existing(out_key_attr="writes"))(stale)
      ran under True
  process-wide:
    text: By default the mode holds in every thread.
    check: |
      >>> with set_skip_existing():
      ...     in_thread(skip_existing)
      True
  thread-local:
    text: With `thread_local` it holds in the calling thread alone, and so do the blocks nested in it.
    check: |
      >>> with set_skip_existing(thread_local=True):
      ...     print(skip_existing(), in_thread(skip_existing))
      ...     with set_skip_existing(["y"]):
      ...         print(skip_existing(), in_thread(skip_existing))
      True False
      ['y'] False
  shielded:
    text: Blocks that other threads enter do not change a thread-local mode.
    check: |
      >>> other = set_skip_existing(True)
      >>> with set_skip_existing(False, thread_local=True):
      ...     _ = in_thread(other.__enter__)
      ...     seen = skip_existing(), in_thread(skip_existing)
      ...     _ = in_thread(lambda: other.__exit__(None, None, None))
      >>> seen
      (False, True)
raises:
  none-block:
    type: RuntimeError
    when: A block is entered with `mode=None`.
    call: "with set_skip_existing(None): pass"
    control: "with set_skip_existing(False): pass"
  compiled:
    type: RuntimeError
    when: A function that `torch.compile` traces enters a block that turns skipping on.
    timeout: 120
    given: |
      from tensordict.nn import set_skip_existing

      def compiled(mode):
          def function(x):
              with set_skip_existing(mode):
                  return x + 1

          return torch.compile(function, backend="eager", fullgraph=True)
    call: compiled(True)(ones(1))
    control: compiled(False)(ones(1))
samples:
  present:
    call: 'with nn.set_skip_existing(True): handed(policy(out_keys=["obs", "reward"]))(td)'
    effect: changes
    values: computed
    light: yes
examples:
  cached-features:
    text: Reuse features that the batch already holds.
    code: |
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule, set_skip_existing
      >>> def encode(obs):
      ...     print("encoding")
      ...     return obs * 2
      >>> encoder = TensorDictModule(encode, ["obs"], ["features"])
      >>> with set_skip_existing():
      ...     data = encoder(encoder(TensorDict(obs=1.0)))
      encoding
---
name: nn.set_skip_existing.clone
summary: Return a new context manager with the same settings.
signature: ()
returns: {type: Self, text: The copy.}
clauses:
  same-mode:
    text: The copy is another object, which sets the same mode.
    check: |
      >>> from tensordict.nn import set_skip_existing, skip_existing
      >>> original = set_skip_existing(["y"])
      >>> with original.clone():
      ...     skip_existing(), original.clone() is original
      (['y'], False)
  same-scope:
    text: The copy of a thread-local one is thread-local.
    check: |
      >>> from concurrent.futures import ThreadPoolExecutor
      >>> from tensordict.nn import set_skip_existing, skip_existing
      >>> with set_skip_existing(thread_local=True).clone(), ThreadPoolExecutor(1) as pool:
      ...     skip_existing(), pool.submit(skip_existing).result()
      (True, False)
examples:
  template:
    text: Keep one setting, and enter copies of it.
    code: |
      >>> from tensordict.nn import set_skip_existing, skip_existing
      >>> reuse_features = set_skip_existing(["features"])
      >>> with reuse_features.clone():
      ...     skip_existing()
      ['features']
---
name: nn.skip_existing
type: function
summary: Return which modules are skipped when their outputs exist.
imports: [tensordict.nn.utils.skip_existing]
signature: ()
returns: {type: "bool | list[NestedKey]", text: "The mode of the innermost [[nn.set_skip_existing]] block."}
given: |
  from tensordict.nn import set_skip_existing, skip_existing
clauses:
  default:
    text: Outside any block it is False.
    check: |
      >>> skip_existing()
      False
  innermost:
    text: The innermost block decides.
    check: |
      >>> with set_skip_existing():
      ...     with set_skip_existing(["a", ("next", "b")]):
      ...         print(skip_existing())
      ...     print(skip_existing())
      ['a', ('next', 'b')]
      True
examples:
  query:
    text: Ask for the mode.
    code: |
      >>> from tensordict.nn import set_skip_existing, skip_existing
      >>> with set_skip_existing(["value"]):
      ...     "value" in skip_existing()
      True
