WEIGHTS = dict.fromkeys(("vegas", "few passes", "draw 1", "cycle", "waste"), (0.0, 1.0, 0.0, 0.0))
