"""Links to entries, to their promises, and to torch's documentation."""

from __future__ import annotations

import inspect
import pkgutil
from typing import Any

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.environment import BuildEnvironment

from .site import Site, title

TORCH_DOCS = "https://docs.pytorch.org/docs/stable/"


def register(env: BuildEnvironment, target: str, anchor: str) -> None:
    """Make `anchor` of the current page the place that links to `target` lead to."""
    env.domaindata["std"]["anonlabels"][_label(target)] = (env.docname, anchor)


def _label(target: str) -> str:
    # Labels are lower case, and `TensorClass` is not `tensorclass`.
    return "tdspec:" + "".join(f"^{c.lower()}" if c.isupper() else c for c in target)


def link(site: Site, target: str, text: str | None = None) -> nodes.Element:
    """A link to an entry, to `entry::id`, or to a name in torch."""
    name, _, key = target.partition("::")
    entry = site.spec.entries.get(name)
    options = {"refexplicit": True, "refwarn": True}
    if entry is None:
        content = nodes.literal("", text or target)
        return pending_xref("", content, refdomain="py", reftype="obj", reftarget=target, **options)
    shown = text or title(entry).removeprefix("TensorDictBase.") + (f" ({key})" if key else "")
    label = _label(target)
    inner = nodes.inline("", shown)
    reference = pending_xref("", inner, refdomain="std", reftype="ref", reftarget=label, **options)
    return (
        reference if entry.type == "chapter" else nodes.inline("", "", reference, classes=["name"])
    )


def link_to_torch(
    app: Any, env: BuildEnvironment, node: pending_xref, content: nodes.Element
) -> nodes.reference | None:
    """Build the URL from torch's pattern, for a name that the installed torch has."""
    name = node["reftarget"]
    if not name.startswith("torch."):
        return None
    try:
        value = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError):
        return None
    return nodes.reference("", "", content, internal=False, refuri=TORCH_DOCS + _page(name, value))


def _page(name: str, value: Any) -> str:
    if name.startswith("torch.nn.Module"):
        return f"generated/torch.nn.Module.html#{name}"
    if name == "torch.Tensor":
        return "tensors.html"
    for package in ("distributed", "distributions", "export", "fx", "nested"):
        if f"{name}.".startswith(f"torch.{package}."):
            return f"{package}.html" + ("" if inspect.ismodule(value) else f"#{name}")
    return f"generated/{name}.html"


def topic_link(site: Site, topic: str) -> pending_xref:
    content = nodes.inline("", site.topic_title(topic))
    return pending_xref(
        "", content, refdomain="std", reftype="ref", reftarget=f"topic-{topic}", refexplicit=True
    )
