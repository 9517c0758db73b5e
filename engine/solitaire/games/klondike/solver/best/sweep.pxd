from ..bits cimport Int, Mask
from .arrays cimport hold_bytes, hold_ints
from .layer cimport Layer
from .steps cimport Steps
