"""Judging WN-LMF files without the product's own reader."""

from lxml import etree

from pipeline.files.unpack import members
from tests.shared_data import shared


def parse(path):
    with next(members([path])).open() as file:
        return etree.parse(file, etree.XMLParser(remove_comments=True, resolve_entities=False))


def canonical(path):
    """Every element in order, with its depth, attributes and text; indentation and comments aside."""
    return [
        (element.tag, len(element), dict(element.attrib), element.text if (element.text or "").strip() else "")
        for element in parse(path).iter()
    ]


def dtd_errors(path):
    tree = parse(path)
    dtd = etree.DTD(str(shared("data/lmf-spec/" + tree.docinfo.system_url.rsplit("/", 1)[1])))
    dtd.validate(tree)
    return [error.message for error in dtd.error_log]
