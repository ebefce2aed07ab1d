"""Writes the EXR files beside this script with OpenCV, as a reference that is independent of our reader."""

import os
from pathlib import Path

os.environ["OPENCV_IO_ENABLE_OPENEXR"] = "1"
import cv2
import numpy as np

row, column = np.mgrid[:39, :21]
depth = np.where((row < 9) & (column < 9), np.nan, 1 + column // 2 / 64 + row / 32).astype("f4")
for name, image, compression, kind in [
    ("rle-float", depth, cv2.IMWRITE_EXR_COMPRESSION_RLE, cv2.IMWRITE_EXR_TYPE_FLOAT),
    ("zip-half", np.dstack([depth] * 3), cv2.IMWRITE_EXR_COMPRESSION_ZIP, cv2.IMWRITE_EXR_TYPE_HALF),
    ("piz-half", np.dstack([depth] * 3), cv2.IMWRITE_EXR_COMPRESSION_PIZ, cv2.IMWRITE_EXR_TYPE_HALF),
    ("piz-float", depth, cv2.IMWRITE_EXR_COMPRESSION_PIZ, cv2.IMWRITE_EXR_TYPE_FLOAT),
]:
    options = [cv2.IMWRITE_EXR_COMPRESSION, compression, cv2.IMWRITE_EXR_TYPE, kind]
    cv2.imwrite(str(Path(__file__).with_name(f"{name}.exr")), image, options)
