"""Reads an RGB image and then DINOv2's weights from stdin, and writes float32 features to stdout."""
import json
import math
import sys

import torch
from safetensors.torch import load
from transformers import Dinov2Config, Dinov2Model

case = json.loads(sys.argv[1])
color = bytearray(sys.stdin.buffer.read(3 * case["width"] * case["height"]))
weights = load(sys.stdin.buffer.read())

width = weights["layernorm.bias"].numel()
config = Dinov2Config(
    hidden_size=width,
    num_attention_heads=width // 64,
    num_hidden_layers=sum(name.endswith("norm1.bias") for name in weights),
    image_size=14 * math.isqrt(weights["embeddings.position_embeddings"].numel() // width - 1),
)
model = Dinov2Model(config).eval()
weights.setdefault("embeddings.mask_token", torch.zeros(width))
model.load_state_dict({name: weights[name].reshape(value.shape) for name, value in model.state_dict().items()})

image = torch.frombuffer(color, dtype=torch.uint8).reshape(1, case["height"], case["width"], 3) / 255
image = (image - torch.tensor([0.485, 0.456, 0.406])) / torch.tensor([0.229, 0.224, 0.225])
with torch.no_grad():
    states = model(image.permute(0, 3, 1, 2), output_hidden_states=True).hidden_states
    tokens = torch.cat([model.layernorm(states[block])[0] for block in case["blocks"]], dim=1)
sys.stdout.buffer.write(torch.cat([tokens[:1], tokens[1 :: case["stride"]]]).numpy().tobytes())
