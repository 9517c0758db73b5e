"""The weights of `Evidence.terms`, written by benchmarks/fit_calibration.py."""

WEIGHTS = {
    "few passes": (0.239, 1.058, -0.173, -0.053),
    "passes to spare": (-0.06, 1.103, -0.01, 0.056),
    "vegas": (0.138, 1.026, -0.228, -0.084),
}
