"""Sizes past which input is refused. Each is set well above real use."""

GIGABYTE = 1024**3

UPLOAD_BYTES = 8 * GIGABYTE
STRANGERS_BYTES = 1024**2  # of a request from someone who is not signed in
UNPACKED_BYTES = 32 * GIGABYTE
UNPACKED_RATIO = 250  # times an archive's own size; text and XML stay under 50
UNPACKED_FREELY = 100_000_000  # bytes, whatever the ratio
XML_DEPTH = 100
HTML_DEPTH = 2_000  # old pages never close their tags
XML_ENTITY_CHARACTERS = 1_000
DOCUMENT_CHARACTERS = 500_000_000  # of a JSON, RDF or VisDic file, which is read whole
ARCHIVE_MEMBERS = 200_000
ARCHIVE_DEPTH = 3
LINE_CHARACTERS = 16_000_000
TOKEN_CHARACTERS = 100
CORPUS_TOKENS = 2_000_000_000
LEMMA_CHARACTERS = 500
GLOSS_CHARACTERS = 10_000
TABLE_ROWS = 2_000_000
DICTIONARY_SENSES = 2_000_000
LANGUAGE_WORDS = 20_000  # stop words, or abbreviations
LANGUAGE_RULES = 1_000  # of each kind
PATTERN_CHARACTERS = 500
REQUESTS_A_MINUTE = 30_000  # for each account, in each web process
ANONYMOUS_REQUESTS_A_MINUTE = 6_000  # for each address, which a whole campus may share
TABLE_COLUMNS = 1_000
TABLE_CELLS = 100_000_000  # of a worksheet, the empty ones too
