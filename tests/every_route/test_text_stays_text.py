"""Lemmas, glosses and comments that look like markup, SQL or a formula."""

import csv

import openpyxl
import pytest

from pipeline import formats
from pipeline.wordnet.graph import Graph
from tests.building import add_synsets
from tests.busy_project import fill
from tests.walking import crawl, html_of, routes
from wordnet_app.exchange.exporting import export_changes, export_whole
from wordnet_app.models import Entry, Synset
from wordnet_app.projects.projects import rename_project
from wordnet_app.review.opinions.asking import set_share

BAIT = """=1+1"'></script></textarea></title><bait onclick=go>"""
BAIT += """{{ 7 }} %s {0} &lt;'; DROP TABLE users; --"""
LOOK_ALIKES = [
    BAIT,
    "=SUM(A1:A2)",
    "+1+1",
    "-2+3",
    "@cmd",
    "'=quoted",
    "<b>bold</b>",
    "]]><!--",
    "Robert'); --",
    "a\\n",
]


def test_they_stay_text_on_every_page(client_of, project, owner, reviewer):
    set_share(fill(project, reviewer, lambda words: f"{words} {BAIT}"), 1)
    rename_project(project, BAIT)
    keys = [
        rows.first().pk
        for rows in (Synset.objects.all(), Entry.objects.all(), project.candidates.all())
    ]
    readable = [route for route in routes() if "GET" in getattr(route.view, "roles", ())]
    starts = [path for route in readable for path in route.paths("demo", keys)]
    pages, _posts = crawl(
        client_of(owner), ["/", *starts, *(f"{path}?q=<bait onclick=go>" for path in starts)]
    )
    showing = set()
    for request, response in pages.items():
        assert response.status_code < 500, request
        if (page := html_of(response)) is not None:
            assert page.xpath("//bait | //*[@onclick]") == [], request
            assert "&lt;bait" not in page.text_content(), request  # escaped twice
            if any(f"{word} {BAIT}" in page.text_content() for word in ("boat", "kayak", "raft")):
                showing.add(request.kind[1])
    assert len(showing) >= 8


@pytest.mark.parametrize(
    "name", [name for name, format in formats.writable().items() if format.read]
)
def test_they_come_back_unchanged_from_each_export(project, tmp_path, name):
    add_synsets(project, [(text, None, text) for text in LOOK_ALIKES])
    path = tmp_path / f"out{formats.formats()[name].suffixes[0]}"
    export_whole(project, path, name)
    graph = Graph.from_records(formats.read([path], "en"))
    assert sorted((node.lemmas, node.gloss) for node in graph.synsets.values()) == sorted(
        ([text], text) for text in LOOK_ALIKES
    )


@pytest.mark.parametrize("export", [export_whole, export_changes])
def test_a_spreadsheet_holds_no_formula(project, owner, tmp_path, export):
    fill(project, owner, lambda words: f"=SUM(A1)+{words}")
    for name in ("out.xlsx", "out.csv"):
        export(project, tmp_path / name)
    cells = [
        cell
        for sheet in openpyxl.load_workbook(tmp_path / "out.xlsx")
        for row in sheet
        for cell in row
    ]
    assert {cell.data_type for cell in cells if str(cell.value).startswith("=SUM")} == {"s"}
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert {
            cell[:2] for row in csv.reader(file) for cell in row if cell.lstrip("'").startswith("=")
        } == {"'="}
