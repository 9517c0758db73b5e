"""What a front end needs in order to offer a game to a person."""
