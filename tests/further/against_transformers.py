"""against_transformers.py FOLDER: compares gpt2's tokens, logits and text with the package's."""

import json
import random
import subprocess
import sys

import torch
from transformers import AutoTokenizer, GPT2LMHeadModel

folder = sys.argv[1]
tokenizer = AutoTokenizer.from_pretrained(folder)
model = GPT2LMHeadModel.from_pretrained(folder).eval()


def ours(prompt, *options):
    command = ["gpt2", "--model", folder, "--prompt", prompt, "--json", *options]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


pieces = [
    *(
        "Hello",
        "naïve café",
        "e\u0301",
        "Ærø",
        "Привет",
        "日本語",
        "مرحبا",
        "٣²½Ⅷ",
        "12345",
        "3.14",
    ),
    *("🙂", "👩\u200d👩\u200d👧", "🇫🇮", "it's", "I'LL", "'re", "’s", "''", "--", "<|endoftext|>"),
    *(" ", "  ", "   ", "\t", "\n", "\n\n", "\r\n", "\u00a0", "\u2003", "\u3000", "\u200b"),
    *("\u180e", "\u0085", "\u2028", "\x1c", "\x7f", "\u00ad", "\ufeff", "aaaaaaa", "_", "\\", '"'),
]
random.seed(1)
for prompt in ["".join(random.choices(pieces, k=200)) for _ in range(12)] + [" ", "a  "]:
    assert ours(prompt, "--tokens", "0")["prompt_tokens"] == tokenizer.encode(prompt), repr(prompt)

for prompt, step, count in (
    ("The best way to learn CUDA is", "tuned", 10),
    ("Un café  naïf\u00a0🙂\n", "tuned", 6),
    (" \tÅngström", "cached", 3),
):
    result = ours(prompt, "--kernel", step, "--tokens", str(count), "--logits", "logits.txt")
    tokens = torch.tensor([tokenizer.encode(prompt)])
    with open("logits.txt") as lines, torch.no_grad():
        logits = torch.tensor([float(line) for line in lines])
        error = (logits - model(tokens).logits[0, -1]).abs().max().item()
    text = model.generate(tokens, max_new_tokens=count, do_sample=False)[0].tolist()
    print(f"{result['text']!r}: the logits differ by {error:.1e}")
    assert error < 5e-4  # 5e-6 of logits near 100: floats summed in another order
    assert result["prompt_tokens"] + result["new_tokens"] == text
    assert result["text"] == tokenizer.decode(text, clean_up_tokenization_spaces=False)
