"""The report in headless Chromium. What it shows is checked against the run's own tables."""

import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import yaml
from playwright.sync_api import expect, sync_playwright

from isofunc.expression.studies import load_studies
from isofunc.formats.results import read_result, write_result
from isofunc.ontology.labels import Labels
from isofunc.report.calls import number_calls
from isofunc.report.evidence import expression_profiles, main_isoforms, mean_expression
from isofunc.report.page import make_page
from isofunc.report.run import BASELINES, Run, read_tables

HOSTILE = """</script><img src=x onerror="throw 1"><!-- '$\\frac{$ {{ 7*7 }} &amp; #%+= é"""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_report(browser):
    """Opens a report. The test fails on any console error, and on any request but for the file itself."""
    page, trouble, files = browser.new_page(), [], set()
    page.on("console", lambda message: message.type in ("error", "warning") and trouble.append(message.text))
    page.on("pageerror", trouble.append)
    page.on("request", lambda request: request.url in files or trouble.append(request.url))

    def open_(path, fragment=""):
        files.add(path.as_uri())
        page.goto(path.as_uri() + fragment)
        page.wait_for_selector("#search:enabled")
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
        return page

    yield open_
    page.close()
    assert trouble == []


@pytest.fixture(scope="module")
def run(example_run):
    folders = [
        "reference",
        "features",
        "expression",
        "networks",
        "labels",
        "evaluation",
        "analysis",
        "provenance",
    ]
    paths = [path for folder in folders for path in (example_run / folder).glob("*.*")]
    tables = [example_run / "metrics.tsv", *(path for path in paths if path.suffix in (".tsv", ".parquet"))]
    return Run(
        config=yaml.safe_load((example_run / "provenance/config.yaml").read_text()),
        lead="fusion",
        tables=read_tables(example_run, tables),
        studies=load_studies((example_run / "expression/studies").glob("*.parquet")),
        labels=Labels.load(example_run / "labels/labels.npz"),
    )


@pytest.fixture(scope="module")
def calls(example_run):
    return read_result(example_run / "predictions.tsv.gz")


@pytest.fixture(scope="module")
def call(run, calls):
    """An inherited call of an isoform with a domain, that a sibling does not have."""
    chosen = calls.query("method == 'fusion' and resolution == 'resolved' and kind == 'inherited'")
    return chosen[chosen["isoform_id"].isin(run["features/domains"]["isoform_id"])].iloc[0]


def rebuild(run, calls, folder):
    numbered = {method: number_calls(calls[calls["method"] == method], run) for method in run.methods}
    (folder / "report.html").write_text(make_page(run, numbered), encoding="utf-8")
    return folder / "report.html"


def search(page, text, title):
    page.fill("#search", text)
    page.keyboard.press("Enter")
    expect(page.locator("#detail h1")).to_contain_text(title)


def open_evidence(page, term_name, isoform):
    line = page.locator(".matrix tr", has=page.get_by_role("link", name=term_name, exact=True))
    line.get_by_label(f"{isoform}: ").click()
    return page.locator(".evidence").inner_text()


def test_it_opens_with_findings_and_says_that_they_are_simulated(open_report, example_run, run, calls):
    page = open_report(example_run / "report.html")
    expect(page.locator("header")).to_contain_text("Simulated data")
    own = calls.query("method == 'fusion'")
    counts = [own.query("resolution == 'resolved'")["gene_id"].nunique(), *own.groupby("kind").size()[::-1]]
    assert page.locator(".cards b").all_inner_texts() == [f"{count:,}" for count in counts]
    aucs = run["metrics"].query("method == 'fusion' and protocol == split == 'genes' and subset == 'all'")[
        "auc"
    ]
    expect(page.locator(".trust")).to_contain_text(f"mean AUC of {aucs.mean():.2f}")
    versions = run["provenance/versions"].set_index("program")["version"]
    for words in f"release {versions['GO']}", f"Bowtie 2 {versions['bowtie2']}", "Nucleic Acids Research":
        expect(page.locator("#methods-text")).to_contain_text(words)
    assert page.locator("figure:not(:has(img)) h3").all_inner_texts() == []
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#copy")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith("All data were simulated.")


def test_a_gene_shows_exactly_its_calls_with_those_that_differ_first(open_report, example_run, calls, call):
    page = open_report(example_run / "report.html")
    search(page, call["symbol"].lower(), call["symbol"])
    expect(page.locator(".matrix h3").first).to_contain_text("The isoforms differ")
    for method, name in {"imilp": "iMILP", "fusion": "Fusion"}.items():
        page.get_by_role("link", name=name, exact=True).click()
        expect(page.locator("#detail .lede")).to_contain_text(name)
        while page.locator(".matrix .more").count():
            page.locator(".matrix .more").first.click()
        shown = page.locator(".matrix button:has(.inherited, .novel)").evaluate_all(
            "(cells) => cells.map((cell) => `${cell.closest('tr').querySelector('a').text}, ${cell.title}`)"
        )
        own = calls[(calls["method"] == method) & (calls["gene_id"] == call["gene_id"])]
        expected = own["term_name"] + ", " + own["isoform_id"] + ": " + own["kind"].str.replace("_", " ")
        assert sorted(shown) == sorted(expected)


def test_evidence_is_counted_without_the_gene_itself(open_report, example_run, run, call):
    page = open_report(example_run / "report.html", f"#gene={call['gene_id']}&term={call['term']}")
    text = open_evidence(page, call["term_name"], call["isoform_id"])
    assert f"AUC {call['term_auc']:.2f}" in text and "not the model's own attribution" in text

    annotated = run.labels.take([call["term"]]).positive.toarray()[0] & (run.bags.genes != call["gene_id"])
    others = set(run.bags.genes[run.labels.labelled]) - {call["gene_id"]}
    domains = run["features/domains"].merge(run["reference/isoforms"])
    domain = domains.loc[domains["isoform_id"] == call["isoform_id"], "domain"].iloc[0]
    holders = set(domains.loc[domains["domain"] == domain, "gene_id"]) & others
    assert f"Has {domain}: {len(holders & set(run.bags.genes[annotated]))} of {len(holders)} other" in text

    profiles = expression_profiles(run.studies).astype(int)
    likeness = profiles @ profiles[main_isoforms(mean_expression(run.studies), run)[annotated]].sum(axis=0)
    below = likeness[profiles.any(axis=1)] < likeness[run.bags.isoforms.get_loc(call["isoform_id"])]
    assert f"more closely than {int(100 * below.mean())}% of isoforms" in text


def test_a_term_shows_accuracy_and_candidates_and_links_to_genes(open_report, example_run, calls):
    novel = calls.query("method == 'fusion' and kind == 'de_novo'")
    novel = novel[novel["term"] == novel["term"].value_counts().idxmin()]  # so that all are listed
    best = novel.loc[novel["probability"].idxmin()]
    page = open_report(example_run / "report.html")
    search(page, best["term"], best["term_name"])
    expect(page.locator("#detail tr", has_text="Fusion")).to_contain_text(f"{best['term_auc']:.2f}")
    expect(page.locator("#detail tr.baseline")).to_have_count(2)
    candidates = page.locator("#detail section", has_text="New candidates")
    assert set(candidates.locator("a").all_inner_texts()) == set(novel["symbol"])
    candidates.get_by_role("link", name=best["symbol"]).click()
    assert f"with probability {best['probability']:.2f}" in open_evidence(
        page, best["term_name"], best["isoform_id"]
    )
    page.go_back()
    expect(page.locator("#detail h1")).to_have_text(best["term_name"])
    page.get_by_role("link", name="Accuracy", exact=True).click()
    expect(page.locator("#accuracy h2")).to_be_in_viewport()


def test_what_is_not_there_is_said_to_be_missing(open_report, example_run):
    page = open_report(example_run / "report.html", "#gene=<b>none</b>")
    expect(page.locator("#detail")).to_contain_text("This run has no gene “<b>none</b>”")
    page.fill("#search", "no such thing")
    expect(page.locator("#matches")).to_contain_text("No gene or modelled term")


def test_hostile_names_stay_text(open_report, run, calls, call, tmp_path):
    columns = [
        "study",
        "network",
        "symbol",
        "gene_id",
        "isoform_id",
        "name",
        "term_name",
        "domain",
        "note",
        "reason",
    ]

    def spoil(table):
        named = table[table.columns.intersection(columns)].astype("str")
        return table.assign(**named.where(named == "", named + HOSTILE))

    spoilt = replace(
        run,
        config={**run.config, "name": HOSTILE},
        tables={name: spoil(table) for name, table in run.tables.items()},
        studies={name + HOSTILE: study for name, study in run.studies.items()},
    )
    page = open_report(rebuild(spoilt, spoil(calls), tmp_path))
    expect(page.locator("#summary h1")).to_contain_text(HOSTILE)
    page.locator(".ranking a").first.click()
    expect(page.locator(".isoforms thead")).to_contain_text(HOSTILE)
    search(page, call["symbol"] + HOSTILE, call["symbol"] + HOSTILE)
    assert HOSTILE in open_evidence(page, call["term_name"] + HOSTILE, call["isoform_id"] + HOSTILE)
    search(page, call["term"], call["term_name"] + HOSTILE)
    assert page.locator("img").count() == page.locator("figure > img").count()


def test_imilp_alone_with_no_calls_no_optional_input_and_many_samples(
    open_report, run, calls, call, tmp_path
):
    absent = ("analysis/", "features/", "evaluation/isoform_ranking", "evaluation/calibration")
    tables = dict(run.tables)
    for name in [name for name in tables if name.startswith(absent)]:
        write_result(tables[name].head(0), tmp_path / "empty.tsv")
        tables[name] = read_tables(tmp_path, [tmp_path / "empty.tsv"])["empty"]
    tables["provenance/versions"] = tables["provenance/versions"].replace("simulated", "2020-01-01")
    tables |= {
        name: table[table["method"].isin(["imilp", *BASELINES])]
        for name, table in tables.items()
        if "method" in table
    }
    random, names = np.random.default_rng(0), [f"study {number}" for number in range(30)]
    for name, rows in {"expression/summary": 30, "networks/summary": 30, "expression/samples": 2010}.items():
        tables[name] = tables[name].sample(rows, replace=True, random_state=0, ignore_index=True)
        tables[name]["study"] = np.resize(names, rows)
    studies = {name: pd.DataFrame(random.gamma(1, 9, (len(run.bags.isoforms), 67))) for name in names}
    config = {**run.config, "methods": ["imilp"], "example": False}
    bare = replace(run, config=config, lead="imilp", tables=tables, studies=studies)

    page = open_report(rebuild(bare, calls.head(0), tmp_path))
    expect(page.locator("#summary")).to_contain_text("2,010 samples in 30 studies")
    expect(page.locator(".trust")).to_contain_text("This was not measured")
    expect(page.locator(".simulated")).to_have_count(0)
    assert not {"Fusion", "nan"} & set(page.locator("#overview").inner_text().split())
    search(page, call["isoform_id"], call["symbol"])
    expect(page.locator("#detail .lede")).to_contain_text("iMILP calls none of this run's terms")
    search(page, call["term_name"], call["term_name"])
    expect(page.locator("#detail")).to_contain_text("iMILP calls no isoform")
