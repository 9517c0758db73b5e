"""Options that several commands share, and what the library is asked for because of them."""
