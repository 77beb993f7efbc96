"""The environments, the pins and the layout agree with the code."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
import yaml

from isofunc.layout import ROOT
from isofunc.sources import imported_names, module_file, sources

RULES = [
    rule
    for path in sorted((ROOT / "workflow/rules").iterdir())
    for rule in re.findall(r"(?m)^(?:rule|checkpoint) \w+:\n(?:(?:    .*)?\n)+", path.read_text())
    if "    script:" in rule
]
# Where a package's name is not its module's.
PYPI = {"yaml": "pyyaml", "gb_io": "gb-io", "sklearn": "scikit-learn"}
CONDA = PYPI | {"matplotlib": "matplotlib-base", "isal": "python-isal", "torch": "pytorch-cpu"}


def third_party(paths):
    nodes = [node for path in paths if path.suffix == ".py" for node in ast.walk(ast.parse(path.read_text()))]
    names = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    names += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return {name.partition(".")[0] for name in names} - {*sys.stdlib_module_names, "isofunc"}


def package(requirement):
    return re.match(r"[\w-]+", requirement)[0]


def listed(environment):
    entries = yaml.safe_load(environment.read_text())["dependencies"]
    return [name for entry in entries for name in (entry["pip"] if isinstance(entry, dict) else [entry])]


@pytest.mark.parametrize("environment", sorted((ROOT / "envs").iterdir()), ids=lambda path: path.stem)
def test_an_environment_pins_all_that_its_scripts_import(environment):
    """Under conda the host's packages leak in, so a run would not notice."""
    rules = [rule for rule in RULES if f'envs/{environment.name}"' in rule]
    scripts = [ROOT / re.search(r"scripts/\w+\.py", rule)[0] for rule in rules]
    needed = third_party(sources([*scripts, module_file("isofunc.job")]))
    if any("isofunc.progress" in imported_names(path) for path in sources(scripts) if path.suffix == ".py"):
        needed.add("tqdm")
    assert {CONDA.get(name, name) for name in needed} <= set(map(package, listed(environment)))
    assert [entry for entry in listed(environment) if not re.search(r"=\d", entry)] in ([], ["pip"])


def test_the_package_requires_and_pins_what_it_imports():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    imported = {PYPI.get(name, name) for name in third_party((ROOT / "scripts").rglob("*.py"))}
    declared = project["dependencies"] + [name for names in extras.values() for name in names]
    assert imported <= set(map(package, declared))
    for file, extra in ("requirements.txt", "slurm"), ("requirements-dev.txt", "dev"):
        pinned = re.findall(r"(?m)^([\w-]+)==", (ROOT / file).read_text())
        assert set(map(package, project["dependencies"] + extras[extra])) <= set(pinned), "Run `make pins`."


def test_every_rule_can_run_on_a_cluster_and_is_redone_after_an_edit():
    assert len(RULES) > 30
    for rule in RULES:
        name, script = rule.split()[1][:-1], re.search(r"scripts/(\w+)\.py", rule)[1]
        assert script == name
        for part in "log:", "benchmark:", "conda:", "threads:", "mem_mb=", "runtime=":
            assert part in rule, name
        fetches = "downloads=1" in rule
        assert fetches or f'code("{script}"' in rule, name


def test_no_script_hides_a_module():
    """scripts/ comes first on the path."""
    names = {path.stem for path in (ROOT / "scripts").glob("*.py")}
    assert not names & {*sys.stdlib_module_names, *packages_distributions()}


def test_the_rules_of_the_workflow_catalog():
    assert yaml.safe_load((ROOT / ".snakemake-workflow-catalog.yml").read_text())["usage"][
        "software-stack-deployment"
    ]["conda"]
    assert all(
        (ROOT / name).is_file() for name in ("workflow/Snakefile", "config/README.md", "config/config.yaml")
    )
    assert all(word in (ROOT / "README.md").read_text().lower() for word in ("snakemake", "workflow"))
