"""Where the site is published, if it is, and the wheel that it offers."""

from __future__ import annotations

import re
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

CHECKOUT = Path(__file__).parents[3]
WHEEL = f"tensordict_spec-{version('tensordict-spec')}-py3-none-any.whl"
# Colab opens notebooks from GitHub alone, so the built site is kept on this branch.
BRANCH = "gh-pages"


@dataclass(frozen=True)
class Hosting:
    repository: str  # As `owner/name`.
    site: str

    def on_github(self, path: str) -> str:
        return f"https://github.com/{self.repository}/blob/HEAD/{path}"

    def in_colab(self, notebook: str) -> str:
        github = f"github/{self.repository}/blob/{BRANCH}"
        return f"https://colab.research.google.com/{github}/{notebook}"


def hosting_of(config: Config) -> Hosting | None:
    urls = [url.strip().rstrip("/") for url in config.tdspec_urls if url.strip()]
    if not urls:
        return None
    found = re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+?)(\.git)?", urls[0])
    if not found or len(urls) != 2 or not re.fullmatch(r"https?://[^\s\"'\\]+", urls[1]):
        raise ConfigError(
            "tdspec_urls takes the repository's URL on GitHub and then the site's, as in "
            "https://github.com/OWNER/NAME,https://OWNER.github.io/NAME. "
            f"It is {config.tdspec_urls!r}."
        )
    return Hosting(found[1], urls[1])


def write_wheel(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        list(WheelBuilder(str(CHECKOUT)).build(directory=str(app.outdir), versions=["standard"]))
