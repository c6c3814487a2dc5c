name: parse_tensor_dict_string
type: function
summary: Build a tensordict of zeros that has the structure of a printed one.
imports: [tensordict.utils.parse_tensor_dict_string]
signature: (s)
params:
  s: {type: str, text: "A repr in either form, with the other print options at their defaults."}
returns: {type: TensorDict, text: The tensordict of zeros.}
see: [TensorDictBase.__repr__]
given: |
  from tensordict import parse_tensor_dict_string as parse

  def build(fill):
      agents = dense({"pos": fill(2, 3, 4).double(), "info": {}}, [2, 3])
      return dense({"agents": agents, "is done": fill(2, 1).bool(), "loss.actor": fill(2)}, [2])

  def detailed(td):
      with tensordict.set_printoptions(compact=False):
          return repr(td)
clauses:
  compact:
    text: The result has the keys, batch sizes, shapes and dtypes of the compact repr, and holds zeros.
    check: |
      >>> assert_same(tensordict.parse_tensor_dict_string(repr(build(ones))), build(zeros))
  detailed:
    text: The detailed form gives the same.
    check: |
      >>> assert_same(parse(detailed(build(ones))), build(zeros))
  devices:
    text: The device of the tensordict, and that of each leaf, are restored.
    needs: [cpu]
    check: |
      >>> mixed, whole = dense({"plan": zeros(2, device="meta")}, []), dense({"obs": zeros(2)}, [], device="meta")
      >>> for show in (repr, detailed):
      ...     print(parse(show(mixed)).device, parse(show(mixed))["plan"].device, parse(show(whole)).device)
      None meta meta
      None meta meta
  in-a-log:
    text: Text around the repr is ignored.
    check: |
      >>> assert_same(parse(f"step 7: {build(ones)!r} (slow)"), build(zeros))
  lazy:
    text: A lazy stack of like members gives a `TensorDict`.
    check: |
      >>> parse(repr(tensordict.lazy_stack([dense({"obs": ones(3)}, [])] * 2)))
      TensorDict(batch_size=[2], fields={obs: f32[3]})
laws:
  round-trip:
    text: For a tensordict of tensors, the result prints as the original does.
    code: |
      leaves = st.tuples(st.lists(st.integers(0, 3), max_size=2), st.sampled_from([torch.float16, torch.int64, torch.bool]))
      keys = st.text("abc_", min_size=1, max_size=30)
      trees = st.dictionaries(keys, st.recursive(leaves, lambda inner: st.dictionaries(keys, inner, max_size=3), max_leaves=4), max_size=3)

      def grown(node):
          if isinstance(node, dict):
              return {key: grown(value) for key, value in node.items()}
          return zeros(2, *node[0], dtype=node[1])

      @law(shape=trees)
      def round_trip(shape):
          td = dense(grown(shape), [2])
          assert_same(parse(repr(td)), td)
          assert repr(parse(detailed(td))) == repr(td)
raises:
  other-field:
    type: ValueError
    when: A field is neither a tensor nor a `TensorDict`.
    call: parse(repr(build(ones).set("task", "reach")))
    control: parse(repr(build(ones).set("task", ones(2))))
  other-options:
    type: ValueError
    when: The repr lacks something that the default options show.
    call: 'parse("TensorDict(batch_size=[2], fields={obs: [3]})")'
    control: 'parse("TensorDict(batch_size=[2], fields={obs: f32[3]})")'
  exclusive-keys:
    type: ValueError
    when: The repr is that of a lazy stack whose members have different keys.
    call: 'parse(repr(tensordict.lazy_stack([dense({"a": 1}, []), dense({"a": 1, "b": 1}, [])])))'
    control: 'parse(repr(tensordict.lazy_stack([dense({"a": 1}, []), dense({"a": 1}, [])])))'
  no-repr:
    type: ValueError
    when: The text holds no repr.
    call: parse("nothing to see")
    control: parse("TensorDict(batch_size=[], fields={})")
  cut-short:
    type: ValueError
    when: The repr is cut short, in either form.
    profile: hardened
    call: parse(repr(build(ones)).rpartition(",")[0])
    control: parse(repr(build(ones)))
    mentions: [line]
  too-deep:
    type: ValueError
    when: The repr nests deeper than any tensordict may.
    profile: hardened
    given: |
      nested = lambda depth: "TensorDict(batch_size=[], fields=" + "{a: " * depth + "f32[]" + "}" * depth + ")"
    call: tensordict.parse_tensor_dict_string(nested(3000))
    control: tensordict.parse_tensor_dict_string(nested(3))
samples:
  of-repr:
    call: sorted(tensordict.parse_tensor_dict_string(repr(afresh(td))).keys())
    effect: reads
    values: described
    light: yes
    needs: [eager, only-tensors, plain-repr]
examples:
  from-a-report:
    text: Rebuild the input of a bug report.
    code: |
      >>> from tensordict import parse_tensor_dict_string
      >>> td = parse_tensor_dict_string("TensorDict(batch_size=[8], fields={pixels: u8[3,64,64]})")
      >>> td["pixels"].shape, td["pixels"].dtype
      (torch.Size([8, 3, 64, 64]), torch.uint8)
