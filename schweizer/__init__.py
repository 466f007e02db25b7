"""Schweizer pairs the next round of a tournament at the least possible cost.

The names in `__all__` are the public API. Every submodule is private. The names are loaded on first
use, so that the command line can handle Ctrl-C before anything slow is imported.
"""

__version__ = "1.0.0"

# Type checkers know this name, and `typing` takes longer to import than all the rest.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from schweizer.api.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        from importlib import import_module
        from importlib.util import find_spec

        # `from schweizer import storage` asks here first, perhaps while the API is being loaded.
        if name.isidentifier() and find_spec(f"{__name__}.{name}") is None:
            public = import_module("schweizer.api.public")
            globals().update({key: getattr(public, key) for key in ("__all__", *public.__all__)})
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        __getattr__("__all__")
        return sorted(globals())
