"""Klondike and Superstition: play, save, verify, solve and coach.

`__init__.pyi` lists the public names. Each is imported on first use, so that a command starts quickly.
"""

import lazy_loader

__version__ = "2.0.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
