/** Of the files in a dataset's `color`, `depth`, `labels` and `instances` that belong to frames. */
export const IMAGE_EXTENSIONS = /^\.(png|jpe?g|tiff?|webp|avif|gif|bmp|ppm|pgm|pfm|exr|npy|pcd)$/i;

/** Also depth, for a frame that has no other. */
export const HEADERLESS_EXTENSIONS = /^\.(raw|csv)$/i;

export const CAMERA_EXTENSIONS = /^\.(json|ya?ml|txt)$/i;
