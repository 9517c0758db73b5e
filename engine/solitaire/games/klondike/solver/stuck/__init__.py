"""Why a position can't be won: a card that never leaves its pile, and what bars its ways out."""
