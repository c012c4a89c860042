"""The edits that give NumPy a default integer of 64 bits, as it has on a desktop.

NumPy takes its default from the size of a pointer. Its indexes (`intp`) must keep that size, so an array of
the new default is accepted wherever indexes are wanted, provided that its values fit.
"""

from ...support.patching import Edits

LAST_INCLUDE = '#include "umathmodule.h"'
FITS_INDEXES = """
static int
fits_indexes(PyArrayObject *array, PyArray_Descr *wanted)
{
    if (PyArray_TYPE(array) != NPY_LONGLONG || wanted->type_num != NPY_INTP) {
        return 0;
    }
    PyArrayObject *plain = (PyArrayObject *)PyArray_FromArray(
            array, PyArray_DescrFromType(NPY_LONGLONG), NPY_ARRAY_CARRAY_RO);
    int fits = plain != NULL;
    for (npy_intp at = 0, size = PyArray_SIZE(array); fits && at < size; at++) {
        npy_longlong value = ((npy_longlong *)PyArray_DATA(plain))[at];
        fits = value == (npy_intp)value;
    }
    Py_XDECREF(plain);
    return fits;
}
"""


def _widened(*texts: str) -> Edits:
    return [(text, text.replace("INTP", "LONGLONG").replace("Intp", "LongLong")) for text in texts]


EDITS: dict[str, Edits] = {
    "_core/src/multiarray/abstractdtypes.c": _widened(
        "NPY_UNUSED(cls))\n{\n    return PyArray_DescrFromType(NPY_INTP);",
        "NPY_MAX_INTP) {\n            return PyArray_DescrFromType(NPY_INTP);",
        "NPY_DT_NewRef(&PyArray_IntpDType)",
    ),
    "_core/src/multiarray/convert_datatype.c": _widened("PyArray_DescrNewFromType(NPY_INTP)"),
    "_core/src/multiarray/descriptor.c": _widened("PyArray_DescrFromType(NPY_INTP)"),
    "_core/src/multiarray/ctors.c": [
        *_widened("PyArray_DescrFromType(NPY_INTP)"),
        (LAST_INCLUDE, LAST_INCLUDE + FITS_INDEXES),
        (
            "if (!PyArray_CanCastArrayTo(arr, newtype, casting))",
            "if (!PyArray_CanCastArrayTo(arr, newtype, casting) && !fits_indexes(arr, newtype))",
        ),
    ],
    "_core/src/multiarray/multiarraymodule.c": [("NULL, NPY_DEFAULT_INT,", "NULL, NPY_LONGLONG,")],
    "_core/src/umath/ufunc_object.c": [
        *_widened(
            "ISBOOL(typenum)) {\n                typenum = NPY_INTP;",
            "typenum = NPY_UINTP;\n                }\n                else {\n"
            "                    typenum = NPY_INTP;",
        ),
        ("PyArray_ITEMSIZE(arr) < sizeof(npy_intp)", "PyArray_ITEMSIZE(arr) < sizeof(npy_longlong)"),
        ("PyArray_TYPE(out_op[i]) != NPY_LONG)", "PyArray_TYPE(out_op[i]) != NPY_LONGLONG)"),
    ],
    "_core/_type_aliases.py": [
        ('"int_": "intp"', '"int_": "int64"'),
        ('"uint": "uintp"', '"uint": "uint64"'),
    ],
    "random/mtrand.pyx": [(' if dtype is not int else np.dtype("long")', "")],
}
"""By each file's path in the package."""
