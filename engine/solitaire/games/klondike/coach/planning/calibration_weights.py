"""The weights of `Evidence.terms`, written by benchmarks/fit_calibration.py."""

WEIGHTS = {
    "few passes": (0.666, 1.069, -0.639, 0.134),
    "passes to spare": (-0.06, 1.103, -0.01, 0.056),
    "vegas": (0.138, 1.026, -0.228, -0.084),
}
