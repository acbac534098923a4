"""The whole job with an installed lexreview, on any system, in a folder with an awkward name.

    python .ci/whole_job.py                        by commands, and then through `serve`
    python .ci/whole_job.py --proxy URL --port N   only through a proxy that passes on to that port

SSL_CERT_FILE can name the proxy's certificate.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import chdir, contextmanager
from pathlib import Path

import httpx

from pipeline import formats, sample

LEXREVIEW = [sys.executable, "-c", "from lexreview.cli import main; main()"]
NEW_WORD = 'writtenForm="kayak"'
JOB_SECONDS = 600


def lexreview(command, *arguments, project="sample"):
    print(command, flush=True)
    subprocess.run([*LEXREVIEW, command, *arguments, "--project", project], check=True)


def write_files():
    wordnet, text = sample.write(Path())
    sample.write_dictionary(Path()).rename("dictionary.sfm")
    formats.write(sample.pivot(), Path("pivot.xml"))
    with zipfile.ZipFile("texts.zip", "w") as archive:
        archive.write(text)
        archive.writestr("damaged.pdf", "%PDF-")
    later = wordnet.read_text("utf-8").replace('writtenForm="canoe"', 'writtenForm="kanø"')
    Path("later.xml").write_text(later, "utf-8")
    Path("words.tsv").write_text("kayak\tn\n")


def accept_first(proposals):
    header, first, *_others = Path(proposals).read_text("utf-8").splitlines()
    Path("decisions.tsv").write_text(f"{header}\tverdict\n{first}\taccept\n", "utf-8")


def by_commands():
    lexreview("import_wordnet", "sample.xml")
    lexreview("add_corpus", "texts.zip")
    lexreview("propose", "--words", "words.tsv", "--out", "proposals.tsv")
    accept_first("proposals.tsv")
    lexreview("import_decisions", "decisions.tsv")
    lexreview("update_wordnet", "later.xml")
    lexreview("save_project", "--out", "saved.zip", "--with-corpora")
    lexreview("restore_project", "saved.zip", project="copy")
    lexreview("export_wordnet", "--out", "later.xml", project="copy")
    grown = Path("later.xml").read_text("utf-8")
    assert NEW_WORD in grown
    assert "kanø" in grown

    subprocess.run([*LEXREVIEW, "create_project", "new", "--language", "qaa"], check=True)
    lexreview("set_pivot", "pivot.xml", project="new")
    lexreview("add_translations", "dictionary.sfm", project="new")
    lexreview("propose", "--out", "proposals.tsv", project="new")
    assert "pivot:" in Path("proposals.tsv").read_text("utf-8")


@contextmanager
def serving(port):
    """Gives the link that makes the first account."""
    command = [*LEXREVIEW, "serve", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, errors="replace") as server:
        try:
            links = (re.search(r"http\S+/welcome/\S+", line) for line in server.stdout)
            yield next(filter(None, links))[0]
        finally:
            server.kill()
            server.stdout.read()  # its worker shares the pipe, so this waits for both


class Browser(httpx.Client):
    def submit(self, address, files=None, **fields):
        token = {"csrfmiddlewaretoken": self.cookies["csrftoken"]}
        origin = {"Origin": str(self.base_url).rstrip("/")}
        answer = self.post(address, data=fields | token, files=files, headers=origin)
        return answer.raise_for_status()

    def api(self, method, address, **options):
        return self.request(method, f"/api/v1/projects/served/{address}", **options)

    def finish(self, started):
        """Waits for the job that the API has started, or whose page this is."""
        page = re.search(r"/jobs/(\d+)/", started.raise_for_status().url.path)
        number = page[1] if page else started.json()["id"]
        deadline = time.monotonic() + JOB_SECONDS
        while (job := self.api("GET", f"jobs/{number}").json())["state"] in ("queued", "running"):
            assert time.monotonic() < deadline, job
            time.sleep(0.5)
        assert job["state"] == "done", job
        print(ascii(job["message"]), flush=True)
        return number


def upload(name, as_name=None):
    return as_name or name, Path(name).read_bytes()


def through_the_server(link):
    site = link.partition("/welcome/")[0]
    with Browser(base_url=site, follow_redirects=True, timeout=JOB_SECONDS) as browser:
        browser.get(link).raise_for_status()
        browser.submit(link, username="åse", password1="a long phrase", password2="a long phrase")
        for address in "/static/css/app.css", "/static/django_htmx/htmx-2.min.js":
            browser.get(address).raise_for_status()
        page = browser.submit("/account/tokens/", name="script").text
        token = re.search(r'id="secret" readonly value="(.+?)"', page)[1]
        browser.headers["Authorization"] = f"Bearer {token}"

        browser.finish(browser.submit("/", {"wordnet": upload("sample.xml")}, name="Served"))
        texts = {"files": upload("texts.zip", "Ø at 12:30?.zip")}
        browser.finish(browser.api("POST", "corpora", files=texts))
        kayak = {"lemma": "kayak", "pos": "n"}
        browser.finish(browser.api("POST", "runs", json={"words": [kayak]}))
        browser.get("/p/served/review/").raise_for_status()
        # After this the server keeps the text, and a job must still be able to add to it.
        browser.api("POST", "places", json={"words": [{"lemma": "yawl"}]}).raise_for_status()
        more = {"files": ("more.txt", b"A kayak passed the ferry. " * 100_000)}
        browser.finish(browser.api("POST", "corpora", files=more))

        place = {"relation": "hypernym", "synset": "sample-s0", "verdict": "accept"}
        browser.api("POST", "decisions", json={"decisions": [kayak | place]}).raise_for_status()
        export = browser.finish(browser.api("POST", "exports", json={"format": "lmf"}))
        assert NEW_WORD in browser.get(f"/p/served/jobs/{export}/download/").text

        browser.submit("/p/served/settings/delete/", name="Served")
        left = list(Path(os.environ["LEXREVIEW_DATA_DIR"], "projects").rglob("*"))
        assert not left, left


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--proxy", default="")
    parser.add_argument("--port", type=int, default=0)
    options = parser.parse_args()
    os.environ.update(DATABASE_URL="", REDIS_URL="", LEXREVIEW_URL=options.proxy)
    with tempfile.TemporaryDirectory(prefix="Åse Ødegård ") as home, chdir(home):
        write_files()
        if not options.proxy:
            os.environ["LEXREVIEW_DATA_DIR"] = str(Path(home, "by commands"))
            by_commands()
        os.environ["LEXREVIEW_DATA_DIR"] = str(Path(home, "served"))
        with serving(options.port) as link:
            through_the_server(link)
    print("The whole job is done.")


if __name__ == "__main__":
    main()
