"""Runs in the browser, at the end of NumPy's import: makes an overflow of its 32-bit integers an error.

Those are its indexes, such as `nonzero` gives, and in Pyodide's build its default integers too. All have
64 bits on a desktop. A game that asks for `int32` gets C's `int` instead, which wraps round as it does there.
"""

import sys
from typing import Any

OPERATIONS = ("add", "subtract", "multiply", "power", "square", "left_shift")
MESSAGE = (
    "This result does not fit in the 32 bits that NumPy has for these integers in a browser. "
    "Convert them first, with .astype(np.int64)."
)

numpy: Any = sys.modules["numpy"]
repairs = sys.modules["_bgc_pygame"].repairs

numpy.int32 = numpy.sctypeDict["int32"] = numpy.intc
for name in OPERATIONS:
    ufunc = getattr(numpy, name)
    loop = ufunc.types.index(f"{'l' * ufunc.nin}->l")
    repairs.checkLoop(id(ufunc), loop, name, id(OverflowError), id(MESSAGE))
repairs.shareArithmetic(id(numpy.generic), id(numpy.long))
