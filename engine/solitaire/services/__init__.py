"""Jobs that span games or files, one to a module."""
