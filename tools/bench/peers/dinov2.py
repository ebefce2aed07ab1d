"""Times transformers' DINOv2 in 32 bits, on one thread. Usage: dinov2.py WEIGHTS IMAGES FEATURES

IMAGES holds normalised float32 planes of 448x336. FEATURES gets the patches of blocks 9 and 12, side by side.
"""

import json
import resource
import statistics
import sys
import time

import numpy
import torch
import transformers
from safetensors.torch import load_file

torch.set_num_threads(1)
torch.set_grad_enabled(False)
weights = load_file(sys.argv[1])
width = len(weights["layernorm.bias"])
config = transformers.Dinov2Config(hidden_size=width, num_attention_heads=width // 64, image_size=518)
# With no storage, so that no time goes into random weights.
with torch.device("meta"):
    model = transformers.Dinov2Model(config).eval()
model.load_state_dict(weights, assign=True)

ends = []
times = []
with open(sys.argv[3], "wb") as features:
    for image in torch.from_numpy(numpy.fromfile(sys.argv[2], numpy.float32)).reshape(-1, 1, 3, 336, 448):
        start = time.process_time()
        states = model(image, output_hidden_states=True).hidden_states
        ends.append(time.process_time())
        times.append(1000 * (ends[-1] - start))
        torch.cat([model.layernorm(states[block])[0, 1:] for block in (9, 12)], dim=1).numpy().tofile(features)

print(
    json.dumps(
        {
            "milliseconds": statistics.median(times),
            "coldSeconds": ends[0],
            "peakBytes": 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss,
            "version": f"PyTorch {torch.__version__}, transformers {transformers.__version__}",
        }
    )
)
