"""Times scikit-image's felzenszwalb on decoded images. Usage: felzenszwalb.py IMAGE..."""

import json
import statistics
import sys
import time

import skimage
from skimage.io import imread
from skimage.segmentation import felzenszwalb

times = []
for path in sys.argv[1:]:
    image = imread(path)
    start = time.process_time()
    felzenszwalb(image, scale=300, sigma=0.8, min_size=50)
    times.append(1000 * (time.process_time() - start))
print(json.dumps({"milliseconds": statistics.mean(times), "version": skimage.__version__}))
