"""Klondike from any position, in which some cards may be unknown even to the program."""
