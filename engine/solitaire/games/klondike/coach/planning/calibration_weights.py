"""The weights of `Evidence.terms`, written by benchmarks/fit_calibration.py."""

WEIGHTS = {
    "few passes": (0.666, 1.069, -0.639, 0.134),
    "passes to spare": (-0.113, 1.091, 0.005, 0.04),
    "vegas": (0.138, 1.026, -0.228, -0.084),
}
