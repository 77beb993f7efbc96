import ast

from isofunc.layout import LIBRARY, ROOT
from isofunc.sources import digest, imported_names, sources


def library_with(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder / "isofunc"


def test_imports_are_followed_in_every_form(tmp_path):
    used = {
        "script.py": "import isofunc.job\nfrom isofunc.a import (\n    first,\n    second as other,\n)",
        "isofunc/a/__init__.py": "",
        "isofunc/a/first.py": "def late():\n    import isofunc.b.deep",
        "isofunc/a/second.py": "from isofunc.a.first import late",
        "isofunc/b/deep.py": "from isofunc.a.second import other",
        "isofunc/b/assets/page.css": "",
    }
    unused = dict.fromkeys(["isofunc/job.py", "isofunc/a/third.py", "isofunc/c/assets/x.js"], "")
    library = library_with(tmp_path, used | unused | {"isofunc/b/__pycache__/deep.pyc": ""})
    assert sources([tmp_path / "script.py"], library) == {tmp_path / name for name in used}


def test_the_hash_follows_content_and_not_place(tmp_path):
    library_with(tmp_path, {"a.py": "x = 1", "moved/a.py": "x = 1", "edited/a.py": "x = 2"})
    assert (
        digest({tmp_path / "a.py"}) == digest({tmp_path / "moved/a.py"}) != digest({tmp_path / "edited/a.py"})
    )


def test_the_pattern_misses_no_import_of_the_library():
    for path in (ROOT / "scripts").rglob("*.py"):
        found = set(imported_names(path))
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 0, f"{path}: import absolutely"
                if node.module.startswith("isofunc"):
                    assert {f"{node.module}.{alias.name}" for alias in node.names} <= found, path


def test_the_report_and_the_methods_are_kept_apart():
    def used_by(script):
        return {
            path.relative_to(LIBRARY).parts[:2]
            for path in sources([ROOT / "scripts" / script])
            if LIBRARY in path.parents
        }

    assert ("report", "assets") in used_by("report.py")
    assert not {stage for stage, *_ in used_by("quantify.py")} & {"report", "methods"}
    assert ("methods", "imilp.py") not in used_by("fit_isoresolve.py")
