import numpy as np
import pandas as pd
import pytest

from isofunc.errors import InputError
from isofunc.evaluation.plan import plan_terms


def terms_of(count):
    numbers = np.arange(count)
    table = {"term": [f"GO:{number:07}" for number in numbers], "n_genes": numbers, "selected": numbers > 0}
    return pd.DataFrame(table).assign(imilp_skip="")


@pytest.mark.parametrize("count", [2, 900, 3000])
def test_the_calibration_terms_stand_for_all_reported_ones_whatever_the_blocks(count):
    plan, whole = (plan_terms(terms_of(count), "imilp", size, seed=1) for size in (400, None))
    assert plan["block"].value_counts().max() <= 400 and whole["block"].max() == 0
    assert plan["calibrates"].equals(whole["calibrates"])
    assert plan["stands_for"][plan["calibrates"]].sum() == pytest.approx(count - 1)
    assert plan["calibrates"][1:].tail(700).all() and not plan["calibrates"][0]


def test_only_the_method_that_skips_a_term_leaves_it_out():
    terms = terms_of(2).assign(imilp_skip="too like its siblings")
    assert len(plan_terms(terms, "fusion", None, 1)) == 2
    with pytest.raises(InputError, match="too like its siblings"):
        plan_terms(terms, "imilp", None, 1)
