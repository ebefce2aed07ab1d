#!/usr/bin/env bash
# Trains the shipped models. nyu40 comes first, since the others take its net.
set -euo pipefail
cd "$(dirname "$0")/../.."

train() {
  npm start -- train ../shared/nyu --split train --set scene.ground=floor --out "packages/presets/models/$1.safetensors" "${@:2}"
}

train nyu40 --from none --set train.copies=3
train nyu40-realtime --config realtime
train nyu13 --classes ../shared/nyu/classes/nyu13.csv
