"""Pushing the copies to their own branch, and never over anyone's work.

Each commit's message names the tree that was generated. If the branch's last commit doesn't name
its own tree, a person made or amended it, and the branch is left alone. No push is ever forced.
"""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.colab.addresses import copies_branch

_AUTHOR = {
    "GIT_AUTHOR_NAME": "nim-course",
    "GIT_AUTHOR_EMAIL": "",
    "GIT_COMMITTER_NAME": "nim-course",
    "GIT_COMMITTER_EMAIL": "",
}


def publish(copies: Path, checkout: Path, branch: str) -> bool:
    """Push the files in `copies` to the checkout's origin. Returns whether they had changed.

    `branch` is the one that the lessons came from. The checkout's files and index aren't touched.
    """
    target = copies_branch(branch)
    tree = _tree_of(copies, checkout)
    parents = []
    if last := _last_commit(checkout, target):
        last_tree = _git(checkout, "rev-parse", f"{last}^{{tree}}")
        if _stamp(last_tree) not in _git(checkout, "log", "-1", "--format=%B", last).splitlines():
            raise ValueError(
                f"The branch {target} holds someone's work, so it was left alone. "
                "Give that branch another name, and then publish again."
            )
        if last_tree == tree:
            return False
        parents = ["-p", last]
    message = f"Generate the Colab copies of the lessons on {branch}\n\n{_stamp(tree)}"
    commit = _git(checkout, "commit-tree", *parents, "-m", message, tree, **_AUTHOR)
    _git(checkout, "push", "origin", f"{commit}:refs/heads/{target}")
    return True


def _stamp(tree: str) -> str:
    return f"Generated-tree: {tree}"


def _tree_of(folder: Path, checkout: Path) -> str:
    """Store the folder's files in git, through an index of their own."""
    git_folder = _git(checkout, "rev-parse", "--absolute-git-dir")
    with TemporaryDirectory() as scratch:
        places = {"GIT_DIR": git_folder, "GIT_INDEX_FILE": str(Path(scratch, "index"))}
        _git(folder, "--work-tree=.", "add", "--force", ".", **places)
        return _git(folder, "write-tree", **places)


def _last_commit(checkout: Path, branch: str) -> str | None:
    """Fetch the origin's branch and return its last commit, or None if it has no such branch."""
    if not _git(checkout, "ls-remote", "origin", f"refs/heads/{branch}"):
        return None
    _git(checkout, "fetch", "--no-tags", "origin", f"refs/heads/{branch}")
    return _git(checkout, "rev-parse", "FETCH_HEAD")


def _git(folder: Path, *arguments: str, **variables: str) -> str:
    done = subprocess.run(
        ["git", *arguments],
        cwd=folder,
        env=os.environ | variables,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise ValueError(f"Git failed, and said:\n{done.stderr.strip()}")
    return done.stdout.strip()
