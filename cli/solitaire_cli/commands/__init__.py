"""One function for each command. Slow imports wait inside the functions that need them."""
