"""Finding and running the outside programs."""

import logging
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from isofunc.errors import InputError

log = logging.getLogger(__name__)

DEBIAN_PACKAGES = {
    "bowtie2": "bowtie2",
    "bowtie2-build": "bowtie2",
    "express": "berkeley-express",
    "salmon": "salmon",
    "prefetch": "sra-toolkit",
    "fasterq-dump": "sra-toolkit",
}


def find_express() -> str | None:
    """Debian calls it berkeley-express, because a plain `express`, bioconda's name, may be Node.js's."""
    plain = shutil.which("express")
    if plain and b"<target_seqs.fa>" in subprocess.run([plain, "--help"], capture_output=True).stderr:
        return plain
    return shutil.which("berkeley-express")


def find_program(name: str) -> str:
    found = find_express() if name == "express" else shutil.which(name)
    if not found:
        raise InputError(
            f"The program {name} is not on the PATH. Install it (Debian, Ubuntu: "
            f"apt install {DEBIAN_PACKAGES[name]}), or run with --sdm conda."
        )
    return str(Path(found).absolute())


def command(name: str, arguments: Sequence[object]) -> list[str]:
    words = [find_program(name), *map(str, arguments)]
    log.info("%s", shlex.join(words))
    return words


def run(name: str, arguments: Sequence[object], folder: Path) -> subprocess.CompletedProcess[str]:
    """Run a program in a folder, and log its messages. The caller judges its exit status."""
    done = subprocess.run(
        command(name, arguments), cwd=folder, capture_output=True, text=True, errors="replace"
    )
    log.info("%s", done.stderr.strip())
    return done


def link(target: str | Path, name: Path) -> None:
    """Give a file a plain name. These programs split paths at commas, or hand them to a shell."""
    name.unlink(missing_ok=True)
    name.symlink_to(Path(target).resolve())
