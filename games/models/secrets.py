"""Keeping a model's secret columns out of templates."""

from typing import ClassVar, NoReturn


class SecretInTemplate(Exception):
    """A template asked a model for something that may hold a hidden card."""


class HiddenFromTemplates:
    """Makes a template fail if it reaches one of `secret_names`, by whatever path.

    Pages are given summaries, which hold no secret. But the admin's lists are made of models, and any page can go from
    its `user` to their tables.
    """

    secret_names: ClassVar[frozenset[str]]

    def __getitem__(self, name: str) -> NoReturn:
        # A template tries `row[name]` first, and goes on to the attribute after a KeyError.
        if name in self.secret_names:
            raise SecretInTemplate(f"{type(self).__name__}.{name}")
        raise KeyError(name)
