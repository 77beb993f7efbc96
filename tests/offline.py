"""The SRA toolkit, kept from the network."""

import os
import sys

SETTINGS = {
    "/LIBS/GUID": "00000000-0000-4000-8000-000000000000",
    "/repository/remote/disabled": "true",
    "/libs/cloud/report_instance_identity": "false",
}


def fake_program(folder, name, body):
    """A Python program that stands in for `name` where `folder` leads the PATH."""
    folder.mkdir(exist_ok=True)
    path = folder / name
    path.write_text(f"#!{sys.executable}\nimport shutil, sys\nfrom pathlib import Path\n{body}\n")
    path.chmod(0o755)


def go_offline(folder, environment, monkeypatch):
    """Turn the toolkit's remote access off, and shadow prefetch. Gives the folder for fake programs."""
    settings, programs = folder / "ncbi.mkfg", folder / "bin"
    settings.write_text("".join(f'{key} = "{value}"\n' for key, value in SETTINGS.items()))
    fake_program(programs, "prefetch", "sys.exit('no test may fetch')")
    monkeypatch.setitem(environment, "NCBI_SETTINGS", str(settings))
    monkeypatch.setitem(environment, "PATH", f"{programs}{os.pathsep}{environment['PATH']}")
    return programs
