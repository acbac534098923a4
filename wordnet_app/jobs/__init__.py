"""One module a kind of job.

Each has `run(job, progress) -> Result`, and may have `discard(job)`, which removes what an attempt left unpublished.
"""

from typing import Any

# JSON. The job's page and its command show these keys: "message"; "notes", a list of sentences; "next", a
# [label, URL] pair; "download", the name of a file in the job's folder.
Result = dict[str, Any]
