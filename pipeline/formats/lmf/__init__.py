"""WN-LMF XML, versions 1.0 to 1.4: the one format that holds everything."""

from functools import partial

from pipeline.formats.base import Format
from pipeline.formats.lmf.reader import read, recognises
from pipeline.formats.lmf.writer import write, write_apart
from pipeline.messages import gettext_noop
from pipeline.wordnet.relations import VERSIONS

NOT_IN_1_0 = ("extensions", "pronunciations", "member_order", "lexfiles")

FORMATS = [
    Format("lmf", "WN-LMF XML", (".xml", ".lmf"), recognises, read, write, exact=True),
    Format(
        "lmf-zip",
        gettext_noop("WN-LMF, extensions in files of their own"),
        (".zip",),
        write=write_apart,
    ),
    *(
        Format(
            f"lmf-{version}",
            f"WN-LMF {version}",
            (".xml",),
            write=partial(write, version=version),
            cannot_hold=NOT_IN_1_0 if version == "1.0" else (),
        )
        for version in reversed(VERSIONS)
    ),
]
