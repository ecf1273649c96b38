"""holds_fields.py OLD NEW [KEY...]: fails unless NEW has every field of OLD, with the same value.

The values of the named keys may change, but not their types. Advice is ranked by an estimate, so
it is compared line by line.
"""

import json
import sys
from pathlib import Path


def differences(old, new, path, free):
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key not in new:
                yield f"{path}.{key} is gone"
            elif key not in free:
                yield from differences(old[key], new[key], f"{path}.{key}", free)
            elif isinstance(old[key], str) != isinstance(new[key], str):
                yield f"{path}.{key} has another type"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        if path.endswith(".advice"):
            old, new = (sorted(advice, key=lambda each: each["line"]) for advice in (old, new))
        for i, pair in enumerate(zip(old, new)):
            yield from differences(*pair, f"{path}[{i}]", free)
    elif old != new:
        yield f"{path} was {old}, and is {new}"


released, current = (json.loads(Path(name).read_text()) for name in sys.argv[1:3])
sys.exit("\n".join(differences(released, current, "", sys.argv[3:])) or None)
