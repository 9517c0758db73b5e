"""A survey as CSV."""

from solitaire import Survey
from solitaire.core.cards import names
from solitaire.exchange import read_deal
from solitaire.games import find_game

from .tables import csv_text


def survey_csv(survey: Survey) -> str:
    """Each row has the rules too, so that joined files keep their meaning."""
    rows = [row.to_dict() | survey.summary.rules for row in survey.deals]
    for row, surveyed in zip(rows, survey.deals, strict=True):
        if surveyed.deal and "\n" in surveyed.deal:
            # A board has several lines, and its cards in dealing order have one.
            row["deal"] = " ".join(names(read_deal(find_game(survey.summary.game), surveyed.deal).deck))
    return csv_text(list(rows[0]), (list(row.values()) for row in rows))
