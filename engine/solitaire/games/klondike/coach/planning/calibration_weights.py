"""The weights of `Evidence.terms`, written by benchmarks/fit_calibration.py."""

WEIGHTS = {
    "cycle": (0.063, 1.043, -0.17, 0.041),
    "draw 1": (-0.118, 1.05, -0.172, 0.206),
    "few passes": (0.459, 1.121, -0.599, 0.148),
    "vegas": (0.294, 1.003, -0.629, 0.035),
    "waste": (0.176, 1.11, -0.255, 0.037),
}
