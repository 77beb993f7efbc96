"""Makes the library that belongs to these rules the one that is imported, installed or not."""

import io
import os
import sys
import tarfile
from pathlib import Path

import git
from snakemake.sourcecache import LocalGitFile, LocalSourceFile


def source_root(rules):
    """The workflow's top folder. A module from git is unpacked where Snakemake caches its scripts."""
    if isinstance(rules, LocalSourceFile):
        return Path(rules).resolve().parents[1]
    root = Path(workflow.sourcecache.get_path(rules.join("../../pyproject.toml"))).parent
    if not (root / "scripts" / "isofunc").exists():
        repository = git.Repo(rules.repo_path) if isinstance(rules, LocalGitFile) else rules.hosted_repo.repo
        archive = io.BytesIO()
        repository.archive(archive, rules.ref, path=["scripts", "workflow/schemas"])
        archive.seek(0)
        with tarfile.open(fileobj=archive) as files:
            files.extractall(root, filter="data")
    return root


ROOT = source_root(workflow.current_basedir)
sys.path.insert(0, str(ROOT / "scripts"))
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [sys.path[0], os.environ.get("PYTHONPATH")]))
