"""The same two sentences in every corpus format, as each format's programs write them."""

import io
import json
import zipfile

import openpyxl

FIRST, SECOND = "Bjørn paddled two kayaks, slowly.", "The dogs barked."
# Form, lemma, and the tag of Universal Dependencies, of Penn and of Oslo-Bergen.
TAGGED = [
    [
        ("Bjørn", "Bjørn", "PROPN", "NNP", "subst prop mask"),
        ("paddled", "paddle", "VERB", "VBD", "verb pret"),
        ("two", "two", "NUM", "CD", "det kvant"),
        ("kayaks", "kayak", "NOUN", "NNS", "subst appell mask fl"),
        (",", ",", "PUNCT", ",", "<komma>"),
        ("slowly", "slowly", "ADV", "RB", "adv"),
        (".", ".", "PUNCT", "SENT", "clb <<< <punkt>"),
    ],
    [
        ("The", "the", "DET", "DT", "det"),
        ("dogs", "dog", "NOUN", "NNS", "subst appell mask fl"),
        ("barked", "bark", "VERB", "VBD", "verb pret"),
        (".", ".", "PUNCT", "SENT", "clb <<< <punkt>"),
    ],
]


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def pdf(*pages):
    """Each page is a list of lines."""
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 600 800] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for lines in pages:
        drawn = (
            "BT /F 10 Tf 50 750 Td " + " ".join(f"({line}) Tj 0 -14 Td" for line in lines) + " ET"
        )
        page = (
            f"/Parent 2 0 R /Resources << /Font << /F 3 0 R >> >> /Contents {len(objects) + 2} 0 R"
        )
        objects += [
            f"<< /Type /Page {page} >>",
            f"<< /Length {len(drawn)} >>\nstream\n{drawn}\nendstream",
        ]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = (
        f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n"
    )
    return (body + table + trailer).encode("cp1252")


def xlsx(*rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


def tagged(token, sentence="{}\n"):
    rows = (
        "".join(token.format(*row, number) for number, row in enumerate(rows, 1)) for rows in TAGGED
    )
    return "".join(map(sentence.format, rows))


DOCX = f"""<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>
<w:p><w:r><w:t>Bjørn pad</w:t></w:r><w:del><w:r><w:delText>rowed</w:delText></w:r></w:del>\
<w:r><w:t>dled two</w:t><w:tab/><w:t>kayaks, slowly.</w:t><w:instrText>PAGE</w:instrText></w:r>\
</w:p><w:p><w:r><w:t>{SECOND}</w:t></w:r></w:p>
</w:body></w:document>"""
ODT = (
    f'<d xmlns:t="urn:text"><t:h>{FIRST}</t:h><t:p>The<t:s/>dogs <t:span>barked</t:span>.</t:p></d>'
)
HTML = f"""<!DOCTYPE html><html><head><title>Boats</title><style>p {{ color: red }}</style></head>
<body><nav><a href="/">Home</a></nav><p>Bj&oslash;rn pad<b>dled</b> two<br>kayaks,
slowly.<script>let hidden = 1;</script><!-- unsaid --><p>{SECOND}<footer>Contact</footer>"""
TEI = f"""<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Boats</title></teiHeader><text><body>
<p><persName>Bjørn</persName> pad-
<lb break="no"/>dled <choice><sic>too</sic><corr>two</corr></choice><note>Or three.</note>
<hi>kayak</hi>s, <pb n="2"/>slowly.</p><l>{SECOND}</l></body></text></TEI>"""

USFM = f"""\\id XXA A story
\\toc1 Boats
\\ip An introduction.
\\c 1
\\s1 A heading
\\p \\v 1 \\w Bjørn|strong="G1"\\w* \\zaln-s |x-lemma="a"\\*paddled\\zaln-e\\*\
\\f + \\fr 1.1 \\ft Or \\+it rowed\\+it*.\\f*
\\q1 \\v 2-3 \\va 4\\va* two kayaks,\\x - \\xt Gen 1:1\\x* \\add slowly\\add*.
\\esb \\p An aside. \\esbe
\\p \\fig A dog|src="dog.png"\\fig*{SECOND}
"""
USX = f"""<usx version="3.0"><book code="XXA" style="id">A story</book><para style="s1">Boats</para>
<para style="p"><verse number="1" style="v"/><char style="w">Bjørn</char> paddled<note style="f">Or
rowed.</note></para><para style="q1">two kayaks, slowly.</para>
<para style="p">{SECOND}</para></usx>"""
WIKI = f"""<mediawiki><page><title>Boats</title><ns>0</ns>
<revision><text>Old words.</text></revision>
<revision><text>{{{{Box|a={{{{b}}}}}}}}[[Fil:Boat.jpg|thumb|A [[boat]] at sea]]
'''Bjørn''' [[Paddle|paddled]] two [[kayak]]s,&lt;ref name="a"&gt;Log&lt;/ref&gt; slowly.
== Dogs ==
{{|
| cell
|}}
* {SECOND}&lt;!-- unsaid --&gt;
[[Kategori:Boats]] [[nn:Båt]] __NOTOC__</text></revision></page>
<page><ns>1</ns><revision><text>Talk.</text></revision></page></mediawiki>"""
EPUB = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": '<container><rootfile full-path="book/a.opf"/></container>',
    "book/a.opf": """<package><item id="b" href="b%20c.xhtml" media-type="application/xhtml+xml"/>
    <item id="a" href="z.xhtml" media-type="application/xhtml+xml"/>
    <itemref idref="a"/><itemref idref="b"/></package>""",
    "book/b c.xhtml": f"<html><body><p>{SECOND}</p></body></html>",
    "book/z.xhtml": f"<html><head><title>One</title></head><body><p>{FIRST}</p></body></html>",
}

RUNNING = {
    "usfm": USFM,
    "usx": USX,
    "mediawiki": WIKI,
    "epub": zipped(EPUB),
    "xml with tabs": f"<bible>\n\t<cesHeader>Boats</cesHeader>\n\t<v>\n\t\t{FIRST}\n\t</v>\n"
    f"\t<v>\n\t\t{SECOND}\n\t</v>\n</bible>",
    "html with tabs": f"<html>\n\t<p>\n\t\t{FIRST}\n\t</p>\n\t<p>\n\t\t{SECOND}\n\t</p>\n</html>",
    "unknown inline elements": "<story><x><who>Bjørn</who> <did>paddled</did> two "
    f"<what><n>kayak</n>s</what>, slowly.</x></story><story><x>{SECOND}</x></story>",
    "srt": "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>Bjørn paddled\ntwo kayaks,</i>\n\n"
    f"2\n00:00:02,000 --> 00:00:03,000\nslowly.\n- [barking] {SECOND}\n",
    "vtt": f"WEBVTT\n\nNOTE unsaid\n\nintro\n00:01.000 --> 00:02.000 line:0\n<v Ann>{FIRST}\n\n"
    f"00:02.000 --> 00:03.000\n{SECOND}\n",
    "substation": "[Script Info]\nTitle: Boats\n[Events]\n"
    f"Dialogue: 0,0:00:01.00,0:00:02.00,Main,,0,0,0,,{{\\i1}}{FIRST}\\N{SECOND}\n",
    "verses": f"1 John 1:1 {FIRST}\n1 John 1:2\nSong of Songs 2:3-4 {SECOND}\n",
    "parallel bible": f"# a comment\n40001001\t{FIRST}\n40001002\t\n40001003\t{SECOND}\n",
    "verses after ids": f"1\tGEN 1:1 {FIRST}\n2\tGEN 1:2 {SECOND}\n",
    "verses after books": f"GEN\t1:1\t{FIRST}\nGEN\t1:2\t\nGEN\t1:3\t{SECOND}\n",
    "verses after chapters": f"1 John\t1\t1\t{FIRST}\n1 John\t1\t2\t{SECOND}\n",
    "references last": f"{FIRST}\tGEN 1:1\n{SECOND}\tGEN 1:2\n",
    "references in a table": "".join(
        f'"{text}",Song of Songs 1:{verse}\n' for verse, text in enumerate([FIRST, SECOND, SECOND])
    ),
    "references in cells": f'id,text\n1,"GEN 1:1 {FIRST}"\n2,GEN 1:2 {SECOND}\n',
    "verses with bars": f"Gen|1|1| {FIRST}\nGen|1|2| {SECOND}\nGen|1|3| {SECOND}\n",
    "toolbox": "\\_sh v3.0 400 Text\n\\ref 1\n\\tx Bjørn   paddled two\n\\ge name row-PST 2\n\n"
    f"\\tx kayaks, slowly.\n\\ft He rowed.\n\n\\ref 2\n\\tx {SECOND}\n",
    "plain": f"{FIRST} {SECOND}\n",
    "html": HTML,
    "tei": TEI,
    "wikiextractor": f'<doc id="1" url="u" title="Boats">\n{FIRST}\n\n{SECOND}\n</doc>\n',
    "csv": f'id,text,label\n1,"{FIRST}",good\n2,{SECOND},bad\n',
    "titled table": f"Field notes\n\nNo.;Utterance;Speaker\n1;{FIRST};A\n2;{SECOND};B\n3;;B\n",
    "numbered lines": f"1\t{FIRST}\n2\t{SECOND}\n3\t{SECOND}\n",
    "json lines": "".join(json.dumps({"id": "a", "text": text}) + "\n" for text in (FIRST, SECOND)),
    "json array": json.dumps(
        [{"doc": {"story": text}, "n": 1} for text in (FIRST, SECOND)], indent=2
    ),
    "docx": zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": DOCX}),
    "odt": zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ODT}),
    "xlsx": xlsx(["Field notes"], [], ["id", "Text"], [1, FIRST], [2, SECOND]),
    "pdf": pdf(["Bjørn paddled two kay-", "1"], ["aks, slowly. The dogs", "barked.", "2"]),
}
WITH_TAGS = {
    "conllu": tagged("{5}\t{0}\t{1}\t{2}\t_\t_\t0\tdep\t_\t_\n", "# text = left out\n{}\n"),
    "vertical": tagged("{0}\t{1}\t{2}\n", "<s>\n{}</s>\n"),
    "treetagger": tagged("{0}\t{3}\t{1}\n", "{}"),
    "lemma_TAG": tagged("{1}_{2} "),
    "form_TAG": tagged("{0}_{3} "),
    "oslo-bergen": tagged('<word>{0}</word>\n"<{0}>"\n\t"{1}" {4}\n\t"other" adj\n', "{}"),
}
RUNNING |= {
    "tokens and labels": tagged("{0} O\n").replace("Bjørn O", "Bjørn B-PER"),
    "numbered tokens": tagged("{5}\t{0}\tO\n"),
    "form/TAG": tagged("{0}/{3} "),
    "tokens and labels with tabs": tagged("{0}\tO\n"),
}


def saved(folder, content, name="file"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
