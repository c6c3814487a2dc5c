"""Links to entries, to their promises, and to torch's documentation."""

from __future__ import annotations

import inspect
import pkgutil
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .site import Site, site_at, title

TORCH_DOCS = "https://docs.pytorch.org/docs/stable/"
# The parts of torch that have one page for all their names.
_TORCH_PAGES = {
    "torch.Size": "size",
    "torch.device": "tensor_attributes",
    "torch.distributed": "distributed",
    "torch.distributions": "distributions",
    "torch.dtype": "tensor_attributes",
    "torch.export": "export",
    "torch.fx": "fx",
    "torch.nested": "nested",
    "torch.nn.Module": "generated/torch.nn.Module",
    "torch.nn.Parameter": "generated/torch.nn.parameter.Parameter",
    "torch.utils.data": "data",
}


def register(env: BuildEnvironment, target: str, anchor: str) -> None:
    """Make `anchor` of the current page the place that links to `target` lead to."""
    env.domains.standard_domain.anonlabels[_label(target)] = (env.docname, anchor)


def _label(target: str) -> str:
    # Labels are lower case, and `TensorClass` is not `tensorclass`.
    return "tdspec:" + "".join(f"^{c.lower()}" if c.isupper() else c for c in target)


def _reference(role: str, target: str, content: nodes.Node, explicit: bool = True) -> pending_xref:
    domain, _, type = role.partition(":")
    options = {"refexplicit": explicit, "refwarn": True}
    return pending_xref("", content, refdomain=domain, reftype=type, reftarget=target, **options)


def to_label(target: str, text: str) -> pending_xref:
    """A link to what `register` has placed."""
    return _reference("std:ref", _label(target), nodes.inline("", text))


def to_page(document: str) -> pending_xref:
    return _reference("std:doc", f"/{document}", nodes.inline("", document), explicit=False)


def to_topic(site: Site, topic: str) -> pending_xref:
    return to_label(f"topic:{topic}", site.topic_title(topic))


def to_torch(name: str, text: str | None = None) -> pending_xref:
    return _reference("py:obj", name, nodes.inline("", text or name, classes=["name"]))


def link(site: Site, target: str, text: str | None = None) -> nodes.Element:
    """A link to an entry, to `entry::id`, or to a name in torch."""
    name, _, key = target.partition("::")
    entry = site.spec.entries.get(name)
    if entry is None:
        return to_torch(target, text)
    shown = text or title(entry).removeprefix("TensorDictBase.") + (f" ({key})" if key else "")
    content = to_label(target, shown) if name in site.documents else nodes.Text(shown)
    return nodes.inline("", "", content, classes=[] if entry.type == "chapter" else ["name"])


def resolve_missing(
    app: Sphinx, env: BuildEnvironment, node: pending_xref, content: nodes.TextElement
) -> nodes.Element | None:
    """Link a name in torch, and leave as text one whose topic this build leaves out."""
    name, site = node["reftarget"], site_at(app.srcdir)
    if name in site.paths and site.paths[name] not in site.documents:
        return content
    url = torch_url(name)
    return nodes.reference("", "", content, internal=False, refuri=url) if url else None


def torch_url(name: str) -> str | None:
    """The URL by torch's pattern, for a name that the installed torch has and documents."""
    if not name.startswith("torch."):
        return None
    try:
        value = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError):
        return None
    undocumented = inspect.isroutine(value) and not value.__doc__
    return None if undocumented else TORCH_DOCS + _page(name, value)


def _page(name: str, value: Any) -> str:
    if name == "torch.Tensor":
        return "tensors.html"
    for part, page in _TORCH_PAGES.items():
        if f"{name}.".startswith(f"{part}."):
            if part == "torch.distributions" and inspect.isclass(value):
                name = f"{value.__module__}.{value.__name__}"
            return f"{page}.html" + ("" if inspect.ismodule(value) else f"#{name}")
    if inspect.ismodule(value):
        return f"{name.removeprefix('torch.')}.html"
    return f"generated/{name}.html"
