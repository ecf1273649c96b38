"""json_value.py KEY [KERNEL]: prints KEY's outermost value in the JSON that it reads, if it has one.

With KERNEL, it looks only in that kernel's result.
"""

import json
import sys

key, *kernel = sys.argv[1:]
found = [json.load(sys.stdin, parse_float=str)]
for item in found:
    if isinstance(item, dict):
        if key in item and kernel in ([], [item.get("kernel")]):
            print(item[key] if isinstance(item[key], str) else json.dumps(item[key]))
            break
        found += item.values()
    elif isinstance(item, list):
        found += item
