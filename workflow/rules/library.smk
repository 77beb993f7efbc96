# Makes the library that belongs to these rules the one that is imported, installed or not.
import io
import os
import sys
import zipfile
from pathlib import Path

from snakemake.sourcecache import LocalGitFile, LocalSourceFile


def source_root(rules):
    """The workflow's top folder. A module from git is unpacked where Snakemake caches its scripts."""
    if isinstance(rules, LocalSourceFile):
        return Path(rules).resolve().parents[1]
    import git  # It fails to load where git is not installed.

    root = Path(workflow.sourcecache.get_path(rules.join("../../pyproject.toml"))).parent
    if not (root / "scripts" / "isofunc").exists():
        repository = git.Repo(rules.repo_path) if isinstance(rules, LocalGitFile) else rules.hosted_repo.repo
        archive = io.BytesIO()
        repository.archive(archive, rules.ref, format="zip", path=["scripts", "workflow/schemas"])
        zipfile.ZipFile(archive).extractall(root)
    return root


if isinstance(workflow.current_basedir, LocalGitFile):
    # Snakemake 9.27 hands this method an object where it takes only text, and crashes.
    LocalGitFile.join = lambda base, path, join=LocalGitFile.join: join(base, str(path))

ROOT = source_root(workflow.current_basedir)
sys.path.insert(0, str(ROOT / "scripts"))
os.environ.update(PYTHONPATH=os.pathsep.join(filter(None, [sys.path[0], os.environ.get("PYTHONPATH")])))
