"""Times OpenCV's fast selective search on decoded images, on one thread. Usage: selective_search.py IMAGE..."""

import json
import statistics
import sys
import time

import cv2

cv2.setNumThreads(1)
times = []
for path in sys.argv[1:]:
    image = cv2.imread(path)
    start = time.perf_counter()
    search = cv2.ximgproc.segmentation.createSelectiveSearchSegmentation()
    search.setBaseImage(image)
    search.switchToSelectiveSearchFast()
    search.process()
    times.append(1000 * (time.perf_counter() - start))
print(json.dumps({"milliseconds": statistics.median(times), "version": cv2.__version__}))
