import re
from pathlib import Path

import pandas as pd
import pytest

from isofunc.errors import InputError
from isofunc.notebook import fit


@pytest.mark.parametrize("method", ["fusion", "isoresolve", "imilp"])
def test_the_documented_example_finds_its_isoform(method):
    page = (Path(__file__).parents[2] / "docs/notebook.md").read_text()
    code, names = re.search(r"```python\n(.*?)```", page, re.S)[1], {}
    exec(code.replace('"fusion"', repr(method)), names)
    scores, metrics = names["result"].scores["A"], names["result"].metrics
    assert sum(scores[f"t{i}"] > scores[f"t{i + 1}"] for i in range(0, 400, 8)) >= 47
    assert metrics.query("protocol == 'genes' and subset == 'all' and term == 'A'")["auc"].item() > 0.9


def test_ids_that_do_not_join_are_shown():
    isoforms = pd.DataFrame({"isoform_id": ["t1"], "gene_id": ["g1"]})
    with pytest.raises(InputError, match=r"other.*t1"):
        fit("fusion", isoforms, {"s": pd.DataFrame([[1.0]], ["other"])}, pd.DataFrame())
