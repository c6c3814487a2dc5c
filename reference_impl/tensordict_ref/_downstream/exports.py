"""The further names that programs can import from upstream's public modules.

Each is looked up when a program asks for it, through the module's `__getattr__`. None is in an
`__all__`, and type checkers do not see them.
"""

from __future__ import annotations

import functools
import pkgutil
import sys
from importlib import import_module
from typing import Any

from .._core.options import deprecated

_PACKAGE = "tensordict_ref"
_RETIRED = f"{_PACKAGE}._downstream.retired"
_HELPERS = """
    cache convert_ellipsis_to_idx erase_cache implement_for infer_size_impl int_generator
    is_nested_key is_seq_of_nested_key lock_blocked
"""
# By module, the names that upstream serves with a warning until 0.17.
_DEPRECATED = {
    "": """
        Any Context Dict List MappingKey PYTREE_REGISTERED_LAZY_TDS PYTREE_REGISTERED_TDS Tuple cls
        defaultdict implement_for is_batchedtensor is_compiling register_pytree_node torch
    """,
    ".nn.common": "FunctionalModule FunctionalModuleWithBuffers",
    ".nn.distributions": "distributions_maps",
    ".nn.distributions.truncated_normal": """
        CONST_INV_SQRT_2 CONST_INV_SQRT_2PI CONST_LOG_INV_SQRT_2PI CONST_LOG_SQRT_2PI_E CONST_SQRT_2
    """,
    ".nn.params": "TDPARAM_HANDLED_FUNCTIONS implements_for_tdparam",
    ".nn.probabilistic": "DETERMINISTIC_REGISTER",
    ".nn.utils": "StrEnum",
    ".tensordict": _HELPERS,
    ".testing": "MyDistData",
    ".utils": f"""
        {_HELPERS} BufferLegacy KeyDependentDefaultDict NESTED_TENSOR_ERR NUMPY_TO_TORCH_DTYPE_DICT
        TORCH_TO_NUMPY_DTYPE_DICT get_json_backend is_namedtuple is_namedtuple_class json_dumps prod
        set_json_backend strtobool unravel_keys
    """,
}
# A Python module also serves whatever it imports, and programs come to rely on that. These are the
# names that upstream's modules import, by their home. Here each module below the top serves all.
_IMPORTED = {
    "__future__": "annotations",
    "abc": "ABC abstractmethod",
    "collections": "OrderedDict defaultdict",
    "collections.abc": "KeysView MutableMapping MutableSequence",
    "concurrent.futures": "Future ThreadPoolExecutor",
    "contextlib": "nullcontext",
    "copy": "copy deepcopy",
    "dataclasses": "dataclass is_dataclass",
    "enum": "Enum StrEnum",
    "functools": "lru_cache partial wraps",
    "itertools": "filterfalse islice tee",
    "math": "prod",
    "multiprocessing": "Manager reduction util",
    "numbers": "Number",
    "pathlib": "Path",
    "pyvers": "implement_for",
    "textwrap": "indent",
    "threading": "local",
    "types": "EllipsisType FunctionType NoneType UnionType",
    "typing": """
        AbstractSet Any Callable ClassVar Dict Generic Iterable Iterator List Literal Mapping
        NamedTuple NotRequired Optional Self Sequence TYPE_CHECKING Tuple Type TypeAlias TypeVar
        Union cast dataclass_transform get_args get_origin get_type_hints overload
    """,
    "torch": "Tensor nn",
    "torch._C._functorch": "is_batchedtensor",
    "torch._functorch.make_functional": "FunctionalModule FunctionalModuleWithBuffers",
    "torch.autograd": "forward_ad",
    "torch.compiler": "allow_in_graph assume_constant_result is_compiling is_dynamo_compiling",
    "torch.nn.parameter": """
        Buffer Parameter UninitializedBuffer UninitializedParameter UninitializedTensorMixin
    """,
    "torch.utils._pytree": """
        Context MappingKey SUPPORTED_NODES register_pytree_node tree_flatten tree_is_leaf tree_map
        tree_unflatten
    """,
    "torch.utils.data": "default_collate get_worker_info",
    "torch.utils.data._utils.collate": "default_collate_fn_map",
    "torch.utils.weak": "WeakIdKeyDictionary",
    _RETIRED: """
        convert_ellipsis_to_idx deprecated deprecated_attributes deprecation_message set_tensor
        set_tensor_dict warn_deprecated warn_deprecated_env_var
    """,
    f"{_PACKAGE}._core.builtin": "T",
    f"{_PACKAGE}._core.node": "NO_DEFAULT",
    f"{_PACKAGE}._downstream.functions": "BEST_ATTEMPT_INPLACE CompatibleType",
    f"{_PACKAGE}._downstream.pytrees": "PYTREE_REGISTERED_LAZY_TDS PYTREE_REGISTERED_TDS",
    f"{_PACKAGE}.nn.distributions": "Delta",
    f"{_PACKAGE}.nn.distributions.truncated_normal": "TruncatedStandardNormal",
}
_IMPORTED_MODULES = """
    abc bisect builtins collections concurrent contextlib contextvars ctypes dataclasses difflib
    enum functools gc hashlib html importlib inspect itertools json logging math mmap
    multiprocessing numbers operator os pickle pyvers queue re shutil sys tempfile threading time
    torch warnings weakref
"""
_RENAMED = {
    "D": "torch.distributions",
    "LOGGING_LEVEL": f"{_PACKAGE}._downstream.functions:LOGGING_LEVEL",
    "TD_HANDLED_FUNCTIONS": f"{_PACKAGE}._core.torch_functions:HANDLERS",
    "cloudpickle_dumps": "cloudpickle:dumps",
    "cloudpickle_loads": "cloudpickle:loads",
    "console_handler": f"{_PACKAGE}._downstream.functions:console_handler",
    "d": "torch.distributions",
    "formatter": f"{_PACKAGE}._downstream.functions:console_handler.formatter",
    "ftdim": "functorch.dim",
    "major": "sys:version_info.major",
    "minor": "sys:version_info.minor",
    "mp": "torch.multiprocessing",
    "np": "numpy",
    "tensordict_logger": f"{_PACKAGE}.utils:logger",
    "vmap_src": "torch._functorch.vmap",
    **dict.fromkeys(
        ("InputClass", "InputTensorClass", "OutputClass", "OutputTensorClass"),
        f"{_PACKAGE}._core.builtin:T",
    ),
}
_PATHS = {
    **{name: f"{home}:{name}" for home, names in _IMPORTED.items() for name in names.split()},
    **{name: name for name in _IMPORTED_MODULES.split()},
    **_RENAMED,
}
# Upstream's modules also import many of its public names, which these modules have here.
_API = ("", ".nn", ".utils")
_SERVING = """
    base functional memmap nn.common nn.cudagraphs nn.distributions nn.distributions.composite
    nn.distributions.continuous nn.distributions.discrete nn.distributions.truncated_normal
    nn.ensemble nn.functional_modules nn.params nn.probabilistic nn.sequence nn.tensorclass_module
    nn.utils persistent prototype.fx tensorclass tensordict typedtensordict utils
"""


def install() -> None:
    for module in (_PACKAGE, *(f"{_PACKAGE}.{name}" for name in _SERVING.split())):
        vars(import_module(module))["__getattr__"] = functools.partial(further_name, module)


def further_name(module: str, name: str) -> Any:
    """What a public module gives for a name that it does not define."""
    if name == "__path__":  # Each `from module import ...` asks for it.
        raise AttributeError(name)
    absent = f"module {module!r} has no attribute {name!r}"
    if name in _DEPRECATED.get(module.removeprefix(_PACKAGE), "").split():
        deprecated(f"{module.replace(_PACKAGE, 'tensordict')}.{name}")
        path = _PATHS.get(name, f"{_RETIRED}:{name}")
        path = f"{_PACKAGE}:LazyStackedTensorDict" if name == "cls" else path
    elif module == _PACKAGE or name.startswith("_"):
        raise AttributeError(absent)
    else:
        homes = (_PACKAGE + home for home in _API if name in sys.modules[_PACKAGE + home].__all__)
        path = _PATHS.get(name) or next((f"{home}:{name}" for home in homes), "")
    if not path:
        raise AttributeError(absent)
    try:
        return pkgutil.resolve_name(path)
    except ImportError as error:
        raise AttributeError(f"{absent}, since {error.name} is not installed") from error
