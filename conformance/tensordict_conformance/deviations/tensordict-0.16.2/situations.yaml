format: 1
deviations:
- reason: A TensorDictParams or a TypedTensorDict cannot be consolidated into a file, as JSON refuses
    its class.
  cases:
  - TensorDictBase.from_consolidated::buffered@params
  - TensorDictBase.from_consolidated::buffered@typed
  - TensorDictBase.from_consolidated::buffered@typed-in-typed
  - TensorDictBase.from_consolidated::buffered@typed-over-lazy
  - TensorDictBase.from_consolidated::buffered@typed-over-lazy-inside
  - TensorDictBase.from_consolidated::round-trip@params
  - TensorDictBase.from_consolidated::round-trip@typed
  - TensorDictBase.from_consolidated::round-trip@typed-in-typed
  - TensorDictBase.from_consolidated::round-trip@typed-over-lazy
  - TensorDictBase.from_consolidated::round-trip@typed-over-lazy-inside
  - from_consolidated::buffered@params
  - from_consolidated::buffered@typed
  - from_consolidated::buffered@typed-in-typed
  - from_consolidated::buffered@typed-over-lazy
  - from_consolidated::buffered@typed-over-lazy-inside
  - from_consolidated::round-trip@deep-copied-params
  - from_consolidated::round-trip@lazy-of-typed
  - from_consolidated::round-trip@params
  - from_consolidated::round-trip@params-in-dense
  - from_consolidated::round-trip@pickled-typed
  - from_consolidated::round-trip@typed
  - from_consolidated::round-trip@typed-fields-like-methods
  - from_consolidated::round-trip@typed-in-dense
  - from_consolidated::round-trip@typed-in-typed
  - from_consolidated::round-trip@typed-over-lazy
  - from_consolidated::round-trip@typed-over-lazy-inside
- reason: A `TensorDictParams` loads into a temporary view, so `assign=True` loads nothing and the batch
    size is not restored.
  cases:
  - TensorDictBase.load_state_dict::assign@params
  - TensorDictBase.load_state_dict::assign@params-in-dense
- reason: A consolidated tensordict cannot be read back if a nested one is named like a field of the metadata,
    such as `leaves`.
  cases:
  - TensorDictBase.consolidate::pickled@nodes-of-formats
  - from_consolidated::round-trip@nodes-of-formats
- reason: A consolidated tensordict that is moved to a device loses that device in a pickle.
  cases:
  - TensorDict::from-node@consolidated
  - TensorDict::from-node@consolidated-and-pickled
  - TensorDict::from-node@consolidated-and-renamed
  - TensorDictBase.cpu::plain@consolidated
  - TensorDictBase.cpu::plain@consolidated-and-pickled
  - TensorDictBase.cpu::plain@consolidated-and-renamed
  - TensorDictBase.to::device@consolidated
  - TensorDictBase.to::device@consolidated-and-pickled
  - TensorDictBase.to::device@consolidated-and-renamed
  - TensorDictBase.to::meta@consolidated
  - TensorDictBase.to::meta@consolidated-and-pickled
  - TensorDictBase.to::meta@consolidated-and-renamed
  - TensorDictBase.to::threads@consolidated
  - TensorDictBase.to::threads@consolidated-and-pickled
  - TensorDictBase.to::threads@consolidated-and-renamed
- reason: A locked tensordict keeps what `flatten_keys` and `detach` gave, so they are stale after `memmap_`
    or `rename_`.
  cases:
  - TensorDictBase.__iadd__::other@locked-and-mapped
  - TensorDictBase.__setitem__::position@locked-and-mapped
  - TensorDictBase.abs_::plain@locked-and-mapped
  - TensorDictBase.add_::other@locked-and-mapped
  - TensorDictBase.addcmul_::other@locked-and-mapped
  - TensorDictBase.apply_::double@locked-and-mapped
  - TensorDictBase.copy_::all@locked-and-mapped
  - TensorDictBase.copy_at_::position@locked-and-mapped
  - TensorDictBase.cpu::plain@locked-and-mapped
  - TensorDictBase.densify::plain@locked-and-mapped
  - TensorDictBase.detach::plain@locked-and-renamed
  - TensorDictBase.erfc_::plain@locked-and-mapped
  - TensorDictBase.fill_::leaf@locked-and-mapped
  - TensorDictBase.from_any::itself@locked-and-mapped
  - TensorDictBase.lerp_::other@locked-and-mapped
  - TensorDictBase.load_state_dict::flat@locked-and-mapped
  - TensorDictBase.log1p_::plain@locked-and-mapped
  - TensorDictBase.masked_fill_::mask@locked-and-mapped
  - TensorDictBase.minimum_::other@locked-and-mapped
  - TensorDictBase.set_::leaf@locked-and-mapped
  - TensorDictBase.set_at_::index@locked-and-mapped
  - TensorDictBase.sinh_::plain@locked-and-mapped
  - TensorDictBase.to::device@locked-and-mapped
  - TensorDictBase.unflatten_keys::round-trip@locked-and-mapped
  - TensorDictBase.unflatten_keys::round-trip@locked-and-renamed
  - TensorDictBase.update_::all@locked-and-mapped
  - TensorDictBase.update_at_::index@locked-and-mapped
- reason: A method that is documented to leave its source alone writes to a stored tensordict, through
    a shallow copy or in place.
  cases:
  - TensorDictBase.replace::leaf@h5
- reason: A new nested key cannot be set through a row of an HDF5 file.
  cases:
  - TensorDictBase.set::new@row-of-file
- reason: A pytree map over a tensordict that holds an UnbatchedTensor loses the batch size.
  cases:
  - pytrees::map@unbatched
- reason: A reduction over a lazy stack turns the tensorclasses in its members into plain tensordicts.
  cases:
  - TensorDictBase.amax::first@class-inside-lazy
  - TensorDictBase.amax::kept@class-inside-lazy
  - TensorDictBase.cummax::first@class-inside-lazy
  - TensorDictBase.max::last@class-inside-lazy
  - TensorDictBase.sum::both-dims@class-inside-lazy
  - TensorDictBase.sum::features@class-inside-lazy
  - TensorDictBase.sum::first@class-inside-lazy
  - TensorDictBase.sum::kept@class-inside-lazy
  - TensorDictBase.sum::whole@class-inside-lazy
- reason: A save to a folder drops entries named `shape` or `device`, and gives no error.
  cases:
  - TensorDictBase.load::round-trip@keys-of-formats
  - TensorDictBase.load_::over@keys-of-formats
  - TensorDictBase.load_memmap::archive@keys-of-formats
  - TensorDictBase.load_memmap::archive@nodes-of-formats
  - TensorDictBase.load_memmap::round-trip@keys-of-formats
  - TensorDictBase.load_memmap::round-trip@nodes-of-formats
  - TensorDictBase.load_memmap_::over@keys-of-formats
  - TensorDictBase.load_memmap_::over@nodes-of-formats
  - TensorDictBase.make_memmap::inner@keys-of-formats
  - TensorDictBase.make_memmap::inner@nodes-of-formats
  - TensorDictBase.make_memmap_from_storage::inner@keys-of-formats
  - TensorDictBase.make_memmap_from_tensor::inner@keys-of-formats
  - TensorDictBase.memmap::archive@keys-of-formats
  - TensorDictBase.memmap::reloaded@keys-of-formats
  - TensorDictBase.memmap::reloaded@nodes-of-formats
  - TensorDictBase.memmap::saved-twice@keys-of-formats
  - TensorDictBase.memmap::saved-twice@nodes-of-formats
  - TensorDictBase.memmap_like::filled@keys-of-formats
  - TensorDictBase.memmap_like::filled@nodes-of-formats
  - TensorDictBase.memmap_refresh_::after-write@keys-of-formats
  - TensorDictBase.memmap_refresh_::after-write@nodes-of-formats
  - append_memmap::rows@keys-of-formats
  - load::round-trip@keys-of-formats
  - load_memmap::round-trip@keys-of-formats
  - pack_memmap::round-trip@keys-of-formats
- reason: A slice of a memory-mapped lazy stack, or of text for each row, that is saved over its own folder
    is loaded with the old rows.
  cases:
  - TensorDictBase.memmap::part-over-whole@keys-of-formats
  - TensorDictBase.memmap::part-over-whole@lazy
  - TensorDictBase.memmap::part-over-whole@lazy-in-dense
  - TensorDictBase.memmap::part-over-whole@lazy-named
  - TensorDictBase.memmap::part-over-whole@member-twice
  - TensorDictBase.memmap::part-over-whole@ragged
  - TensorDictBase.memmap::part-over-whole@stacked-tensorclasses
  - TensorDictBase.memmap::part-over-whole@tensorclasses-in-dense
  - TensorDictBase.memmap::part-over-whole@text-rows
  - TensorDictBase.memmap::part-over-whole@text-rows-lazy
  - TensorDictBase.memmap::part-over-whole@text-rows-tensorclass
  - TensorDictBase.memmap::part-over-whole@typed-over-lazy
  - TensorDictBase.memmap::part-over-whole@typed-over-lazy-inside
- reason: A tensorclass checks a nested dict against its whole batch size, though the docs give it that
    of the indexed part.
  cases:
  - TensorDictBase.update_at_::array@numpy-values-tensorclass
- reason: A tensorclass does not answer these torch functions, though it has the methods and a TensorDict
    answers them.
  cases:
  - torch.masked_select::plain@stacked-tensorclasses
  - torch.masked_select::plain@tensorclass
  - torch.masked_select::plain@text-rows-tensorclass
  - torch.transpose::plain@stacked-tensorclasses
  - torch.transpose::plain@tensorclass
  - torch.transpose::plain@text-rows-tensorclass
- reason: A tensorclass ignores inplace=True for a nested key, and replaces the tensor.
  cases:
  - TensorDictBase.set::inplace@watched-tensorclass
- reason: A tensorclass refuses a gradient of its own class.
  cases:
  - TensorDictBase.backward::ones@consolidated-in-tensorclass
  - TensorDictBase.backward::ones@copied-tensorclass
  - TensorDictBase.backward::ones@fields-like-methods
  - TensorDictBase.backward::ones@fields-that-shadow
  - TensorDictBase.backward::ones@lazy-in-tensorclass
  - TensorDictBase.backward::ones@stacked-tensorclasses
  - TensorDictBase.backward::ones@tensorclass
  - TensorDictBase.backward::ones@tensorclass-in-tensorclass
  - TensorDictBase.backward::ones@tensorclass-named
- reason: A tuple that is stored for each row comes back from a file as a list.
  cases:
  - TensorDictBase.load_memmap::archive@object-rows
  - TensorDictBase.load_memmap::round-trip@object-rows
  - TensorDictBase.load_memmap::subpath@object-rows
  - TensorDictBase.load_memmap_::over@object-rows
  - TensorDictBase.make_memmap::inner@object-rows
  - TensorDictBase.memmap::reloaded@object-rows
  - TensorDictBase.memmap::saved-twice@object-rows
  - from_consolidated::round-trip@object-rows
- reason: A write in place raises on a conjugate view, which `Tensor.copy_` takes.
  cases:
  - TensorDictBase.copy_::all@conjugates
  - TensorDictBase.set_::node@conjugates
  - TensorDictBase.update_::all@conjugates
  - TensorDictBase.update_::node-key@conjugates
  - TensorDictBase.update_::some-keys@conjugates
  - TensorDictBase.update_::through-view@conjugates
- reason: A write in place raises where it has to change the layout of text, though it goes through for
    a tensor.
  cases:
  - TensorDictBase.__setitem__::new-dim@text-rows-consolidated
  - TensorDictBase.gather::out@text-for-all-lazy
  - TensorDictBase.gather::out@text-for-all-locked
- reason: A write through a view is lost where one text stands for all rows, though the tensors of those
    rows are written.
  cases:
  - TensorDictBase.__setitem__::through-slice@text-for-all
  - TensorDictBase.__setitem__::through-slice@text-for-all-lazy
  - TensorDictBase.__setitem__::through-slice@text-for-all-locked
  - TensorDictBase.__setitem__::through-slice@text-for-all-tensorclass
  - TensorDictBase.set_::through-row@text-for-all
  - TensorDictBase.set_::through-row@text-for-all-lazy
  - TensorDictBase.set_::through-row@text-for-all-locked
  - TensorDictBase.set_::through-row@text-for-all-tensorclass
  - TensorDictBase.update_::through-view@text-for-all
  - TensorDictBase.update_::through-view@text-for-all-locked
  - TensorDictBase.update_::through-view@text-for-all-tensorclass
- reason: After a smaller tensordict is saved over a larger one, an archive of the folder cannot be loaded.
  cases:
  - pack_memmap::round-trip@over-larger
  - pack_memmap::round-trip@over-larger-closed
- reason: An HDF5 file refuses a write at positions that do not rise, which torch takes.
  cases:
  - TensorDictBase.set_at_::index@h5
  - TensorDictBase.update_at_::index@h5
- reason: An empty piece of a lazy stack loses its keys, where torch gives an empty tensor for each leaf.
  cases:
  - TensorDictBase.narrow::nothing@text-for-all-lazy
  - TensorDictBase.split::sizes@lazy-deep
  - TensorDictBase.split::sizes@lazy-in-lazy
  - TensorDictBase.split::sizes@lazy-in-named
  - TensorDictBase.split::sizes@lazy-last
  - TensorDictBase.split::sizes@lazy-of-lazy
  - TensorDictBase.split::sizes@text-for-all-lazy
  - TensorDictBase.split::uneven@lazy
  - TensorDictBase.split::uneven@lazy-in-dense
  - TensorDictBase.split::uneven@lazy-named
  - TensorDictBase.split::uneven@member-twice
  - TensorDictBase.split::uneven@ragged
  - TensorDictBase.split::uneven@stacked-tensorclasses
  - TensorDictBase.split::uneven@text-rows-lazy
  - TensorDictBase.tensor_split::places@lazy-deep
  - TensorDictBase.tensor_split::places@lazy-in-lazy
  - TensorDictBase.tensor_split::places@lazy-in-named
  - TensorDictBase.tensor_split::places@lazy-last
  - TensorDictBase.tensor_split::places@lazy-of-lazy
  - TensorDictBase.tensor_split::places@text-for-all-lazy
- reason: An entry that `make_memmap` adds to a nested TypedTensorDict is missing after a load.
  cases:
  - TensorDictBase.make_memmap::inner@typed-in-dense
- reason: An unpickled copy and a loaded file are documented as not locked, and are locked if the source
    was.
  cases:
  - TensorDictBase.consolidate::pickled@typed
- reason: On a lazy stack the results reach `out`, but a new stack is returned in its place.
  cases:
  - TensorDictBase.apply::out@lazy
  - TensorDictBase.apply::out@lazy-deep
  - TensorDictBase.apply::out@lazy-in-lazy
  - TensorDictBase.apply::out@lazy-last
  - TensorDictBase.apply::out@lazy-named
  - TensorDictBase.apply::out@lazy-of-lazy
  - TensorDictBase.apply::out@lazy-of-tensorclasses
  - TensorDictBase.apply::out@lazy-of-typed
  - TensorDictBase.apply::out@lazy-unlike-order
  - TensorDictBase.apply::out@member-twice
  - TensorDictBase.apply::out@tensorclass-in-lazy
- reason: On a lazy stack, to(attrs) casts nothing.
  cases:
  - TensorDictBase.attrs::as-target@lazy
  - TensorDictBase.attrs::as-target@lazy-and-dense
  - TensorDictBase.attrs::as-target@lazy-deep
  - TensorDictBase.attrs::as-target@lazy-in-dense
  - TensorDictBase.attrs::as-target@lazy-in-lazy
  - TensorDictBase.attrs::as-target@lazy-in-named
  - TensorDictBase.attrs::as-target@lazy-in-tensorclass
  - TensorDictBase.attrs::as-target@lazy-last
  - TensorDictBase.attrs::as-target@lazy-named
  - TensorDictBase.attrs::as-target@lazy-of-lazy
  - TensorDictBase.attrs::as-target@lazy-of-tensorclasses
  - TensorDictBase.attrs::as-target@lazy-of-typed
  - TensorDictBase.attrs::as-target@lazy-on-two-dims
  - TensorDictBase.attrs::as-target@lazy-unlike-order
  - TensorDictBase.attrs::as-target@member-twice
  - TensorDictBase.attrs::as-target@member-twice-inside
  - TensorDictBase.attrs::as-target@other-is-td-lazy
  - TensorDictBase.attrs::as-target@stacked-tensorclasses
  - TensorDictBase.attrs::as-target@tensorclass-in-lazy
  - TensorDictBase.attrs::as-target@tensorclass-over-lazy-inside
- reason: On a tensorclass, `update_` and `update_at_` ignore `keys_to_update`, and overwrite the other
    fields too.
  cases:
  - TensorDictBase.update_::no-keys@stacked-tensorclasses
  - TensorDictBase.update_::no-keys@tensorclass
  - TensorDictBase.update_::no-keys@text-rows-tensorclass
  - TensorDictBase.update_::node-key@lazy-in-tensorclass
  - TensorDictBase.update_::node-key@lazy-of-tensorclasses
  - TensorDictBase.update_::node-key@stacked-tensorclasses
  - TensorDictBase.update_::node-key@tensorclass
  - TensorDictBase.update_::node-key@tensorclass-in-tensorclass
  - TensorDictBase.update_::node-key@tensorclass-named
  - TensorDictBase.update_::node-key@text-for-all-tensorclass
  - TensorDictBase.update_::node-key@text-rows-tensorclass
  - TensorDictBase.update_::some-keys@lazy-in-tensorclass
  - TensorDictBase.update_::some-keys@lazy-of-tensorclasses
  - TensorDictBase.update_::some-keys@stacked-tensorclasses
  - TensorDictBase.update_::some-keys@tensorclass
  - TensorDictBase.update_::some-keys@tensorclass-in-tensorclass
  - TensorDictBase.update_::some-keys@tensorclass-named
  - TensorDictBase.update_::some-keys@text-for-all-tensorclass
  - TensorDictBase.update_::some-keys@text-rows-tensorclass
  - TensorDictBase.update_at_::some-keys@lazy-of-tensorclasses
- reason: Pointwise methods raise NotImplementedError on a jagged leaf, on which torch computes them.
  cases:
  - TensorDictBase.abs::plain@jagged
  - TensorDictBase.neg::plain@jagged
  - torch.abs::plain@jagged
  - torch.neg::plain@jagged
- reason: The call returns None after writing non-tensor data, though the docs say that it returns the
    tensordict.
  cases:
  - TensorDictBase.set_at_::index@text-for-all
  - TensorDictBase.set_at_::index@text-for-all-locked
  - TensorDictBase.set_at_::index@text-rows
  - TensorDictBase.set_at_::mask@text-for-all
  - TensorDictBase.set_at_::mask@text-for-all-locked
  - TensorDictBase.set_at_::mask@text-rows
  - TensorDictBase.set_at_::position@text-for-all
  - TensorDictBase.set_at_::position@text-for-all-locked
  - TensorDictBase.set_at_::position@text-rows
- reason: The leaves of a TensorDictParams that was consolidated and pickled need a gradient, though they
    needed none before.
  cases:
  - TensorDictBase.consolidate::pickled@params
  - TensorDictBase.consolidate::pickled@params-in-dense
- reason: The name of a lazy stack's own dimension is lost, though the result is documented to keep the
    names.
  cases:
  - TensorDictBase.__iter__::rows@lazy-in-named
  - TensorDictBase.amax::kept@lazy-in-named
  - TensorDictBase.cat::first@lazy-named
  - TensorDictBase.cat::last@lazy-named
  - TensorDictBase.cummax::first@lazy-in-named
  - TensorDictBase.expand_as::other@lazy-named
  - TensorDictBase.from_list::two@lazy-in-named
  - TensorDictBase.from_list::two@lazy-named
  - TensorDictBase.masked_select::rows@no-keys-lazy
  - TensorDictBase.maybe_dense_stack::middle@lazy-named
  - TensorDictBase.new_tensor::plain@lazy-in-named
  - TensorDictBase.new_tensor::plain@lazy-named
  - TensorDictBase.reshape::unit-dims@lazy-in-named
  - TensorDictBase.reshape::unit-dims@lazy-named
  - TensorDictBase.squeeze::all@lazy-named
  - TensorDictBase.stack::first@lazy-named
  - TensorDictBase.stack::last@lazy-named
  - TensorDictBase.tile::short@lazy-in-named
  - TensorDictBase.tile::short@lazy-named
  - TensorDictBase.to_lazystack::first@lazy-in-named
  - TensorDictBase.to_lazystack::first@lazy-named
  - TensorDictBase.to_lazystack::last@lazy-named
  - TensorDictBase.unbind::first@lazy-in-named
  - TensorDictBase.unbind::last@lazy-named
  - cat::first@lazy-in-named
  - cat::first@lazy-named
  - collate::rows@lazy-in-named
  - dense_stack_tds::first@lazy-named
  - maybe_dense_stack::middle@lazy-in-named
  - maybe_dense_stack::middle@lazy-named
  - stack::middle@lazy-in-named
  - stack::middle@lazy-named
  - torch.cat::empty-part@lazy-in-named
  - torch.cat::empty-part@lazy-named
  - torch.cat::first@lazy-in-named
  - torch.cat::first@lazy-named
  - torch.cat::last@lazy-in-named
  - torch.cat::last@lazy-named
  - torch.cat::single@lazy-in-named
  - torch.cat::single@lazy-named
  - torch.stack::first@lazy-in-named
  - torch.stack::first@lazy-named
  - torch.stack::last@lazy-in-named
  - torch.stack::last@lazy-named
  - torch.stack::rows@lazy-in-named
  - torch.stack::single@lazy-in-named
  - torch.stack::single@lazy-named
  - torch.tile::plain@lazy-named
  - torch.unbind::plain@lazy-named
- reason: The to_dict of a tensorclass does not take the documented tolist_first.
  cases:
  - TensorDictBase.tolist::plain@lazy-of-tensorclasses
- reason: Under `vmap` over the members of a lazy stack, `flatten_keys` raises ValueError.
  cases:
  - TensorDictBase.flatten_keys::dots@vmap-over-members-or-error
- reason: Under `vmap`, a result has other dimension names than the same call gives for one row.
  cases:
  - TensorDictBase.amax::first@vmap-last
  - TensorDictBase.amax::kept@vmap-last
  - TensorDictBase.cummax::first@vmap-last
  - TensorDictBase.max::last@vmap-last
  - TensorDictBase.rename::all@vmap-within-members
  - TensorDictBase.squeeze::all@vmap-last
- reason: When `inputs` is a lazy stack, the result has no leaves.
  cases:
  - torch.autograd.grad::ones@lazy
  - torch.autograd.grad::ones@lazy-in-dense
  - torch.autograd.grad::ones@lazy-last
  - torch.autograd.grad::ones@lazy-named
  - torch.autograd.grad::ones@member-twice
  - torch.autograd.grad::ones@stacked-tensorclasses
- reason: Where `squeeze()` removes two dimensions, a nested lazy stack or text for each row keeps one
    of them.
  cases:
  - TensorDictBase.squeeze::all@lazy-in-dense
  - TensorDictBase.squeeze::all@lazy-in-tensorclass
  - TensorDictBase.squeeze::all@member-twice-inside
  - TensorDictBase.squeeze::all@object-rows
  - TensorDictBase.squeeze::all@text-rows
  - TensorDictBase.squeeze::all@text-rows-consolidated
  - TensorDictBase.squeeze::all@text-rows-named
  - TensorDictBase.squeeze::all@text-rows-tensorclass
- reason: With tensorclass inputs the call fills `out` but returns another object. Plain torch returns
    `out`.
  cases:
  - cat::out@lazy-in-tensorclass
  - cat::out@lazy-of-tensorclasses
  - cat::out@stacked-tensorclasses
  - cat::out@tensorclass
  - cat::out@tensorclass-in-tensorclass
  - cat::out@tensorclass-named
  - cat::out@text-for-all-tensorclass
  - cat::out@text-rows-tensorclass
  - stack::out@lazy-in-tensorclass
  - stack::out@lazy-of-tensorclasses
  - stack::out@stacked-tensorclasses
  - stack::out@tensorclass
  - stack::out@tensorclass-in-tensorclass
  - stack::out@tensorclass-named
  - stack::out@text-for-all-tensorclass
  - stack::out@text-rows-tensorclass
  - torch.cat::out-last@lazy-in-tensorclass
  - torch.cat::out-last@lazy-of-tensorclasses
  - torch.cat::out-last@stacked-tensorclasses
  - torch.cat::out-last@tensorclass
  - torch.cat::out-last@tensorclass-in-tensorclass
  - torch.cat::out-last@tensorclass-named
  - torch.cat::out-last@text-for-all-tensorclass
  - torch.cat::out-last@text-rows-tensorclass
  - torch.stack::out-last@lazy-in-tensorclass
  - torch.stack::out-last@lazy-of-tensorclasses
  - torch.stack::out-last@stacked-tensorclasses
  - torch.stack::out-last@tensorclass
  - torch.stack::out-last@tensorclass-in-tensorclass
  - torch.stack::out-last@tensorclass-named
  - torch.stack::out-last@text-for-all-tensorclass
  - torch.stack::out-last@text-rows-tensorclass
- reason: Zero repetitions of a lazy stack lose its keys or its other batch dimensions.
  cases:
  - TensorDictBase.repeat::never@lazy-deep
  - TensorDictBase.repeat::never@lazy-in-named
  - TensorDictBase.repeat::never@lazy-last
  - TensorDictBase.repeat::never@no-rows-in-members
  - TensorDictBase.repeat::never@one-member
  - TensorDictBase.repeat::never@text-for-all-lazy
  - TensorDictBase.repeat_interleave::never@lazy
  - TensorDictBase.repeat_interleave::never@lazy-in-dense
  - TensorDictBase.repeat_interleave::never@lazy-named
  - TensorDictBase.repeat_interleave::never@member-twice
  - TensorDictBase.repeat_interleave::never@stacked-tensorclasses
  - TensorDictBase.repeat_interleave::never@text-rows-lazy
- reason: '`apply` refuses an `out` that has the same layout as its source, if either holds a lazy stack
    inside.'
  cases:
  - TensorDictBase.apply::out@dense-and-lazy-inside
  - TensorDictBase.apply::out@stacked-tensorclasses
  - TensorDictBase.apply::out@tensorclass-over-lazy-inside
- reason: '`clear_refs_for_compile_` is documented to return `self`. A tensorclass returns a new instance.'
  cases:
  - TensorDictBase.clear_refs_for_compile_::plain@class-outside
  - TensorDictBase.clear_refs_for_compile_::plain@stacked-tensorclasses
  - TensorDictBase.clear_refs_for_compile_::plain@tensorclass
  - TensorDictBase.clear_refs_for_compile_::plain@text-rows-tensorclass
- reason: '`consolidate(filename)` writes no file if the tensordict is already consolidated, and gives
    no error.'
  cases:
  - TensorDictBase.from_consolidated::buffered@consolidated
  - TensorDictBase.from_consolidated::round-trip@consolidated
  - from_consolidated::buffered@consolidated
  - from_consolidated::round-trip@bytes-consolidated
  - from_consolidated::round-trip@consolidated
  - from_consolidated::round-trip@consolidated-and-pickled
  - from_consolidated::round-trip@consolidated-and-renamed
  - from_consolidated::round-trip@text-rows-consolidated
- reason: '`consolidate(inplace=True)` on a lazy stack returns another stack, and not the one that it
    was called on.'
  cases:
  - TensorDictBase.consolidate::inplace@lazy
  - TensorDictBase.consolidate::inplace@lazy-deep
  - TensorDictBase.consolidate::inplace@lazy-in-lazy
  - TensorDictBase.consolidate::inplace@lazy-last
  - TensorDictBase.consolidate::inplace@lazy-named
  - TensorDictBase.consolidate::inplace@lazy-of-lazy
  - TensorDictBase.consolidate::inplace@lazy-of-tensorclasses
  - TensorDictBase.consolidate::inplace@lazy-of-typed
  - TensorDictBase.consolidate::inplace@lazy-unlike-order
  - TensorDictBase.consolidate::inplace@member-twice
  - TensorDictBase.consolidate::inplace@ragged
  - TensorDictBase.consolidate::inplace@stacked-tensorclasses
  - TensorDictBase.consolidate::inplace@tensorclass-in-lazy
  - TensorDictBase.consolidate::inplace@text-for-all-lazy
  - TensorDictBase.consolidate::inplace@text-rows-lazy
- reason: '`expand_as` drops text that differs by row, which `expand` keeps.'
  cases:
  - TensorDictBase.expand_as::other@text-rows
  - TensorDictBase.expand_as::other@text-rows-lazy
  - TensorDictBase.expand_as::other@text-rows-tensorclass
- reason: '`gather` leaves an `out` that is a lazy stack untouched, and gives no error.'
  cases:
  - TensorDictBase.gather::out@lazy
  - TensorDictBase.gather::out@lazy-and-dense
  - TensorDictBase.gather::out@lazy-deep
  - TensorDictBase.gather::out@lazy-in-dense
  - TensorDictBase.gather::out@lazy-in-lazy
  - TensorDictBase.gather::out@lazy-in-named
  - TensorDictBase.gather::out@lazy-in-tensorclass
  - TensorDictBase.gather::out@lazy-last
  - TensorDictBase.gather::out@lazy-named
  - TensorDictBase.gather::out@lazy-of-lazy
  - TensorDictBase.gather::out@lazy-of-tensorclasses
  - TensorDictBase.gather::out@lazy-of-typed
  - TensorDictBase.gather::out@lazy-on-two-dims
  - TensorDictBase.gather::out@lazy-unlike-order
  - TensorDictBase.gather::out@stacked-tensorclasses
  - TensorDictBase.gather::out@tensorclass-in-lazy
  - TensorDictBase.gather::out@tensorclass-over-lazy-inside
  - TensorDictBase.gather::out@text-rows-lazy
- reason: '`get_at` indexes the object of a non-tensor field and not the batch, so a string gives one
    letter.'
  cases:
  - TensorDictBase.get_at::index@text-for-all-tensorclass
  - TensorDictBase.get_at::index@text-rows-tensorclass
- reason: '`load_memmap_` loads nothing, and gives no error, if the folder holds a lazy stack and the
    tensordict is laid out otherwise.'
  cases:
  - TensorDictBase.load_::over@dense-and-lazy
  - TensorDictBase.load_::over@lazy-on-two-dims
  - TensorDictBase.load_memmap_::over@dense-and-lazy
  - TensorDictBase.load_memmap_::over@lazy-on-two-dims
- reason: '`load_state_dict` does not load text that differs by row. It keeps the old text, or raises
    on a tensorclass.'
  cases:
  - TensorDictBase.load_state_dict::assign@object-rows
  - TensorDictBase.load_state_dict::assign@text-for-all-lazy
  - TensorDictBase.load_state_dict::assign@text-rows
  - TensorDictBase.load_state_dict::assign@text-rows-lazy
  - TensorDictBase.load_state_dict::assign@text-rows-named
  - TensorDictBase.load_state_dict::assign@text-rows-tensorclass
  - TensorDictBase.load_state_dict::nested@object-rows
  - TensorDictBase.load_state_dict::nested@text-for-all-lazy
  - TensorDictBase.load_state_dict::nested@text-rows
  - TensorDictBase.load_state_dict::nested@text-rows-lazy
  - TensorDictBase.load_state_dict::nested@text-rows-named
  - TensorDictBase.load_state_dict::nested@text-rows-tensorclass
- reason: '`masked_select` loses the dimension names of a tensordict that has no entries.'
  cases:
  - TensorDictBase.masked_select::rows@no-keys
- reason: '`maybe_dense_stack` raises if an operand is a lazy stack with ragged leaves. It is documented
    to give a lazy stack then.'
  cases:
  - TensorDictBase.maybe_dense_stack::middle@dense-and-ragged
  - maybe_dense_stack::middle@dense-and-ragged
- reason: '`memmap_` raises on a lazy stack that holds one member twice.'
  cases:
  - TensorDictBase.memmap_refresh_::after-write@member-twice
  - TensorDictBase.memmap_refresh_::after-write@member-twice-inside
- reason: '`memmap_refresh_` raises on a memory-mapped lazy stack, and says that it is not memory-mapped.'
  cases:
  - TensorDictBase.memmap_refresh_::after-write@booleans-lazy
  - TensorDictBase.memmap_refresh_::after-write@consolidated-lazy
  - TensorDictBase.memmap_refresh_::after-write@grown-stack
  - TensorDictBase.memmap_refresh_::after-write@keys-like-methods-lazy
  - TensorDictBase.memmap_refresh_::after-write@lazy
  - TensorDictBase.memmap_refresh_::after-write@lazy-and-dense
  - TensorDictBase.memmap_refresh_::after-write@lazy-deep
  - TensorDictBase.memmap_refresh_::after-write@lazy-in-lazy
  - TensorDictBase.memmap_refresh_::after-write@lazy-last
  - TensorDictBase.memmap_refresh_::after-write@lazy-named
  - TensorDictBase.memmap_refresh_::after-write@lazy-of-lazy
  - TensorDictBase.memmap_refresh_::after-write@lazy-of-tensorclasses
  - TensorDictBase.memmap_refresh_::after-write@lazy-of-typed
  - TensorDictBase.memmap_refresh_::after-write@lazy-on-two-dims
  - TensorDictBase.memmap_refresh_::after-write@lazy-over-dense
  - TensorDictBase.memmap_refresh_::after-write@lazy-over-longer
  - TensorDictBase.memmap_refresh_::after-write@lazy-unlike-order
  - TensorDictBase.memmap_refresh_::after-write@lazy-unlocked-for-the-call
  - TensorDictBase.memmap_refresh_::after-write@other-is-td-lazy
  - TensorDictBase.memmap_refresh_::after-write@pickled-lazy
  - TensorDictBase.memmap_refresh_::after-write@pickled-typed
  - TensorDictBase.memmap_refresh_::after-write@special-floats-lazy
  - TensorDictBase.memmap_refresh_::after-write@stacked-tensorclasses
  - TensorDictBase.memmap_refresh_::after-write@tensorclass-in-lazy
  - TensorDictBase.memmap_refresh_::after-write@typed
  - TensorDictBase.memmap_refresh_::after-write@typed-fields-like-methods
- reason: '`merge_tensordicts` raises on lazy stacks, where it merges dense tensordicts with the same
    data.'
  cases:
  - merge_tensordicts::two@backward-lazy
  - merge_tensordicts::two@booleans-lazy
  - merge_tensordicts::two@consolidated-lazy
  - merge_tensordicts::two@grown-stack
  - merge_tensordicts::two@keys-like-methods-lazy
  - merge_tensordicts::two@lazy
  - merge_tensordicts::two@lazy-and-dense
  - merge_tensordicts::two@lazy-deep
  - merge_tensordicts::two@lazy-in-dense
  - merge_tensordicts::two@lazy-in-lazy
  - merge_tensordicts::two@lazy-in-named
  - merge_tensordicts::two@lazy-in-tensorclass
  - merge_tensordicts::two@lazy-last
  - merge_tensordicts::two@lazy-named
  - merge_tensordicts::two@lazy-of-lazy
  - merge_tensordicts::two@lazy-of-tensorclasses
  - merge_tensordicts::two@lazy-of-typed
  - merge_tensordicts::two@lazy-on-two-dims
  - merge_tensordicts::two@lazy-unlike-order
  - merge_tensordicts::two@locked-and-written
  - merge_tensordicts::two@locked-lazy
  - merge_tensordicts::two@member-twice
  - merge_tensordicts::two@member-twice-inside
  - merge_tensordicts::two@other-is-td-lazy
  - merge_tensordicts::two@pickled-lazy
  - merge_tensordicts::two@special-floats-lazy
  - merge_tensordicts::two@stacked-tensorclasses
  - merge_tensordicts::two@tensorclass-in-lazy
  - merge_tensordicts::two@tensorclass-over-lazy-inside
  - merge_tensordicts::two@text-for-all-lazy
  - merge_tensordicts::two@text-rows-lazy
  - merge_tensordicts::two@vmap-within-members
- reason: '`pad(inplace=True)` pads some leaves twice in a member that a lazy stack holds twice.'
  cases:
  - TensorDictBase.pad::inplace-crop-last@member-twice
  - TensorDictBase.pad::inplace@member-twice
  - TensorDictBase.pad::inplace@member-twice-inside
  - pad::inplace@member-twice
  - pad::inplace@member-twice-inside
- reason: '`pad(inplace=True)` with a negative width does not crop a lazy stack along its stack dimension.'
  cases:
  - TensorDictBase.pad::inplace-crop@lazy-in-dense
  - TensorDictBase.pad::inplace-crop@lazy-in-tensorclass
  - TensorDictBase.pad::inplace-crop@lazy-of-lazy
  - TensorDictBase.pad::inplace-crop@member-twice-inside
  - TensorDictBase.pad::inplace-crop@tensorclass-over-lazy-inside
- reason: '`separates` also returns non-tensor entries that were not asked for.'
  cases:
  - TensorDictBase.separates::listed@metadata
  - TensorDictBase.separates::listed@object-rows
  - TensorDictBase.separates::listed@text-rows-named
  - TensorDictBase.separates::two@metadata
  - TensorDictBase.separates::two@object-rows
  - TensorDictBase.separates::two@text-rows-named
- reason: '`separates` leaves the entries in a file.'
  cases:
  - TensorDictBase.separates::two@h5
- reason: '`setdefault` on a tensorclass returns text in another form than `get` does.'
  cases:
  - TensorDictBase.setdefault::present@text-rows-tensorclass
- reason: '`squeeze()` raises TypeError where it would remove every batch dimension of a nested lazy stack,
    or of text for each row.'
  cases:
  - TensorDictBase.squeeze::to-scalar@lazy-in-dense
  - TensorDictBase.squeeze::to-scalar@lazy-in-named
  - TensorDictBase.squeeze::to-scalar@lazy-in-tensorclass
  - TensorDictBase.squeeze::to-scalar@member-twice-inside
  - TensorDictBase.squeeze::to-scalar@metadata
  - TensorDictBase.squeeze::to-scalar@object-rows
  - TensorDictBase.squeeze::to-scalar@tensorclass-in-dense
  - TensorDictBase.squeeze::to-scalar@tensorclass-in-tensorclass
  - TensorDictBase.squeeze::to-scalar@tensorclass-over-lazy-inside
  - TensorDictBase.squeeze::to-scalar@text-for-all
  - TensorDictBase.squeeze::to-scalar@text-for-all-locked
  - TensorDictBase.squeeze::to-scalar@text-for-all-tensorclass
  - TensorDictBase.squeeze::to-scalar@text-rows
  - TensorDictBase.squeeze::to-scalar@text-rows-consolidated
  - TensorDictBase.squeeze::to-scalar@text-rows-named
  - TensorDictBase.squeeze::to-scalar@text-rows-tensorclass
  - TensorDictBase.squeeze::to-scalar@typed-in-dense
- reason: '`torch.compile` of code that builds and calls a ProbabilisticTensorDictSequential ends in RecursionError.'
  cases:
  - nn.ProbabilisticTensorDictSequential.forward::mean@compiled
- reason: '`update_at_` on a stack of tensorclasses gives each member the whole source, and raises.'
  cases:
  - TensorDictBase.update_at_::column@stacked-tensorclasses
  - TensorDictBase.update_at_::index@stacked-tensorclasses
  - TensorDictBase.update_at_::some-keys@stacked-tensorclasses
- reason: '`where` with a number raises on a nested lazy stack.'
  cases:
  - TensorDictBase.where::number@lazy-in-dense
  - TensorDictBase.where::number@lazy-in-lazy
  - TensorDictBase.where::number@lazy-in-named
  - TensorDictBase.where::number@lazy-in-tensorclass
  - TensorDictBase.where::number@member-twice-inside
  - TensorDictBase.where::number@tensorclass-over-lazy-inside
- reason: auto_device_ and clear_device_ change the nested tensordicts of a TypedTensorDict, and not its
    own device.
  cases:
  - TensorDictBase.auto_device_::plain@lazy-of-typed
  - TensorDictBase.auto_device_::plain@typed
  - TensorDictBase.auto_device_::plain@typed-in-dense
- reason: repeat raises on a lazy stack with one batch dimension, where torch repeats each leaf.
  cases:
  - TensorDictBase.repeat::both@lazy-in-lazy
  - TensorDictBase.repeat::both@lazy-of-lazy
  - TensorDictBase.repeat::never@lazy-in-lazy
  - TensorDictBase.repeat::never@lazy-of-lazy
- reason: torch.maximum raises TypeError for a tensorclass, although torch.minimum takes one.
  cases:
  - torch.maximum::other@stacked-tensorclasses
  - torch.maximum::other@tensorclass
- reason: '`pad(inplace=True)` raises where it would add members to a nested lazy stack of tensorclasses.'
  cases:
  - TensorDictBase.pad::inplace-first@tensorclass-over-lazy-inside
- reason: A nested tensorclass with a field named `items` breaks `update_` with the key of that node,
    which calls the field.
  cases:
  - TensorDictBase.update_::node-key@inner-fields-that-shadow
- reason: An EnsembleModule drops the name of the stack dimension of a lazy stack.
  cases:
  - nn.EnsembleModule.forward::two-copies@lazy-named
- reason: An EnsembleModule raises on a TensorDictParams, which sets `requires_grad` under `vmap`.
  cases:
  - nn.EnsembleModule.forward::two-copies@params
- reason: A consolidated tensordict that holds a lazy stack of tensorclasses cannot be unpickled or loaded.
  cases:
  - TensorDictBase.consolidate::pickled@tensorclass-over-lazy-inside
  - from_consolidated::round-trip@tensorclass-over-lazy-inside
