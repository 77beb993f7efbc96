"""SRA runs, through prefetch and fasterq-dump."""

import json
import logging
import re
import shutil
import time
from pathlib import Path

from isofunc.errors import InputError
from isofunc.reads.programs import link, run

log = logging.getLogger(__name__)

CONTENTS = "contents.json"


def find_archive(folder: Path, accession: str) -> Path | None:
    """prefetch delivers .sra or .sralite, in a folder named as the run or beside it."""
    places = [
        place / f"{accession}.{kind}" for place in (folder / accession, folder) for kind in ("sra", "sralite")
    ]
    return next((path for path in places if path.is_file()), None)


def prefetch(accession: str, folder: Path, attempts: int = 6, pause: float = 5) -> None:
    """Download a run. `folder` appears only when the run is whole; a partial one is resumed."""
    partial = folder.with_name(f"{folder.name}.partial")
    partial.mkdir(parents=True, exist_ok=True)
    for attempt in range(attempts):
        if attempt:
            time.sleep(min(pause * 2 ** (attempt - 1), 300))
        # A killed prefetch leaves its lock, and no other process uses this folder.
        for lock in partial.rglob("*.lock"):
            lock.unlink()
        # Past --max-size, 20 GB unless raised, prefetch skips the run and still exits 0.
        done = run("prefetch", ["--max-size", "10000G", "--output-directory", ".", accession], partial)
        log.info("%s", done.stdout.strip())
        if done.returncode == 0 and find_archive(partial, accession):
            partial.rename(folder)
            return
    said = (done.stderr.strip() or done.stdout.strip() or "nothing").splitlines()[-1]
    raise InputError(
        f"prefetch did not deliver {accession} in {attempts} attempts. It said: {said}\n"
        "Check the accession, that the run is public, and the connection. The next run resumes the download."
    )


def dump(source: Path, name: str, folder: Path, threads: int) -> None:
    """Convert an archive, or the folder that `prefetch` made for the run `name`, to FASTQ in `folder`."""
    archive = (source.is_dir() and find_archive(source, name)) or source
    folder.mkdir(parents=True, exist_ok=True)
    # A run that is stored as alignments needs the references in its folder, so it is given as that folder.
    plain = archive.stem if archive.parent.name == archive.stem and archive.stem.isalnum() else "run.sra"
    link(archive if plain == "run.sra" else archive.parent, folder / plain)
    options = [
        "--split-3",
        "--skip-technical",
        "--threads",
        threads,
        "--temp",
        "scratch",
        "--outdir",
        "fastq",
    ]
    (folder / "scratch").mkdir()
    try:
        done = run("fasterq-dump", [*options, f"./{plain}"], folder)
    finally:
        (folder / plain).unlink()
        shutil.rmtree(folder / "scratch")
    if done.returncode:
        said = (done.stderr.strip() or "nothing").splitlines()[0]
        raise InputError(
            f"{name}: fasterq-dump could not convert it, and said: {said}\nIf the archive is cut short or "
            "damaged, fetch it again. Otherwise check the disk: it needs ten times the archive's size."
        )
    (folder / CONTENTS).write_text(json.dumps(contents(folder, name, done.stderr)))


def contents(folder: Path, name: str, messages: str) -> dict[str, list]:
    """The layout as the files show it, whatever the run's record declares, and what was left out."""
    files = sorted(path.relative_to(folder).as_posix() for path in folder.glob("fastq/*.fastq"))
    numbered = [file for file in files if re.search(r"_\d+\.fastq$", file)]
    # A third numbered file is an index read that was not marked as technical.
    mates = sorted(sorted(numbered, key=lambda file: (folder / file).stat().st_size)[-2:])
    unmated = [file for file in files if file not in numbered]
    notes = []
    if technical := re.search(r"technical reads\s*: ([\d,]+)", messages):
        notes.append(f"{name}: {technical[1]} technical reads were left out")
    if len(numbered) > 2:
        notes.append(f"{name}: of {len(numbered)} reads a spot, all but the two longest were left out")
    if mates and unmated:
        notes.append(f"{name}: reads without a mate were used as single-end reads")
    return {"runs": ([mates] if mates else []) + [[file] for file in unmated], "notes": notes}


def dumped(folder: Path) -> tuple[list[list[Path]], list[str]]:
    """What `dump` wrote: runs of one or two files, and notes."""
    found = json.loads((folder / CONTENTS).read_text())
    return [[folder / file for file in files] for files in found["runs"]], found["notes"]
