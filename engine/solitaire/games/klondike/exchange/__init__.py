"""Klondike deals and move lists in the forms that other programs use."""
