"""The real aligners, on simulated reads."""

import os
import shutil
from itertools import product

import numpy as np
import pandas as pd
import pytest

from isofunc.errors import InputError
from isofunc.example.sequencing import sequence, write_fastq
from isofunc.reads.estimate import Estimate, Protocol
from isofunc.reads.express import read_fpkm
from isofunc.reads.programs import find_program
from isofunc.reads.quantify import build_index, pool, quantify
from tests.offline import fake_program

RNG = np.random.default_rng(0)
MRNAS = {f"{number:03}": "".join(RNG.choice(list("ACGT"), RNG.integers(600, 1500))) for number in range(80)}
TPM = pd.Series(np.exp2(RNG.normal(0, 1, len(MRNAS))), list(MRNAS))
# In the reference, but not sequenced: a transcript with a name that looks missing, and a copy of it.
SILENT = dict.fromkeys(["NA", "copy"], "".join(RNG.choice(list("ACGT"), 500)))
both = pytest.mark.parametrize("quantifier", ["express", "salmon"])


@pytest.fixture(scope="module")
def indexes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("indexes") / "a, b $(c)"
    folder.mkdir()
    targets = folder / "targets.fa"
    targets.write_text("".join(f">{name}\n{bases}\n" for name, bases in (MRNAS | SILENT).items()))
    for quantifier in ("express", "salmon"):
        build_index(quantifier, targets, folder / quantifier, 1)
    return folder


@pytest.fixture
def run(tmp_path):
    """Make the files of one run. Every run has the same read names."""

    def make(name, mates, fragments=2500, **options):
        reads = sequence(np.random.default_rng(list(name.encode())), MRNAS, TPM, fragments, **options)
        paths = [tmp_path / f"{name}, '{mate}'.fq.gz" for mate in range(mates)]
        for mate, path in zip(reads, paths, strict=False):
            write_fastq(mate, path)
        return paths

    return make


@pytest.fixture
def measure(indexes, tmp_path):
    def measure(quantifier, runs, **protocol):
        table, stats = quantify(
            quantifier, runs, indexes / quantifier, Protocol(**protocol), tmp_path / "s, t", 1
        )
        return table.set_index("transcript_id")["abundance"], stats

    return measure


@both
@pytest.mark.parametrize(("layout", "mates"), [("paired", [2, 2]), ("single", [1, 1]), ("mixed", [2, 1])])
def test_several_runs_give_the_true_abundances(run, measure, quantifier, layout, mates):
    runs = [run(f"run{number}", count, foreign_share=0.2) for number, count in enumerate(mates)]
    abundance, stats = measure(quantifier, runs)
    assert abundance.corr(TPM) > 0.96
    assert abundance[list(SILENT)].tolist() == [0, 0]
    assert (stats["fragments"], stats["layout"], stats["strand"]) == (5000, layout, "unstranded")
    assert stats["aligned"] == pytest.approx(4000, rel=0.03)
    assert stats["unit"] == {"express": "FPKM", "salmon": "TPM"}[quantifier]


@pytest.mark.parametrize(
    ("quantifier", "mates", "strand"),
    [*product(["express"], [1, 2], ["forward", "reverse"]), ("salmon", 2, "reverse")],
)
def test_a_stranded_library_is_found_and_loses_its_antisense_reads(run, measure, quantifier, mates, strand):
    fragments = 2500 if quantifier == "express" else 60_000  # salmon decides after 50,000
    files = run("a", mates, fragments, forward_share=0.97 if strand == "forward" else 0.03)
    abundance, stats = measure(quantifier, [files])
    assert stats["strand"] == strand
    assert 0.95 < stats["aligned"] / fragments < (0.985 if quantifier == "express" else 1)
    assert abundance.corr(TPM) > 0.93


@both
def test_a_configured_strand_is_obeyed(run, measure, quantifier):
    _, stats = measure(quantifier, [run("a", 2, 1000, forward_share=0.3)], strand="forward")
    assert stats["aligned"] == pytest.approx(300, rel=0.15)


@both
@pytest.mark.parametrize("fragments", [0, 100])
def test_a_sample_in_which_nothing_aligns_is_a_result(run, measure, quantifier, fragments):
    abundance, stats = measure(quantifier, [run("a", 2, fragments, foreign_share=1)])
    assert abundance.empty
    assert (stats["fragments"], stats["aligned"]) == (fragments, 0)


@pytest.mark.parametrize(("mean", "sd"), [(30, 1), (200, 80), (600, 200)])
def test_express_takes_reads_over_250_bases_at_any_fragment_length(run, measure, mean, sd):
    files = run("a", 1, 200, read_length=300)
    abundance, stats = measure("express", [files], fragment_length=mean, fragment_length_sd=sd)
    assert abundance.sum() > 0
    assert stats["aligned"] == 200


def test_a_bowtie2_that_dies_halfway_fails_the_job(run, measure, tmp_path, monkeypatch):
    half = f"subprocess.run([{shutil.which('bowtie2')!r}, '-u', '100', *sys.argv[1:]])"
    dying = f"import subprocess\n{half}\nsys.exit(9)"
    fake_program(tmp_path / "bin", "bowtie2", dying)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    with pytest.raises(RuntimeError, match="bowtie2 ended with status 9 and eXpress with 0"):
        measure("express", [run("a", 2, 200)], strand="unstranded")


def test_an_express_that_dies_fails_the_job(run, measure, tmp_path, monkeypatch):
    fake_program(tmp_path / "bin", "express", "print('<target_seqs.fa>', file=sys.stderr); sys.exit(7)")
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    with pytest.raises(RuntimeError, match="eXpress with 7"):
        measure("express", [run("a", 2)], strand="unstranded")


def results(folder, *rows):
    pd.DataFrame(rows, columns=["target_id", "eff_length", "est_counts", "fpkm"]).to_csv(
        folder / "r", sep="\t"
    )
    return folder / "r"


def test_express_must_account_for_the_aligned_fragments(tmp_path):
    with pytest.raises(RuntimeError, match="aligned 500 fragments, but eXpress accounts for 0"):
        read_fpkm(results(tmp_path, ("a", 900, 0, 0)), 500)


def test_a_tiny_effective_length_does_not_inflate_fpkm(tmp_path):
    path = results(
        tmp_path, ("long", 1000, 990, 990 * 1e9 / 1000 / 1000), ("short", 16, 10, 10 * 1e9 / 16 / 1000)
    )
    assert read_fpkm(path, 1000).tolist() == pytest.approx([990_000, 10 * 1e9 / 50 / 1000])


def test_libraries_count_by_their_aligned_fragments():
    parts = [({"b": 8.0, "a": 0.0}, 300), ({"a": 4.0, "b": 4.0}, 100), ({}, 0)]
    pooled = pool([Estimate(pd.Series(values), aligned, "unstranded") for values, aligned in parts])
    assert pooled.to_numpy().tolist() == [["a", 1.0], ["b", 7.0]]


def test_express_is_found_under_either_name_and_not_taken_for_its_namesake(tmp_path, monkeypatch):
    real = find_program("express")
    monkeypatch.setenv("PATH", str(tmp_path))
    fake_program(tmp_path, "express", "print('Usage: express [options] [dir]')")
    with pytest.raises(InputError, match="apt install berkeley-express"):
        find_program("express")
    for name in ("berkeley-express", "express"):
        (tmp_path / name).unlink(missing_ok=True)
        (tmp_path / name).symlink_to(real)
        assert find_program("express") == str(tmp_path / name)
