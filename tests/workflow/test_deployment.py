"""The workflow away from its checkout: installed, as a module, under conda and on Slurm."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from isofunc.example.simulation import matrix_example
from isofunc.formats.results import read_result
from tests.workflow.running import CHECKOUT, ENVIRONMENT, assert_same_results, snakemake

SOURCES = ["pyproject.toml", "LICENSE", "Snakefile", "config", "envs", "scripts", "workflow"]


WITHOUT_CHECKOUT = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}


def call(*words, env=WITHOUT_CHECKOUT, cwd=None):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, env=env, cwd=cwd)
    assert done.returncode == 0, (done.stdout + done.stderr)[-4000:]
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, committed to a repository of its own and tagged v1."""
    folder = tmp_path_factory.mktemp("repository")
    for name in [*SOURCES, ".gitignore"]:
        (shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copy)(CHECKOUT / name, folder / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for words in ["init"], ["add", "."], ["commit", "-m", "test"], ["tag", "v1"]:
        call(*git, *words, cwd=folder)
    return folder


@pytest.fixture
def bare(tmp_path):
    """The programs of a new environment that sees this one's libraries, but not its editable isofunc."""
    call(sys.executable, "-m", "venv", "--without-pip", tmp_path / "env")
    [packages] = (tmp_path / "env").glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(str(Path(yaml.__file__).parents[1]))
    return tmp_path / "env" / "bin"


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.slow)])
def test_installed(repository, bare, tmp_path, source):
    pip = [bare / "python", "-m", "pip", "--disable-pip-version-check"]
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    location = f"git+file://{repository}@v1"
    if source == "wheel":
        call(*pip, "wheel", *offline, "--wheel-dir", tmp_path, repository)
        [location] = tmp_path.glob("*.whl")
    call(*pip, "install", "--ignore-installed", *offline, location)

    work = tmp_path / "work"
    call(bare / "isofunc", "init", work)
    assert "No mistake found" in call(bare / "isofunc", "check", cwd=work)
    target = "results/example/isoforms.tsv" if source == "wheel" else "all"
    printed = call(bare / "isofunc", "run", "--cores", 2, target, cwd=work)
    assert str(CHECKOUT / "workflow") not in printed
    assert "DEMO001" in (work / "results/example/isoforms.tsv").read_text()
    if source == "git":
        assert "GO:99" in call(bare / "isofunc", "query", "DEMO001", cwd=work)


@pytest.mark.parametrize("target", ["isofunc_reference", pytest.param("isofunc_all", marks=pytest.mark.slow)])
def test_as_a_module_from_git(repository, bare, matrix_run, tmp_path, target):
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump({"isofunc": matrix_example(tmp_path / "inputs")}))
    (tmp_path / "Snakefile").write_text(
        'configfile: "mine.yaml"\n'
        "module isofunc:\n"
        f'    snakefile: "git+file://{repository}/workflow/Snakefile@v1"\n'
        '    config: config["isofunc"]\n'
        "use rule * from isofunc as isofunc_*\n"
    )
    command = [bare / "python", "-m", "snakemake", "--cores", 2, target]
    call(*command, cwd=tmp_path)
    run = tmp_path / "results/example"
    assert (run / "isoforms.tsv").read_bytes() == (matrix_run / "isoforms.tsv").read_bytes()
    if target == "isofunc_all":
        assert_same_results(run, matrix_run)
    assert "Nothing to be done" in call(*command, cwd=tmp_path)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("conda"), reason="conda is not on the PATH")
def test_under_conda(matrix_run, tmp_path):
    snakemake(tmp_path, matrix_example(tmp_path / "inputs"), "--sdm", "conda")
    run = tmp_path / "results/example"
    pandas = dict(read_result(run / "provenance/versions.tsv").to_numpy())["pandas"]
    assert f"pandas={pandas}" in (CHECKOUT / "envs/python.yaml").read_text()
    assert_same_results(run, matrix_run)


@pytest.mark.slow
@pytest.mark.skipif("ISOFUNC_SLURM" not in os.environ, reason="ISOFUNC_SLURM is not set")
def test_on_slurm(tmp_path):
    """ISOFUNC_SLURM holds any options that the cluster needs. The nodes must see pytest's `--basetemp`."""
    options = os.environ["ISOFUNC_SLURM"].split()
    call("isofunc", "init", tmp_path, env=ENVIRONMENT)
    printed = call("isofunc", "run", "--profile", "profiles/slurm", *options, cwd=tmp_path, env=ENVIRONMENT)
    assert "has been submitted with SLURM jobid" in printed
    assert "DEMO001" in call("isofunc", "query", "DEMO001", cwd=tmp_path, env=ENVIRONMENT)
    assert (tmp_path / "results/example/report.html").exists()
