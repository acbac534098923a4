"""Every write, one function each. Pages, commands, jobs and the API all come through here."""
