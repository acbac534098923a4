"""Parse, authorise, call, render: one module a screen."""
