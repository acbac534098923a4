import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction

from wordnet_app.history.changes import lock

MOST_PARTS = 100


def test_a_waiting_reviewer_gets_in_between_the_parts_of_long_work(transactional_db, project):
    has_begun, has_decided = threading.Event(), threading.Event()

    def review():
        has_begun.wait()
        with transaction.atomic():
            lock(project)
            has_decided.set()
        connection.close()

    with ThreadPoolExecutor(1) as colleague:
        colleague.submit(review)
        parts = 0
        while parts < MOST_PARTS and not has_decided.is_set():
            with transaction.atomic():
                lock(project)
                has_begun.set()
                has_decided.wait(0.05)
            parts += 1
    assert parts < MOST_PARTS
