#!/usr/bin/env bash
# Trains the shipped models. nyu13 comes second, since it starts from nyu40.
set -euo pipefail
cd "$(dirname "$0")/../.."

train() {
  npm start -- train ../shared/nyu --split train --set scene.ground=floor --out "packages/presets/models/$1.safetensors" "${@:2}"
}

train nyu40 --from none
train nyu13 --from nyu40 --classes ../shared/nyu/classes/nyu13.csv
