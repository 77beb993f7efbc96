import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isofunc.config import defaults, load, merged, read, resolve
from isofunc.errors import InputError
from isofunc.example.settings import EXAMPLE
from isofunc.inputs import FILE_KEYS, configured_files
from isofunc.layout import ROOT
from isofunc.manual import manual
from isofunc.schema import complaint, keys, load_schema

KEYS = keys(load_schema())


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"method": ["imilp"]}, "`method` is not a key. Did you mean `methods`?"),
        ({"Seed": 2}, "Did you mean `seed`?"),
        ({"folds": 3}, "Did you mean `evaluation.folds`?"),
        ({"go": {"zzz": 1}}, "`go.zzz` is not a key. The keys here are: ontology, "),
        ({"matrices": [{"study": "a", "pth": "b"}]}, "`matrices[1].pth` is not a key. Did you mean `path`?"),
        ({"matrices": [{"study": "a"}]}, "`matrices[1]` lacks `path`."),
        ({"matrices": [{"study": 7, "path": "b"}]}, "must be text, not 7. Put it in quotes."),
        ({"methods": ["iMILP"]}, "Did you mean `imilp`?"),
        ({"methods": ["imilp", "imilp"]}, "lists 'imilp' twice"),
        ({"methods": []}, "Give at least 1."),
        ({"evaluation": {"folds": 2}}, "`evaluation.folds` is 2. Make it at least 3."),
        ({"evaluation": {"folds": 3.5}}, "must be a whole number"),
        ({"calls": {"probability": float("nan")}}, "must be a number"),
        ({"calls": {"probability": "0,5"}}, "must be a number"),
        ({"go": "go.obo"}, "`go` must be a group"),
        ({"example": True, "reference": {"fasta": "mine.fa"}}, "delete `example: true`"),
        *(({"name": name}, "`name` cannot be") for name in ("../x", "..", "a b", "{x}", "$(x)", "a\n", "")),
    ],
)
def test_mistakes_are_named(config, message):
    with pytest.raises(InputError, match=f"^my.yaml: .*{re.escape(message)}"):
        resolve(config, "my.yaml")


def test_what_has_one_meaning_is_accepted(tmp_path):
    path = tmp_path / "config.yaml"
    path.write_bytes(
        b"\xef\xbb\xbffeatures:\r\n  hmm_evalue: 1e-7\r\nblock_size: 1e3\r\nmethods: fusion\r\nseed:\r\n"
        b"go:\r\nisoresolve: {lambdas: [1e-3, 1]}\r\n"
    )
    config = load(path)
    assert config["features"]["hmm_evalue"] == 1e-7
    assert repr(config["block_size"]) == "1000"
    assert config["isoresolve"]["lambdas"] == [0.001, 1]
    assert (config["methods"], config["seed"], config["go"]["terms"]) == (["fusion"], 1, "all")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("go: {terms: all}\nseed: 1\ngo: {}", r"(?s)`go` is given twice.*line 3"),
        ("go:\n\tterms: all", r"(?s)not valid YAML.*line 2"),
        ("# nothing", "no setting"),
    ],
)
def test_bad_files_are_refused(tmp_path, text, message):
    (tmp_path / "config.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        read(tmp_path / "config.yaml")


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3) | st.integers(), inner),
    max_leaves=4,
)


@given(ANYTHING)
def test_no_value_gives_a_traceback(value):
    for key in KEYS:
        config = value
        for part in reversed(key.split(".")):
            config = {part.removesuffix("[]"): [config] if part.endswith("[]") else config}
        try:
            assert "name" in resolve(config, "my.yaml")
        except InputError as error:
            assert str(error).startswith("my.yaml: `")


def test_the_example_comes_only_when_asked_for():
    assert resolve({}, "")["samples"] == EXAMPLE["samples"]
    assert resolve({"seed": 2}, "")["samples"] is None
    changed = resolve({"example": True, "go": {"min_genes": 12}}, "")["go"]
    assert (changed["min_genes"], changed["ontology"]) == (12, EXAMPLE["go"]["ontology"])


def test_the_example_obeys_the_schema():
    assert complaint(merged(EXAMPLE, {"samples": "sheet.tsv"}), load_schema()) is None


def test_a_recorded_config_can_be_run_again():
    for given_config in {"matrices": [{"study": "a", "path": "b"}]}, {"example": True}:
        config = resolve(given_config, "")
        assert resolve(config, "") == config


def test_defaults_are_copies_and_changes_are_checked():
    defaults("isoresolve")["lambdas"].clear()
    assert defaults("isoresolve")["lambdas"] == KEYS["isoresolve.lambdas"]["default"] != []
    assert defaults("expression.features", pca_variance=0.9)["pca_variance"] == 0.9
    with pytest.raises(InputError, match="Did you mean `max_k`"):
        defaults("isoresolve", maxk=3)


def test_each_default_obeys_its_own_rules():
    assert not [
        key for key, rules in KEYS.items() if "default" in rules and complaint(rules["default"], rules)
    ]


def test_each_key_that_rules_open_is_known_as_a_file():
    rules = "".join(path.read_text() for path in (ROOT / "workflow/rules").iterdir())
    opened = set(re.findall(r'(?:required|optional)\("([\w.]+)"\)', rules))
    assert "go.ontology" in opened
    assert opened <= {*FILE_KEYS, "go.terms"} <= set(KEYS)


@pytest.mark.parametrize(
    "path", sorted((ROOT / "config/examples").glob("*.yaml")), ids=lambda path: path.stem
)
def test_shipped_configs_are_valid(path):
    shipped = [name for _, name in configured_files(load(path)) if name.startswith("config/")]
    assert all((ROOT / name).is_file() for name in shipped)


def test_the_starter_is_valid_as_it_stands_and_filled_in(tmp_path):
    starter = ROOT / "config/config.yaml"
    assert load(starter) == resolve({}, "")
    lines = starter.read_text().partition("# name:")
    (tmp_path / "mine.yaml").write_text(re.sub(r"(?m)^# ", "", "".join(lines[1:])))
    assert load(tmp_path / "mine.yaml")["matrices"][0]["study"] == "my_study"


def test_the_manual_follows_the_schemas():
    assert (ROOT / "config/README.md").read_text() == manual(), "Run `make docs`."
    assert all(f"`{key}`" in manual() for key in KEYS)
