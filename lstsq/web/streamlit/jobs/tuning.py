"""Settings for a process of our own, made by importing this before NumPy. Somebody else's app never does."""

import gc
import os

# BLAS reads these once, as NumPy loads. Its idle threads spin, which would take the cores from other visitors.
for _name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(_name, "1")

# Imports and frames make many small objects and few cycles, so the usual collection after every 700 is wasted.
gc.set_threshold(20_000)
