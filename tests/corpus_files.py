"""The same two sentences in every corpus format, written as the programs of each format write them."""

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
<w:p><w:r><w:t>Bjørn pad</w:t></w:r><w:del><w:r><w:delText>rowed</w:delText></w:r></w:del><w:r><w:t>dled two</w:t>\
<w:tab/><w:t>kayaks, slowly.</w:t><w:instrText>PAGE</w:instrText></w:r></w:p><w:p><w:r><w:t>{SECOND}</w:t></w:r></w:p>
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

RUNNING = {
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


def saved(folder, content, name="file"):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path
