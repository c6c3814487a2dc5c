"""The public base classes, as a table of contents.

There is a section for each topic of the spec. A method is one line, which names the function that
does the work. That function is in the file or folder of `_ops` that has the topic's name.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from pathlib import Path
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Self, TypeVar, overload

import torch
from torch import Size, Tensor, nn

from ._core import torch_functions, trees
from ._core.leaves import data_of
from ._core.methods import ClassMethod, abstract_methods, class_method, constructor, static_method
from ._core.names import set_names
from ._core.node import Node
from ._io.consolidated import metadata, rebuilding
from ._io.consolidated.block import Block
from ._io.files import PathLike
from ._ops import apply as applying
from ._ops import autograd, creation, locking, non_tensor, stores, tensorclass
from ._ops.batch import names as batch_names
from ._ops.batch import sizes
from ._ops.casts import dtypes, memory, moving
from ._ops.combining import entries as combining
from ._ops.combining import joining, packing, padding
from ._ops.conversion import building, exporting, pytrees
from ._ops.copying import copies, pickling, state_dicts, state_loading
from ._ops.distributed import messages, pairwise, reducing
from ._ops.indexing import reading as indexing_reading
from ._ops.indexing import writing
from ._ops.lazy import building as lazy_building
from ._ops.lazy import converting
from ._ops.mapping import building as mapping_building
from ._ops.mapping import dicts, entries, renaming, selecting, updating, views
from ._ops.parallel import maps, shared_memory
from ._ops.params import reading as params_reading
from ._ops.params import swapping
from ._ops.pointwise import comparisons, elements, masks, operators
from ._ops.pointwise import losses as _loss_handlers  # noqa: F401
from ._ops.pointwise.families import binary, binary_, unary, unary_
from ._ops.printing import reprs
from ._ops.reductions import families, statistics
from ._ops.shape import picking, regrouping, reordering, repeating
from ._ops.shape import torch_functions as _shape_handlers  # noqa: F401
from ._ops.storage import consolidating, loading
from ._ops.storage import methods as storage_methods
from ._ops.tabular import methods as tabular
from ._ops.tabular import readers
from ._ops.transforms import compiling, pytree
from ._ops.transforms.operators import traced_operator


class TensorCollection(Node):
    """The abstract class that tensordicts and subclasses of `TensorClass` have in common."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if type(self) is TensorCollection:
            raise NotImplementedError("TensorCollection is abstract. Build a TensorDict.")
        super().__init__(*args, **kwargs)

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        # `object.__new__` refuses a class that has these. `ABCMeta` would slow `isinstance`.
        cls.__abstractmethods__ = abstract_methods(cls)  # type: ignore[attr-defined]
        if not issubclass(cls, nn.Module):  # torch takes a module for a leaf.
            pytree.register(cls)

    @classmethod
    def __torch_function__(
        cls, func: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        result = torch_functions.dispatch(func, args, kwargs or {})
        if result is NotImplemented and torch.compiler.is_dynamo_compiling():
            return traced_operator(func, args)
        return result

    # Mapping.
    get = entries.get
    set = entries.set
    set_ = entries.set_
    setdefault = entries.setdefault
    create_nested = entries.create_nested
    del_ = entries.del_
    __delitem__ = entries.__delitem__
    pop = entries.pop
    popitem = entries.popitem
    clear = entries.clear
    keys = views.keys
    items = views.items
    values = views.values
    __contains__ = views.__contains__
    entry_class = views.entry_class
    is_empty = views.is_empty
    update = updating.update
    update_ = updating.update_
    copy_ = updating.copy_
    replace = updating.replace
    select = selecting.select
    exclude = selecting.exclude
    filter_empty_ = selecting.filter_empty_
    split_keys = selecting.split_keys
    separates = selecting.separates
    rename_key_ = renaming.rename_key_
    rename_keys = renaming.rename_keys
    flatten_keys = renaming.flatten_keys
    unflatten_keys = renaming.unflatten_keys
    from_dict = class_method(dicts.from_dict)
    from_dict_instance = dicts.from_dict_instance
    fromkeys = static_method(mapping_building.fromkeys)
    to_dict = dicts.to_dict
    to_tensordict = dicts.to_tensordict

    @property
    def sorted_keys(self) -> list[str]:
        """The top-level keys, in a sorted list."""
        return sorted(self._keys())

    @property
    def depth(self) -> int:
        """The number of nested tensordicts above the deepest leaf."""
        return max(views.depth(self), 0)

    # Batch.
    dim = sizes.dim
    ndimension = dim
    size = sizes.size
    numel = sizes.numel
    __len__ = sizes.__len__
    __bool__ = sizes.__bool__
    auto_batch_size_ = sizes.auto_batch_size_
    is_floating_point = sizes.is_floating_point
    is_contiguous = sizes.is_contiguous
    refine_names = batch_names.refine_names
    rename = batch_names.rename
    rename_ = batch_names.rename_

    @property
    def batch_size(self) -> Size:
        """The leading dimensions that all entries share."""
        return self._batch_size

    @batch_size.setter
    def batch_size(self, value: Iterable[int]) -> None:
        sizes.set_batch_size(self, value)

    @property
    def shape(self) -> Size:
        """The batch size, under the name that tensors use."""
        return self._batch_size

    @shape.setter
    def shape(self, value: Iterable[int]) -> None:
        sizes.set_batch_size(self, value)

    @property
    def batch_dims(self) -> int:
        """The number of batch dimensions."""
        return len(self._batch_size)

    ndim = batch_dims

    @property
    def device(self) -> torch.device | None:
        """The device that holds every leaf, or `None` if the tensordict does not prescribe one."""
        return self._device

    @device.setter
    def device(self, value: Any) -> None:
        raise RuntimeError("The device cannot be assigned. Call to(device) for a moved tensordict.")

    @property
    def is_cpu(self) -> bool:
        """Whether the device of the tensordict is of type `cpu`."""
        return self._device is not None and self._device.type == "cpu"

    @property
    def is_cuda(self) -> bool:
        """Whether the device of the tensordict is of type `cuda`."""
        return self._device is not None and self._device.type == "cuda"

    @property
    def is_meta(self) -> bool:
        """Whether the device of the tensordict is of type `meta`."""
        return self._device is not None and self._device.type == "meta"

    @property
    def dtype(self) -> torch.dtype | None:
        """The dtype that all tensor leaves have, or `None` if there is no such dtype."""
        dtypes = {leaf.dtype for leaf in self._tensors()}
        return dtypes.pop() if len(dtypes) == 1 else None

    @property
    def names(self) -> list[str | None]:
        """The name of each batch dimension, or `None` where it has none."""
        return batch_names.listed_names(self)

    @names.setter
    def names(self, value: Iterable[str | None] | None) -> None:
        set_names(self, value)

    # Indexing.
    __getitem__ = indexing_reading.__getitem__
    __getitems__ = indexing_reading.__getitems__
    __iter__ = indexing_reading.__iter__
    get_at = indexing_reading.get_at
    __setitem__ = writing.__setitem__
    set_at_ = writing.set_at_
    update_at_ = writing.update_at_
    copy_at_ = writing.copy_at_

    # Locking.
    lock_ = locking.lock_
    unlock_ = locking.unlock_
    # What the call that returned this node left for `__enter__`, and the blocks that are open.
    _pending: tuple[Any, ...] | None = None
    _open: tuple[Any, ...] = ()
    __enter__ = locking.__enter__
    __exit__ = locking.__exit__

    @property
    def is_locked(self) -> bool:
        """Whether the set of entries is frozen."""
        return self._locked

    @is_locked.setter
    def is_locked(self, value: bool) -> None:
        if value:
            self.lock_()
        else:
            self.unlock_()

    # Copying.
    clone = copies.clone
    copy = copies.copy
    __copy__ = copies.__copy__
    __deepcopy__ = copies.__deepcopy__
    __reduce_ex__ = pickling.__reduce_ex__
    __getstate__ = pickling.__getstate__
    __setstate__ = pickling.__setstate__
    contiguous = copies.contiguous
    empty = copies.empty
    detach = copies.detach
    detach_ = copies.detach_
    state_dict = state_dicts.state_dict
    load_state_dict = state_loading.load_state_dict

    @property
    def data(self) -> Self:
        """The leaves without their autograd history, in the same storage."""
        return trees.locked_like(self, self._map(data_of))

    @data.setter
    def data(self, value: Node) -> None:
        copies.set_data(self, value)

    # Apply.
    apply = applying.apply
    apply_ = applying.apply_
    named_apply = applying.named_apply

    # Shape.
    reshape = regrouping.reshape
    view = regrouping.view
    squeeze = regrouping.squeeze
    unsqueeze = regrouping.unsqueeze
    flatten = regrouping.flatten
    unflatten = regrouping.unflatten
    atleast_1d = regrouping.atleast_1d
    atleast_2d = regrouping.atleast_2d
    atleast_3d = regrouping.atleast_3d
    broadcast_to = repeating.broadcast_to
    expand = repeating.expand
    expand_as = repeating.expand_as
    repeat = repeating.repeat
    tile = repeating.tile
    repeat_interleave = repeating.repeat_interleave
    permute = reordering.permute
    transpose = reordering.transpose
    swapaxes = reordering.swapaxes
    swapdims = swapaxes
    movedim = reordering.movedim
    moveaxis = movedim
    flip = reordering.flip
    fliplr = reordering.fliplr
    flipud = reordering.flipud
    roll = reordering.roll
    rot90 = reordering.rot90
    split = picking.split
    unbind = picking.unbind
    chunk = picking.chunk
    tensor_split = picking.tensor_split
    narrow = picking.narrow
    gather = picking.gather
    masked_select = picking.masked_select

    # Combining.
    stack = static_method(joining.stack)
    cat = static_method(joining.cat)
    pad = padding.pad
    pack = packing.pack
    stack_tensors = combining.stack_tensors
    cat_tensors = combining.cat_tensors
    stack_from_tensordict = combining.stack_from_tensordict
    cat_from_tensordict = combining.cat_from_tensordict

    # Creation.
    new_zeros = creation.factory("new_zeros", "filled with zeros")
    new_ones = creation.factory("new_ones", "filled with ones")
    new_empty = creation.factory("new_empty", "with unset values")
    from_schema = class_method(creation.from_schema)
    new_full = creation.new_full
    new_tensor = creation.new_tensor
    zero_ = creation.zero_
    fill_ = creation.fill_

    # Pointwise.
    where = masks.where
    masked_fill = masks.masked_fill
    masked_fill_ = masks.masked_fill_
    abs, abs_ = unary("abs"), unary_("abs")
    acos, acos_ = unary("acos"), unary_("acos")
    asin, asin_ = unary("asin"), unary_("asin")
    atan, atan_ = unary("atan"), unary_("atan")
    ceil, ceil_ = unary("ceil"), unary_("ceil")
    cos, cos_ = unary("cos"), unary_("cos")
    cosh, cosh_ = unary("cosh"), unary_("cosh")
    erf, erf_ = unary("erf"), unary_("erf")
    erfc, erfc_ = unary("erfc"), unary_("erfc")
    exp, exp_ = unary("exp"), unary_("exp")
    expm1, expm1_ = unary("expm1"), unary_("expm1")
    floor, floor_ = unary("floor"), unary_("floor")
    frac, frac_ = unary("frac"), unary_("frac")
    lgamma, lgamma_ = unary("lgamma"), unary_("lgamma")
    log, log_ = unary("log"), unary_("log")
    log10, log10_ = unary("log10"), unary_("log10")
    log1p, log1p_ = unary("log1p"), unary_("log1p")
    log2, log2_ = unary("log2"), unary_("log2")
    neg, neg_ = unary("neg"), unary_("neg")
    reciprocal, reciprocal_ = unary("reciprocal"), unary_("reciprocal")
    round, round_ = unary("round"), unary_("round")
    sigmoid, sigmoid_ = unary("sigmoid"), unary_("sigmoid")
    sign, sign_ = unary("sign"), unary_("sign")
    sin, sin_ = unary("sin"), unary_("sin")
    sinh, sinh_ = unary("sinh"), unary_("sinh")
    sqrt, sqrt_ = unary("sqrt"), unary_("sqrt")
    tan, tan_ = unary("tan"), unary_("tan")
    tanh, tanh_ = unary("tanh"), unary_("tanh")
    trunc, trunc_ = unary("trunc"), unary_("trunc")
    isfinite = unary("isfinite")
    isnan = unary("isnan")
    isneginf = unary("isneginf")
    isposinf = unary("isposinf")
    isreal = unary("isreal")
    add, add_ = binary("add", scaled=True), binary_("add", scaled=True)
    sub, sub_ = binary("sub", scaled=True), binary_("sub", scaled=True)
    rsub = binary("rsub", torch.rsub, scaled=True)
    mul, mul_ = binary("mul"), binary_("mul")
    div, div_ = binary("div"), binary_("div")
    pow, pow_ = binary("pow"), binary_("pow")
    mod = binary("mod", torch.remainder)
    maximum = binary("maximum", elements.leaf_maximum)
    maximum_ = binary_("maximum", Tensor.clamp_min_)
    minimum = binary("minimum", elements.leaf_minimum)
    minimum_ = binary_("minimum", Tensor.clamp_max_)
    clamp_min, clamp_min_ = binary("clamp_min"), binary_("clamp_min")
    clamp_max, clamp_max_ = binary("clamp_max"), binary_("clamp_max")
    bitwise_and = binary("bitwise_and")
    logical_and = binary("logical_and")
    clamp = elements.clamp
    lerp = elements.lerp
    lerp_ = elements.lerp_
    addcmul = elements.addcmul
    addcmul_ = elements.addcmul_
    addcdiv = elements.addcdiv
    addcdiv_ = elements.addcdiv_
    # Without this, a NumPy scalar on the left would try to turn the tensordict into an array.
    __array_ufunc__ = None
    __add__ = operators.infix("add", "+", "add")
    __radd__ = operators.reflected("add", "+", "add")
    __iadd__ = operators.augmented("add", "+", "add_")
    __sub__ = operators.infix("sub", "-", "sub")
    __rsub__ = operators.reflected("sub", "-", "rsub")
    __isub__ = operators.augmented("sub", "-", "sub_")
    __mul__ = operators.infix("mul", "*", "mul")
    __rmul__ = operators.reflected("mul", "*", "mul")
    __imul__ = operators.augmented("mul", "*", "mul_")
    __truediv__ = operators.infix("truediv", "/", "div")
    __itruediv__ = operators.augmented("truediv", "/", "div_")
    __pow__ = operators.infix("pow", "**", "pow")
    __ipow__ = operators.augmented("pow", "**", "pow_")
    __mod__ = operators.infix("mod", "%", "mod")
    __and__ = operators.infix("and", "&", "bitwise_and")
    __rand__ = operators.reflected("and", "&", "bitwise_and")
    __eq__ = comparisons.comparison("eq", "==")  # type: ignore[assignment]
    __ne__ = comparisons.comparison("ne", "!=")  # type: ignore[assignment]
    __lt__ = comparisons.comparison("lt", "<")
    __le__ = comparisons.comparison("le", "<=")
    __gt__ = comparisons.comparison("gt", ">")
    __ge__ = comparisons.comparison("ge", ">=")
    __or__ = comparisons.comparison("or", "|")
    __ror__ = operators.reflected("or", "|", "__or__")
    __xor__ = comparisons.comparison("xor", "^")
    __rxor__ = operators.reflected("xor", "^", "__xor__")
    __rtruediv__ = operators.__rtruediv__
    __rpow__ = operators.__rpow__
    __abs__ = operators.__abs__
    __neg__ = operators.__neg__
    __invert__ = operators.__invert__

    # Reductions.
    quantile = statistics.quantile
    norm = statistics.norm
    logsumexp = statistics.logsumexp
    softmax = statistics.softmax
    all = families.quantifier("all", all, "every")
    any = families.quantifier("any", any, "some")
    sum = families.total("sum", "sum")
    nansum = families.total("nansum", "sum, with NaN as zero,")
    mean = families.total("mean", "mean")
    nanmean = families.total("nanmean", "mean, with NaN left out,")
    prod = families.total("prod", "product", one_dim=True)
    std = families.dispersion("std", "standard deviation")
    var = families.dispersion("var", "variance")
    amax = families.extreme("amax", "largest")
    amin = families.extreme("amin", "smallest")
    max = families.extreme_with_indices("max", "largest")
    min = families.extreme_with_indices("min", "smallest")
    cummax = families.running_extreme("cummax", "largest")
    cummin = families.running_extreme("cummin", "smallest")

    # Autograd.
    requires_grad_ = autograd.requires_grad_
    zero_grad = autograd.zero_grad
    backward = autograd.backward

    @property
    def requires_grad(self) -> bool:
        """Whether any leaf requires a gradient."""
        return any(leaf.requires_grad for leaf in self._tensors())

    @property
    def grad(self) -> Self | None:
        """The gradients of the leaves that have one, or None if none has."""
        return autograd.get_grad(self)

    @grad.setter
    def grad(self, grads: Node | None) -> None:
        autograd.set_grad(self, grads)

    # Non-tensor data.
    set_non_tensor = non_tensor.set_non_tensor
    get_non_tensor = non_tensor.get_non_tensor
    is_non_tensor = non_tensor.is_non_tensor
    non_tensor_items = non_tensor.non_tensor_items
    filter_non_tensor_data = non_tensor.filter_non_tensor_data

    # Lazy stacks.
    lazy_stack = static_method(lazy_building.lazy_stack)
    maybe_dense_stack = static_method(lazy_building.maybe_dense_stack)
    to_lazystack = converting.to_lazystack
    densify = converting.densify
    to_padded_tensor = converting.to_padded_tensor
    get_item_shape = converting.get_item_shape

    # Tensorclasses.
    from_dataclass = class_method(tensorclass.from_dataclass)
    attrs = tensorclass.attrs

    # Parameters of modules.
    from_module = static_method(params_reading.from_module)
    from_modules = static_method(params_reading.from_modules)
    to_module = swapping.to_module

    # Transforms of torch.
    clear_refs_for_compile_ = compiling.clear_refs_for_compile_

    # Conversion.
    from_any: ClassMethod[...] = constructor(building.from_any)
    from_tuple = constructor(building.from_tuple)
    from_namedtuple = constructor(building.from_namedtuple)
    from_struct_array = constructor(building.from_struct_array)
    from_pytree = constructor(pytrees.from_pytree)
    from_list = class_method(building.from_list)
    numpy = exporting.numpy
    to_namedtuple = exporting.to_namedtuple
    to_struct_array = exporting.to_struct_array
    to_pytree = pytrees.to_pytree
    tolist = exporting.tolist

    # Printing.
    __repr__ = reprs.__repr__
    _repr_html_ = reprs._repr_html_

    # Storage.
    is_memmap = storage_methods.is_memmap
    as_tensor = storage_methods.as_tensor
    memmap = storage_methods.memmap
    memmap_ = storage_methods.memmap_
    memmap_like = storage_methods.memmap_like
    save = storage_methods.save
    dumps = save
    load_memmap = class_method(loading.load_memmap)
    load_memmap_ = storage_methods.load_memmap_
    load_ = storage_methods.load_
    memmap_refresh_ = storage_methods.memmap_refresh_
    make_memmap = storage_methods.make_memmap
    make_memmap_from_tensor = storage_methods.make_memmap_from_tensor
    make_memmap_from_storage = storage_methods.make_memmap_from_storage
    _block: Block | None = None
    consolidate = consolidating.consolidate
    is_consolidated = consolidating.is_consolidated

    @property
    def saved_path(self) -> Path | None:
        """The directory of a memory-mapped tensordict."""
        return storage_methods.saved_path(self)

    @classmethod
    def load(cls, prefix: PathLike, *args: Any, **kwargs: Any) -> Self:
        """Open a saved tensordict, whose leaves read their files on demand."""
        return cls.load_memmap(prefix, *args, **kwargs)

    @classmethod
    def from_consolidated(cls, filename: str | os.PathLike[str]) -> Self:
        """Load a consolidated file, as a copy-on-write map of it."""
        loaded: Any = consolidating.from_consolidated(filename)
        return rebuilding.wrapped(cls, loaded) if metadata.is_record(cls) else loaded

    @property
    def _consolidated(self) -> dict[str, Any]:
        """The storage and the metadata, in the form in which dependents read and replace them."""
        if "_consolidated" in vars(self):
            return vars(self)["_consolidated"]
        return consolidating.consolidated(self)

    @_consolidated.setter
    def _consolidated(self, value: dict[str, Any]) -> None:
        vars(self)["_consolidated"] = value

    # Stores.
    to_h5 = stores.to_h5
    to_zarr = stores.to_zarr
    to_store = stores.to_store

    @classmethod
    def from_h5(
        cls,
        filename: Any,
        *,
        mode: str = "r",
        auto_batch_size: bool = False,
        batch_dims: int | None = None,
        batch_size: Sequence[int] | None = None,
        non_tensor_as_stack: bool = False,
    ) -> TensorDictBase:
        """Open an HDF5 file as a tensordict, whose entries are read on demand."""
        stored = stores.from_h5(
            filename,
            mode=mode,
            auto_batch_size=auto_batch_size,
            batch_dims=batch_dims,
            batch_size=batch_size,
            non_tensor_as_stack=non_tensor_as_stack,
        )
        return cls._adopt(stored)

    @classmethod
    def from_zarr(
        cls,
        filename: Any,
        *,
        mode: str = "r",
        auto_batch_size: bool = False,
        batch_dims: int | None = None,
        batch_size: Sequence[int] | None = None,
        non_tensor_as_stack: bool = False,
        allow_pickle: bool | None = None,
    ) -> TensorDictBase:
        """Open a zarr store as a tensordict, whose entries are read on demand."""
        stored = stores.from_zarr(
            filename,
            mode=mode,
            auto_batch_size=auto_batch_size,
            batch_dims=batch_dims,
            batch_size=batch_size,
            non_tensor_as_stack=non_tensor_as_stack,
            allow_pickle=allow_pickle,
        )
        return cls._adopt(stored)

    # Tabular.
    from_pandas = constructor(readers.from_pandas)
    from_csv = constructor(readers.from_csv)
    from_json = constructor(readers.from_json)
    from_parquet = constructor(readers.from_parquet)
    to_pandas = tabular.to_pandas
    to_csv = tabular.to_csv
    to_json = tabular.to_json
    to_parquet = tabular.to_parquet
    to_mds = tabular.to_mds

    # Parallel.
    is_shared = shared_memory.is_shared
    share_memory_ = shared_memory.share_memory_
    map = maps.map
    map_iter = maps.map_iter

    # Distributed.
    reduce = reducing.reduce
    all_reduce = reducing.all_reduce
    broadcast = messages.broadcast
    init_remote = messages.init_remote
    from_remote_init = class_method(messages.from_remote_init)
    all_gather = messages.all_gather
    scatter = messages.scatter
    gather_and_stack = messages.gather_and_stack
    send = pairwise.send
    recv = pairwise.recv
    isend = pairwise.isend
    irecv = pairwise.irecv
    asend = pairwise.asend
    arecv = pairwise.arecv

    # Casts. These come last, because they hide `int`, `float`, `bool` and `type` in the class.
    _stream: Any = None
    auto_device_ = memory.auto_device_
    clear_device_ = memory.clear_device_
    pin_memory = memory.pin_memory
    pin_memory_ = memory.pin_memory_
    record_stream = memory.record_stream
    param_count = memory.param_count
    data_ptr = memory.data_ptr
    bytes = memory.bytes
    # The filter of casts that are given none. A tensorclass may declare one.
    _cast_filter: dtypes.CastFilter = None
    to = moving.to
    cpu = moving.cpu
    cuda = moving.cuda
    type = dtypes.type
    bool = dtypes.cast_to("bool")
    uint8 = dtypes.cast_to("uint8")
    uint16 = dtypes.cast_to("uint16")
    uint32 = dtypes.cast_to("uint32")
    uint64 = dtypes.cast_to("uint64")
    int8 = dtypes.cast_to("int8")
    int16 = dtypes.cast_to("int16")
    int32 = dtypes.cast_to("int32")
    int64 = dtypes.cast_to("int64")
    int = dtypes.cast_to("int")
    bfloat16 = dtypes.cast_to("bfloat16")
    float16 = dtypes.cast_to("float16")
    float32 = dtypes.cast_to("float32")
    float64 = dtypes.cast_to("float64")
    half = dtypes.cast_to("half")
    float = dtypes.cast_to("float")
    double = dtypes.cast_to("double")
    complex32 = dtypes.cast_to("complex32")
    complex64 = dtypes.cast_to("complex64")
    complex128 = dtypes.cast_to("complex128")
    qint8 = dtypes.cast_to("qint8")
    qint32 = dtypes.cast_to("qint32")
    quint8 = dtypes.cast_to("quint8")
    quint4x2 = dtypes.cast_to("quint4x2")


if TYPE_CHECKING:
    from ._core.keys import Key
    from ._ops.indexing.reading import BatchIndex

    _Mapping = MutableMapping[Any, Any]
    _F = TypeVar("_F")

    def typed_as(function: _F) -> Callable[[Any], _F]: ...

else:
    _Mapping = object


class TensorDictBase(TensorCollection, _Mapping):
    """The abstract class from which every kind of tensordict derives."""

    if TYPE_CHECKING:
        # These differ from a mapping's. Pyright prefers an inherited `def` to an assignment, and
        # mypy would report the difference in each subclass that has several bases.
        def __eq__(self, other: Any) -> Self: ...  # type: ignore[override]
        def __ne__(self, other: Any) -> Self: ...  # type: ignore[override]
        def __iter__(self) -> Iterator[Self]: ...
        def clear(self) -> Self: ...  # type: ignore[override]
        def update(  # type: ignore[override]
            self,
            input_dict_or_td: Any = None,
            clone: bool = False,
            inplace: bool = False,
            **kwargs: Any,
        ) -> Self: ...
        @typed_as(views.__contains__)
        def __contains__(self) -> None: ...  # type: ignore[override]
        @typed_as(entries.__delitem__)
        def __delitem__(self) -> None: ...
        @overload
        def __getitem__(self, index: Key) -> Any: ...
        @overload
        def __getitem__(self, index: BatchIndex | tuple[BatchIndex, ...]) -> Self: ...
        def __getitem__(self, index: Any) -> Any: ...
        @typed_as(writing.__setitem__)
        def __setitem__(self) -> None: ...
        @typed_as(entries.get)
        def get(self) -> None: ...
        @typed_as(views.items)
        def items(self) -> None: ...  # type: ignore[override]
        @typed_as(views.keys)
        def keys(self) -> None: ...
        @typed_as(entries.pop)
        def pop(self) -> None: ...
        @typed_as(entries.popitem)
        def popitem(self) -> None: ...
        @typed_as(entries.setdefault)
        def setdefault(self) -> None: ...  # type: ignore[override]
        @typed_as(views.values)
        def values(self) -> None: ...  # type: ignore[override]

    def __class_getitem__(cls, item: Any) -> Any:
        return GenericAlias(cls, item)


# Deriving from the ABC would make each `isinstance` on these classes several times slower.
MutableMapping.register(TensorDictBase)
