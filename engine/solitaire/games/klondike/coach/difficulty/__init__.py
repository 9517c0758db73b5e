"""Rating deals as easy, medium or hard."""
