from collections import Counter, defaultdict


class Report:
    """What was repaired, left out or assumed: each kind once, with a count and examples."""

    def __init__(self, examples: int = 5) -> None:
        self.limit = examples
        self.counts: Counter[str] = Counter()
        self.examples: dict[str, list[str]] = defaultdict(list)

    def add(self, kind: str, example: str = "", count: int = 1) -> None:
        """Count a case.

        `kind` is a plural phrase for a linguist, such as "Repeated senses dropped".
        """
        self.counts[kind] += count
        if example and len(self.examples[kind]) < self.limit:
            self.examples[kind].append(example)

    def note(self, sentence: str) -> None:
        """Say something that has no count."""
        self.add(sentence, count=0)

    def lines(self) -> list[str]:
        return [self._line(kind, count) if count else kind for kind, count in self.counts.items()]

    def _line(self, kind: str, count: int) -> str:
        examples = self.examples[kind]
        shown = ", ".join([*examples, "…"] if count > len(examples) else examples)
        return f"{kind}: {count:,} ({shown})" if examples else f"{kind}: {count:,}"
