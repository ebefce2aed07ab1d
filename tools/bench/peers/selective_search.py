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
    start = time.process_time()
    search = cv2.ximgproc.segmentation.createSelectiveSearchSegmentation()
    search.setBaseImage(image)
    search.switchToSelectiveSearchFast()
    search.process()
    times.append(1000 * (time.process_time() - start))
print(json.dumps({"milliseconds": statistics.mean(times), "version": cv2.__version__}))
