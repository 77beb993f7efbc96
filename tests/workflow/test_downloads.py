import gzip
import hashlib

from isofunc.downloads import download_path
from tests.faulty_server import serving
from tests.workflow.running import snakemake

TABLE = gzip.compress(b"transcript_id\tgene_id\nt1\tg1\nt2\tg1\n")


def test_a_url_in_the_config_is_fetched_once_despite_a_fault(tmp_path):
    with serving(TABLE) as server:
        server.faults = ["truncate"]
        url = f"{server.url}/my $(table).tsv.gz?key=a&b={{c}}#md5={hashlib.md5(TABLE).hexdigest()}"
        for name in ("first", "second"):
            config = {"name": name, "reference": {"transcripts": url}}
            snakemake(tmp_path, config, f"results/{name}/isoforms.tsv")
            assert "t2\tg1" in (tmp_path / f"results/{name}/isoforms.tsv").read_text()
    assert [asked for _, asked in server.requests] == [None, f"bytes={len(TABLE) // 2}-"]


def test_downloads_keep_to_their_cap_and_fail_plainly(tmp_path):
    with serving(TABLE) as server:
        server.faults = [404, 404]
        paths = [download_path(f"{server.url}/{name}.tsv.gz") for name in "ab"]
        output = snakemake(tmp_path, {"name": "run", "downloads": {"at_once": 1}}, *paths, fails=True)
    assert len(server.requests) == 1  # the second never started, though a core was free
    assert "the server answered 404 Not Found" in output
    assert "Traceback" not in output
    assert not any((tmp_path / path).exists() for path in paths)
