import re

import numpy as np
import pandas as pd
import pytest

from isofunc.example.sequencing import sequence
from isofunc.example.settings import OPPOSED_GENES, OPPOSED_PAIR, files
from isofunc.example.simulation import matrix_example, simulate
from isofunc.formats.results import read_result


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    matrix_example(folder)
    return folder


def test_the_simulation_is_seeded(folder, tmp_path):
    simulate(tmp_path, reads=False)
    names = [path.relative_to(folder) for path in folder.rglob("*.*")]
    assert len(names) == 11
    assert all((tmp_path / name).read_bytes() == (folder / name).read_bytes() for name in names)


def test_the_gaf_labels_are_the_truth_less_what_is_withheld(folder):
    truth = read_result(files(folder)["truth"])
    gaf = pd.read_csv(files(folder)["annotations"], sep="\t", comment="!", header=None, dtype=str)
    negated, electronic = gaf[3].str.startswith("NOT"), gaf[6] == "IEA"
    pairs, true = gaf[1] + gaf[4], truth["gene_id"] + truth["term"]
    assert set(pairs[~negated & ~electronic]) == set(true[truth["evidence"].isin(["IDA", "IMP"])])
    assert negated.any() and not pairs[negated].isin(true).any()
    assert 0 < pairs[electronic].isin(true).mean() < 1
    assert (truth["evidence"] == "withheld").sum() > 50


def test_the_opposed_functions_are_in_different_isoforms(folder):
    truth = read_result(files(folder)["truth"])
    opposed = truth[truth["symbol"].isin(OPPOSED_GENES) & truth["term"].isin(OPPOSED_PAIR)]
    assert opposed.groupby("symbol")[["isoform_id", "term"]].nunique().to_numpy().tolist() == [[2, 2]] * 4


def test_fragments_follow_abundance_times_length_and_mates_face_each_other():
    rng = np.random.default_rng(0)
    mrnas = {"short": "".join(rng.choice(list("AC"), 660)), "long": "".join(rng.choice(list("GT"), 1160))}
    first, second = sequence(rng, mrnas, pd.Series({"short": 1, "long": 2}), 4000, forward_share=1)
    from_short = np.isin(first, list(b"AC")).mean(axis=1) > 0.5
    assert from_short.mean() == pytest.approx(500 / (500 + 2 * 1000), abs=0.02)
    complement = bytes.maketrans(b"ACGT", b"TGCA")
    short = mrnas["short"].encode()
    facing = [
        re.search(b"%s.+%s" % (one.tobytes(), two.tobytes().translate(complement)[::-1]), short)
        for one, two in zip(first[from_short][:100], second[from_short][:100], strict=True)
    ]
    assert sum(map(bool, facing)) > 75  # The others have a sequencing error.
