"""Times OpenCV's upright SIFT on a grid, on one thread. Usage: dense_sift.py STEP BIN_SIZE IMAGE..."""

import json
import statistics
import sys
import time

import cv2

# OpenCV's cell is 1.5 times the keypoint's size.
CELL_PER_SIZE = 1.5

step, bin_size = map(int, sys.argv[1:3])
cv2.setNumThreads(1)
sift = cv2.SIFT_create()
times = []
for path in sys.argv[3:]:
    grey = cv2.imread(path, cv2.IMREAD_GRAYSCALE)
    height, width = grey.shape
    grid = [
        cv2.KeyPoint(x, y, bin_size / CELL_PER_SIZE, 0)
        for y in range(step // 2, height, step)
        for x in range(step // 2, width, step)
    ]
    start = time.process_time()
    _, descriptors = sift.compute(grey, grid)
    times.append(1000 * (time.process_time() - start))
print(json.dumps({"milliseconds": statistics.median(times), "count": len(descriptors), "version": cv2.__version__}))
