/** Of the files in a dataset's `color`, `depth`, `labels` and `instances` that belong to frames. */
export const IMAGE_EXTENSIONS = /^\.(png|jpe?g|tiff?|webp|avif|gif|ppm|pgm|pfm|exr|npy|pcd)$/i;

export const CAMERA_EXTENSIONS = /^\.(json|ya?ml|txt)$/i;
