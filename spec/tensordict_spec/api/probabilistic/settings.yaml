family: probabilistic-settings
members:
  - setter: set_interaction_type
    getter: interaction_type
    module: probabilistic
    summary: Choose how every probabilistic module takes its value, in a block or a function.
    parameter: type
    default: InteractionType.DETERMINISTIC
    annotation: InteractionType | str | None
    meaning: The type, or its name in any case. None leaves the choice to each module.
    bare: deterministic
    one: '"random"'
    one_shown: random
    other: '"mode"'
    other_shown: mode
    initial: None
    interaction: "yes"
    aggregate: "no"
  - setter: set_composite_lp_aggregate
    getter: composite_lp_aggregate
    module: utils
    summary: Choose whether composite distributions sum their log-probabilities and entropies.
    parameter: mode
    default: "True"
    annotation: bool
    meaning: Whether to sum. Choose it before you build modules, because it decides their keys.
    bare: "True"
    one: "True"
    one_shown: "True"
    other: "False"
    other_shown: "False"
    initial: "False"
    interaction: "no"
    aggregate: "yes"
entries:
  - name: nn.$setter
    type: class
    summary: $summary
    imports: [tensordict.nn.$module.$setter]
    signature: ($parameter=$default, *, thread_local=False)
    params:
      $parameter: {type: $annotation, text: $meaning}
      thread_local: {type: bool, text: Whether the setting holds for the calling thread alone.}
    see: [nn.$getter, nn.ProbabilisticTensorDictModule]
    uses: [probabilistic, other-thread]
    clauses:
      block:
        text: In the block [[nn.$getter]] gives `$parameter`. Blocks nest, and each restores what it found.
        check: |
          >>> with $setter($one):
          ...     with $setter($parameter=$other):
          ...         print($getter())
          ...     print($getter())
          $other_shown
          $one_shown
          >>> print($getter())
          $initial
      default:
        text: Without an argument the setting is `$default`.
        check: |
          >>> with $setter():
          ...     print($getter())
          $bare
      error:
        text: The earlier setting also returns when the block raises.
        check: |
          >>> with $setter($one):
          ...     raise OSError
          Traceback (most recent call last):
          OSError
          >>> print($getter())
          $initial
      decorator:
        text: As a decorator it holds during each call, and not between calls.
        check: |
          >>> read = $setter($one)(lambda: $getter())
          >>> print(read(), $getter(), read())
          $one_shown $initial $one_shown
      overrides:
        if: $interaction
        text: The type overrides each module's `default_interaction_type`. None brings the defaults back.
        check: |
          >>> with set_interaction_type("median"):
          ...     print(taken(Labelled(), default_interaction_type="mode"))
          ...     with set_interaction_type(None):
          ...         print(taken(Labelled(), default_interaction_type="mode"))
          {'value': 2.0}
          {'value': 1.0}
      process-wide:
        text: By default the setting holds in every thread.
        check: |
          >>> with $setter($one):
          ...     print(in_thread($getter))
          $one_shown
      thread-local:
        text: With `thread_local` it holds in the calling thread alone, and so do the blocks nested in it.
        check: |
          >>> with $setter($other, thread_local=True), $setter($one):
          ...     print($getter(), in_thread($getter))
          $one_shown $initial
      shielded:
        text: Blocks that other threads enter do not change a thread-local setting.
        check: |
          >>> block = $setter($one)
          >>> with $setter($other, thread_local=True):
          ...     _ = in_thread(block.__enter__)
          ...     print($getter(), in_thread($getter))
          ...     _ = in_thread(lambda: block.__exit__(None, None, None))
          $other_shown $one_shown
    raises:
      unknown:
        if: $interaction
        type: ValueError
        when: No interaction type has that name.
        call: set_interaction_type("greedy")
        control: set_interaction_type("MODE")
    examples:
      evaluate:
        if: $interaction
        text: Evaluate a policy that explores by default.
        code: |
          >>> from torch.distributions import Categorical
          >>> from tensordict import TensorDict
          >>> from tensordict.nn import ProbabilisticTensorDictModule, set_interaction_type
          >>> policy = ProbabilisticTensorDictModule("probs", "action", distribution_class=Categorical, default_interaction_type="random")
          >>> with set_interaction_type("mode"):
          ...     policy(TensorDict(probs=[0.3, 0.3, 0.4]))["action"]
          tensor(2)
      two-coins:
        if: $aggregate
        text: The joint probability of two coins.
        code: |
          >>> from torch.distributions import Bernoulli
          >>> from tensordict import TensorDict
          >>> from tensordict.nn import CompositeDistribution, set_composite_lp_aggregate
          >>> coins = CompositeDistribution.from_distributions(TensorDict(), {"fair": Bernoulli(0.5), "bent": Bernoulli(0.8)})
          >>> with set_composite_lp_aggregate(True):
          ...     coins.log_prob(TensorDict(fair=1.0, bent=1.0)).exp()
          tensor(0.4000)
  - name: nn.$setter.clone
    summary: Return a new context manager with the same settings.
    signature: ()
    returns: {type: Self, text: The copy.}
    uses: [probabilistic, other-thread]
    clauses:
      same:
        text: The copy is another object, with the same `$parameter` and `thread_local`.
        check: |
          >>> block = $setter($one, thread_local=True)
          >>> with block.clone():
          ...     print($getter(), in_thread($getter), block.clone() is block)
          $one_shown $initial False
    examples:
      reuse:
        text: Keep a setting, and enter a copy of it.
        code: |
          >>> from tensordict.nn import $getter, $setter
          >>> setting = $setter($one)
          >>> with setting.clone():
          ...     print($getter())
          $one_shown
guides:
  nn.set_interaction_type:
    usage: >-
      Use it to switch a whole model between sampling and acting deterministically, without touching its modules.
      `model.eval()` does not do that. The setting overrides each module's `default_interaction_type` until the block
      ends.
    examples:
      explore:
        text: The same policy gives the mean by default, and samples in the block.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> from tensordict.nn import InteractionType, ProbabilisticTensorDictModule, set_interaction_type
          >>> from torch.distributions import Normal
          >>> policy = ProbabilisticTensorDictModule(["loc", "scale"], "action", distribution_class=Normal)
          >>> step = TensorDict(loc=torch.zeros(3), scale=torch.ones(3))
          >>> policy(step.copy())["action"]
          tensor([0., 0., 0.])
          >>> with set_interaction_type(InteractionType.RANDOM):
          ...     len(policy(step.copy())["action"].unique())
          3
  nn.set_composite_lp_aggregate:
    usage: >-
      By default, a [[nn.CompositeDistribution]] returns a tensordict with one log-probability for each part, which
      lets a loss weigh or clip them apart. Turn this on around code that expects a single tensor, the log-probability
      of the whole action.
---
name: nn.set_composite_lp_aggregate.set
summary: Put the mode in force without a block.
signature: ()
returns: {type: None, text: Nothing.}
see: [nn.set_composite_lp_aggregate.unset]
uses: [probabilistic]
clauses:
  lasts:
    text: The mode holds from this call until `unset`. Building the object alone changes nothing.
    check: |
      >>> setting = set_composite_lp_aggregate(True)
      >>> composite_lp_aggregate(), setting.set(), composite_lp_aggregate(), setting.unset()
      (False, None, True, None)
examples:
  whole-program:
    text: Set the mode at the start of a program.
    code: |
      >>> from tensordict.nn import composite_lp_aggregate, set_composite_lp_aggregate
      >>> set_composite_lp_aggregate(False).set()
      >>> composite_lp_aggregate()
      False
---
name: nn.set_composite_lp_aggregate.unset
summary: Undo `set`.
signature: ()
returns: {type: None, text: Nothing.}
see: [nn.set_composite_lp_aggregate.set]
uses: [probabilistic]
clauses:
  restores:
    text: The mode becomes what it was before this object's `set`.
    check: |
      >>> outer, inner = set_composite_lp_aggregate(True), set_composite_lp_aggregate(False)
      >>> outer.set(); inner.set(); inner.unset()
      >>> composite_lp_aggregate()
      True
      >>> outer.unset()
      >>> composite_lp_aggregate()
      False
raises:
  never-set:
    type: RuntimeError
    when: The object has not been set.
    profile: hardened
    call: set_composite_lp_aggregate(False).unset()
    control: setting = set_composite_lp_aggregate(False); setting.set(); setting.unset()
examples:
  set-up-and-tear-down:
    text: Set the mode in one place and undo it in another.
    code: |
      >>> from tensordict.nn import composite_lp_aggregate, set_composite_lp_aggregate
      >>> summing = set_composite_lp_aggregate(True)
      >>> summing.set()
      >>> summing.unset()
      >>> composite_lp_aggregate()
      False
