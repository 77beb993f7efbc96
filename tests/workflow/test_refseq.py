import gzip
import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from isofunc.errors import InputError
from isofunc.formats.results import read_result
from isofunc.reference.refseq import fetch_release
from tests.references import cds_of, genbank_record, protein
from tests.workflow.running import snakemake


@pytest.fixture
def mirror(tmp_path):
    """A made-up mouse release on a loopback server: its address, its folder, and the names asked for."""
    folder, asked = tmp_path / "served/M_musculus/mRNA_Prot", []
    folder.mkdir(parents=True)

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path.rpartition("/")[2])

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path / "served")) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", folder, asked
        server.shutdown()


def publish(folder, seeds):
    listing = f"{'0' * 32}\tmouse.1.protein.faa.gz\n"
    for part, seed in enumerate(seeds, 1):
        content = gzip.compress(genbank_record(f"NM_{part}.1", part, protein(seed)).encode(), mtime=0)
        (folder / f"mouse.{part}.rna.gbff.gz").write_bytes(content)
        listing += f"{hashlib.md5(content).hexdigest()}\tmouse.{part}.rna.gbff.gz\n"
    (folder / "mouse.files.installed").write_text(listing)


def test_a_stopped_fetch_keeps_only_the_parts_that_are_still_current(mirror, tmp_path):
    url, served, asked = mirror
    publish(served, [1, 2, 3, 4])
    (served / "mouse.4.rna.gbff.gz").write_bytes(gzip.compress(b"changed"))
    with pytest.raises(InputError, match="mouse.4.*MD5"):
        fetch_release("mouse", url, tmp_path / "mouse", attempts=1)
    assert not (tmp_path / "mouse").exists()

    publish(served, [1, 9])
    asked.clear()
    fetch_release("mouse", url, tmp_path / "mouse")
    assert asked == ["mouse.files.installed", "mouse.2.rna.gbff.gz"]
    fetched = {path.name: path.read_bytes() for path in (tmp_path / "mouse").iterdir()}
    assert fetched == {name: (served / name).read_bytes() for name in [*asked, "mouse.1.rna.gbff.gz"]}


def test_a_listing_without_records_is_refused(mirror, tmp_path):
    url, served, _ = mirror
    publish(served, [])
    with pytest.raises(InputError, match="lists no mouse.N.rna.gbff.gz"):
        fetch_release("mouse", url, tmp_path / "mouse")


def test_the_workflow_goes_from_a_species_to_targets(mirror, tmp_path):
    url, served, _ = mirror
    publish(served, [1, 2])
    config = {"name": "m", "reference": {"refseq": "mouse", "refseq_url": url, "align_to": "cds"}}
    snakemake(tmp_path / "work", config, "results/m/reference/targets.fa")
    results = tmp_path / "work/results/m"
    assert read_result(results / "isoforms.tsv")["symbol"].tolist() == ["GENE1", "GENE2"]
    expected = f">NM_1.1\n{cds_of(protein(1))}\n>NM_2.1\n{cds_of(protein(2))}\n"
    assert (results / "reference/targets.fa").read_text() == expected
