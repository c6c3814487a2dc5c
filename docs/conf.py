"""Sphinx configuration. The build needs no network and no step before it."""

import gc
import sys
from importlib.metadata import version as installed_version
from pathlib import Path

# The spec and the doctrees are millions of objects, which the collector would search over and over.
gc.set_threshold(200_000, 20, 20)
sys.path.insert(0, str(Path(__file__).parent / "_ext"))

project = "tensordict-spec"
release = installed_version("tensordict-spec")

extensions = ["myst_parser", "sphinx_copybutton", "tensordict_sphinx"]
exclude_patterns = ["_build", "_ext", "tests"]
sphinx_gallery_conf: dict[str, object] = {}
nitpicky = True
smartquotes = False  # Spec text is shown as it is written.
myst_heading_anchors = 3
myst_enable_extensions = ["colon_fence"]

html_theme = "furo"
html_title = "tensordict-spec"
html_static_path = ["_static"]
html_css_files = ["spec.css", "pictures.css"]
html_js_files = [("release.js", {"defer": "defer"})]
html_use_index = False
html_show_copyright = False
html_copy_source = False

# The copy button takes what a reader would type: no prompts, and no output.
copybutton_selector = "div.highlight pre:not(.spec-uncopied *, .sphx-glr-script-out *)"
copybutton_exclude = ".linenos, .go, [hidden]"
copybutton_prompt_text = r">>> |\.\.\.(?: |$)|\$ "
copybutton_prompt_is_regexp = True
copybutton_copy_empty_lines = False
copybutton_line_continuation_character = "\\"
