#!/usr/bin/env bash
# Trains the shipped models. nyu40 comes first, since the others take its net, or its boundaries and ranker.
set -euo pipefail
cd "$(dirname "$0")/../.."

train() {
  npm start -- train ../shared/nyu --split train --set scene.ground=floor --out "packages/presets/models/$1.safetensors" "${@:2}"
}

train nyu40 --from none --set train.copies=3
train nyu40-realtime --from nyu40 --config realtime --set resolver.sharpness=0.8
train nyu13 --from nyu40 --classes ../shared/nyu/classes/nyu13.csv

all_frames=(--set resolver.balance=0 --set resolver.denseWeight=1 --set resolver.sharpness=1.04)
train nyu40-medium --from nyu40 --config medium --set train.copies=3 "${all_frames[@]}"
train nyu40-large --from nyu40 --config large --set train.copies=2 "${all_frames[@]}"
