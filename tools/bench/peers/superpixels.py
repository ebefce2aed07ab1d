"""Runs one of OpenCV's segmentations on one thread, and writes each image's ids to FOLDER as a 16-bit PNG.

Usage: superpixels.py graph|slic[:REGION_SIZE] FOLDER IMAGE...
"""

import json
import pathlib
import statistics
import sys
import time

import cv2

# About 1,000 superpixels at 640x480. The compactness and the number of rounds are OpenCV's defaults.
SLIC_REGION_SIZE = 17


def graph(image):
    return cv2.ximgproc.segmentation.createGraphSegmentation(sigma=0.8, k=300, min_size=50).processImage(image)


def slic(image, region_size=SLIC_REGION_SIZE):
    lab = cv2.cvtColor(image, cv2.COLOR_BGR2Lab)
    superpixels = cv2.ximgproc.createSuperpixelSLIC(lab, cv2.ximgproc.SLIC, int(region_size))
    superpixels.iterate()
    superpixels.enforceLabelConnectivity()
    return superpixels.getLabels()


method, folder, *paths = sys.argv[1:]
name, *settings = method.split(":")
segment = {"graph": graph, "slic": slic}[name]
cv2.setNumThreads(1)
times = []
for path in map(pathlib.Path, paths):
    image = cv2.imread(str(path))
    start = time.process_time()
    ids = segment(image, *settings)
    times.append(1000 * (time.process_time() - start))
    cv2.imwrite(f"{folder}/{path.stem}.png", ids.astype("uint16"))
print(json.dumps({"milliseconds": statistics.mean(times), "version": cv2.__version__}))
