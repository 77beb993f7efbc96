import logging
import sys
from pathlib import Path

import pytest
import yaml

from isofunc.cli import main
from isofunc.example.simulation import matrix_example


@pytest.fixture
def isofunc(tmp_path, monkeypatch, capsys):
    """Call the command in an empty folder, and give whether it succeeded and what it said."""
    monkeypatch.chdir(tmp_path)
    logger = logging.getLogger("isofunc")
    monkeypatch.setattr(logger, "level", logger.level)

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["isofunc", *arguments])
        try:
            main()
        except SystemExit as stop:
            return False, f"{capsys.readouterr().out}{stop.code}"
        return True, capsys.readouterr().out

    return call


@pytest.fixture
def config(tmp_path):
    return matrix_example(tmp_path / "inputs")


def check(isofunc, config):
    Path("config.yaml").write_text(yaml.safe_dump(config))
    return isofunc("check")


def test_init_overwrites_nothing(isofunc):
    Path("samples.tsv").write_text("mine")
    assert isofunc("init") == (
        False,
        "isofunc: samples.tsv exists, so nothing was written. Name a new folder.",
    )
    assert [path.read_text() for path in Path().iterdir()] == ["mine"]


def test_check_shows_the_joins_and_writes_nothing(isofunc, config):
    passed, said = check(isofunc, config)
    assert passed
    assert "sim_stress: 6 samples" in said
    assert "(GAF) joins by" in said
    assert {path.name for path in Path().iterdir()} == {"inputs", "config.yaml"}


def test_check_reports_each_part(isofunc, config):
    matrix = Path(config["matrices"][0]["path"])
    matrix.write_text(matrix.read_text().replace("NM_DEMO", "OTHER"))
    config["evaluation"] = {"splits": ["paralogs"]}
    passed, said = check(isofunc, config)
    assert not passed
    assert all(
        text in said for text in ("OTHER", "NM_DEMO", "(GAF) joins by", "`evaluation.paralogs`", "2 to mend")
    )


def test_check_fetches_nothing(isofunc, config):
    config["go"]["ontology"] = "http://127.0.0.1:9/go.obo"
    passed, said = check(isofunc, config)
    assert passed
    assert "Not checked: it needs http://127.0.0.1:9/go.obo" in said


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check"], "isofunc init"),
        (["check", "gone.yaml"], "gone.yaml"),
        (["query", "TP53"], "no finished run"),
    ],
)
def test_an_empty_folder_gives_plain_messages(isofunc, arguments, message):
    passed, said = isofunc(*arguments)
    assert not passed
    assert message in said
