requirement: scipy
text: The SciPy library.
probe: import scipy.stats
---
fixture: probabilistic
text: |
  The names of `tensordict.nn`, `D` for `torch.distributions`, and builders. `gaussian` reads `loc` and
  `scale`, `around` is a unit normal around one entry, `shift` adds to an entry, and `heads` has two
  components. `Labelled` is a distribution whose every value tells how it was taken.
code: |
  from torch import distributions as D
  from tensordict.nn import *
  from tensordict.nn.distributions import Delta

  def gaussian(out_keys="action", **options):
      return ProbabilisticTensorDictModule(["loc", "scale"], out_keys, distribution_class=D.Normal, **options)

  def around(source, target, **options):
      return ProbabilisticTensorDictModule(
          {"loc": source}, [target], distribution_class=D.Normal, distribution_kwargs={"scale": 1.0}, **options
      )

  def shift(source, target):
      return TensorDictModule(lambda x, by=1.0: x + by, [source], [target])

  def normal_params():
      return TensorDict(loc=tensor([1.0, 2.0]), scale=ones(2), batch_size=[2])

  HEADS = {"move": D.Normal, ("hand", "grip"): D.Categorical}

  def head_params():
      move, grip = {"loc": ones(2, 3), "scale": ones(2, 3)}, {"probs": tensor([[0.25, 0.75]] * 2)}
      return TensorDict({"params": {"move": move, ("hand", "grip"): grip}}, [2])

  def heads(out_keys=None, name_map=None, **options):
      arguments = {"distribution_map": HEADS} | ({"name_map": name_map} if name_map else {})
      return ProbabilisticTensorDictModule(
          "params", out_keys, distribution_class=CompositeDistribution, distribution_kwargs=arguments, **options
      )

  def leaf_names(td):
      return sorted(key for key in td.flatten_keys().keys() if not key.startswith("params."))

  class Labelled(D.Distribution):
      arg_constraints = {}
      mode, median, mean, deterministic_sample = tensor(1.0), tensor(2.0), tensor(3.0), tensor(4.0)
      sample = lambda self, shape=(): full(shape, 5.0)
      rsample = lambda self, shape=(): full(shape, 6.0)
      log_prob = lambda self, value: -value

  def taken(dist, **options):
      module = ProbabilisticTensorDictModule([], ["value"], distribution_class=lambda: dist, **options)
      return plain(module(TensorDict()))
---
fixture: other-thread
text: "`in_thread` calls a function in another thread, and returns its result."
code: |
  from concurrent.futures import ThreadPoolExecutor

  def in_thread(function):
      with ThreadPoolExecutor(1) as pool:
          return pool.submit(function).result()
