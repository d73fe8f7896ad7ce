"""The same decoding on Python's onnxruntime, to compare with `decode --ids`.

    pip install onnxruntime tokenizers
    python decode.py FOLDER/model.onnx FOLDER "The three primary colours are" 32
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

file, folder, prompt, count = sys.argv[1:]
session = onnxruntime.InferenceSession(file)
inputs = {value.name: value.shape for value in session.get_inputs()}
end_tokens = np.ravel(json.loads(Path(folder, "config.json").read_text())["eos_token_id"])
ids = Tokenizer.from_file(str(Path(folder, "tokenizer.json"))).encode(prompt).ids
cache = {
    name: np.zeros((1, dims[1], 0, dims[3]), np.float32)
    for name, dims in inputs.items()
    if name.startswith("past_key_values.")
}
start, cached = len(ids), 0

for _ in range(int(count)):
    text = {"input_ids": ids[cached:], "attention_mask": [1] * len(ids), "position_ids": range(cached, len(ids))}
    feeds = {name: np.array([row], np.int64) for name, row in text.items() if name in inputs}
    logits, *presents = session.run(["logits", *(n.replace("past_key_values", "present") for n in cache)], feeds | cache)
    cache, cached = dict(zip(cache, presents)), len(ids)
    if (token := int(logits[0, -1].argmax())) in end_tokens:
        break
    ids.append(token)

print(*ids[start:])
