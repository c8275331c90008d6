"""What the pool's tests run in worker processes."""

import os
import time
from pathlib import Path


def work(order, upload):
    match order:
        case "pid":
            return os.getpid()
        case "print":
            print("noise", flush=True)
            return "result"
        case "raise":
            raise ZeroDivisionError("the cause")
        case "die":
            os._exit(1)
        case "spin":
            return sum(range(10**15))  # One C call, which never gives up the GIL.
        case int():
            return len(b"x" * order)
        case "count":
            upload.cache["uses"] = upload.cache.get("uses", 0) + 1
            return upload.name, upload.cache["uses"]
        case Path():
            while not order.exists():
                time.sleep(0.01)
            return "released"
    raise ValueError(order)
