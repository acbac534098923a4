from lxml import html

REVIEW = "/p/demo/review/"
HTMX = {"HX-Request": "true"}


class Screen:
    """The card as a browser holds it."""

    def __init__(self, client, query=""):
        self.client = client
        self.query = "" if "word=" in query else query
        self.show(client.get(REVIEW + query))

    def show(self, response):
        """An answer that brings no card is followed by the next in the queue."""
        assert response.status_code == 200, response.text
        text = response.text
        if 'id="card"' not in text:
            text += self.client.get(REVIEW + self.query, headers=HTMX).text
        self.page = html.fromstring(text)
        self.text = " ".join(self.page.text_content().split())
        self.word = self.page.get_element_by_id("headword").text

    def send(self, action, **typed):
        form = {"action": action}
        for field in self.page.xpath(
            "//input[@form='verdict'][not(@type='checkbox')] | //form[@id='verdict']/input"
        ):
            form.setdefault(field.name, []).append(field.value or "")
        return self.client.post(
            self.page.get_element_by_id("verdict").action, form | typed, headers=HTMX
        )

    def press(self, action, **typed):
        self.show(self.send(action, **typed))
        return self.word

    def undo(self):
        [button] = self.page.xpath("//button[@data-latest]")
        self.show(
            self.client.post(
                REVIEW + "undo/", {button.get("name"): button.get("value")}, headers=HTMX
            )
        )
        return self.word

    def follow(self, key="", search=""):
        """Make the step that a key makes, or go to the first result of a search."""
        links = self.page.xpath(f"//a[@data-key='{key}']/@href")
        if search:
            asked = {"word": self.page.get_element_by_id("card").get("data-word"), "find": search}
            found = self.client.get(REVIEW + "search/", asked)
            links = html.fromstring(found.text).xpath("//a/@href")
        self.show(self.client.get(links[0], headers=HTMX))
        return self
