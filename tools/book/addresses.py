"""The public addresses that follow from a book's repository: the site's own, and Binder's."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from tools import colab

_REPOSITORY = re.compile(r"https://[\w.:-]+(/[\w.~-]+){2,}/?")
_SITE = re.compile(r"https?://[a-z\d][a-z\d.-]*(:\d+)?(/[\w.~%+@-]+)*/?", re.IGNORECASE)


@dataclass(frozen=True)
class Addresses:
    repository: str | None
    branch: str
    site: str | None
    """Where the book will be served. It ends with a slash."""

    @classmethod
    def checked(cls, repository: str | None, branch: str, url: str | None) -> "Addresses":
        """Without a `url`, a repository on GitHub is taken to publish on GitHub Pages."""
        if repository is not None:
            if not _REPOSITORY.fullmatch(repository):
                raise ValueError(
                    f"The repository must be https://HOST/OWNER/NAME, not {repository!r}."
                )
            repository = repository.rstrip("/").removesuffix(".git")
        if url is None:
            return cls(repository, branch, _on_github_pages(repository) if repository else None)
        if not _SITE.fullmatch(url) or url.endswith(".html"):
            raise ValueError(
                "The site's address must be that of its folder, such as https://HOST/FOLDER/, "
                f"not {url!r}."
            )
        return cls(repository, branch, url.rstrip("/") + "/")

    def binder(self, file: str) -> str | None:
        """The address that launches a lesson on Binder."""
        if not self.repository:
            return None
        host, owner, name = self.repository.rsplit("/", 2)
        if host == "https://github.com":
            place = f"gh/{owner}/{name}"
        elif host == "https://gitlab.com":
            place = f"gl/{owner}%2F{name}"
        else:
            place = f"git/{quote(self.repository)}"
        return f"https://mybinder.org/v2/{place}/{self.branch}?urlpath=lab/tree/notebooks/{file}"

    def colab(self, file: str) -> str | None:
        """The address that opens a lesson in Colab."""
        return colab.link(self.repository, self.branch, file)


def _on_github_pages(repository: str) -> str | None:
    host, owner, name = repository.rsplit("/", 2)
    if host.lower() not in ("https://github.com", "https://www.github.com"):
        return None
    domain = f"{owner.lower()}.github.io"
    return f"https://{domain}/" if name.lower() == domain else f"https://{domain}/{name}/"
