"""toy_gpt2.py FOLDER: writes a tiny model in the published form, which always says " hello"."""

import json
import pathlib
import struct
import sys

folder = pathlib.Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)

printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
others = [byte for byte in range(256) if byte not in printable]
letters = [chr(byte if byte in printable else 256 + others.index(byte)) for byte in range(256)]
merges = ["l l", "h e", "he ll", "hell o", "Ġ hello"]
spellings = [*letters, *(merge.replace(" ", "") for merge in merges), "<|endoftext|>"]
vocab = {spelling: token for token, spelling in enumerate(spellings)}
width, context = 8, 6

shapes = {"wte.weight": [len(vocab), width], "wpe.weight": [context, width]}
for norm in ("ln_f", "h.0.ln_1", "h.0.ln_2"):
    shapes |= {f"{norm}.weight": [width], f"{norm}.bias": [width]}
linears = {"attn.c_attn": (1, 3), "attn.c_proj": (1, 1), "mlp.c_fc": (1, 4), "mlp.c_proj": (4, 1)}
for name, (inputs, outputs) in linears.items():
    shapes[f"h.0.{name}.weight"] = [inputs * width, outputs * width]
    shapes[f"h.0.{name}.bias"] = [outputs * width]

header, data = {}, b""
for name, shape in shapes.items():
    values = [0.0] * (shape[0] * (shape[1] if len(shape) == 2 else 1))
    if name == "wte.weight":
        values[vocab["Ġhello"] * width] = 1
    if name == "ln_f.bias":
        values[0] = 1
    offsets = [len(data), len(data) + 4 * len(values)]
    header[name] = {"dtype": "F32", "shape": shape, "data_offsets": offsets}
    data += struct.pack(f"<{len(values)}f", *values)

text = json.dumps(header).encode()
(folder / "model.safetensors").write_bytes(struct.pack("<Q", len(text)) + text + data)
config = {"n_layer": 1, "n_head": 1, "n_embd": width, "n_positions": context}
(folder / "config.json").write_text(json.dumps(config | {"vocab_size": len(vocab)}))
(folder / "tokenizer.json").write_text(json.dumps({"model": {"vocab": vocab, "merges": merges}}))
(folder / "vocab.json").write_text(json.dumps(vocab))
(folder / "merges.txt").write_text("\n".join(["#version: 0.2", *merges, ""]), encoding="utf-8")
