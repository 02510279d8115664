"""Questions, and their answers in words and as JSON, for any screen.

`__init__.pyi` lists the questions. Each is imported when it is first used, so that a command pays
only for its own.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
