"""Write the tutorials' notebooks where the site's build puts them, without building the site.

A notebook that is newer than its script stays as it is.
"""

from __future__ import annotations

import copy
import sys
from pathlib import Path

from sphinx_gallery.gen_gallery import DEFAULT_GALLERY_CONF
from sphinx_gallery.notebook import jupyter_notebook, save_notebook
from sphinx_gallery.py_source_parser import split_code_and_text_blocks

ROOT = Path(__file__).parents[1]


def main() -> None:
    sys.path.insert(0, str(ROOT / "docs" / "_ext"))
    from tensordict_sphinx.notebooks import first_cell

    folder = ROOT / "docs" / "tutorials"
    folder.mkdir(exist_ok=True)
    settings = copy.deepcopy(DEFAULT_GALLERY_CONF)
    settings["first_notebook_cell"] = first_cell(None, packages=["matplotlib"])
    for script in sorted((ROOT / "tutorials").glob("*.py")):
        file = folder / f"{script.stem}.ipynb"
        if not file.exists() or file.stat().st_mtime < script.stat().st_mtime:
            _, blocks = split_code_and_text_blocks(script)
            save_notebook(jupyter_notebook(blocks, settings, str(folder)), file)


if __name__ == "__main__":
    main()
