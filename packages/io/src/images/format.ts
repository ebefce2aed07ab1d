import { asciiAt, fileError, type InputFile } from '../input-file';

const SIGNATURES = {
  PNG: /^\x89PNG/,
  JPEG: /^\xff\xd8/,
  TIFF: /^(II[*+]\0|MM\0[*+])/,
  WebP: /^RIFF[^]{4}WEBP/,
  GIF: /^GIF8/,
  BMP: /^BM[^]{4}\0{4}/,
  HEIF: /^[^]{4}ftyp/,
  PGM: /^P[25]\s/,
  PPM: /^P[36]\s/,
  PFM: /^P[fF]\s/,
  EXR: /^v\/1/,
  npy: /^\x93NUMPY/,
  PCD: /^(#.*\s+)*(VERSION|FIELDS)\s/,
};

export type Format = keyof typeof SIGNATURES;

const SIGNATURE_BYTES = 512;

/** Goes by the first bytes, since extensions lie. */
export function formatOf(file: InputFile): Format | undefined {
  if (file.bytes.length === 0) throw fileError(file, 'is empty.');
  const start = asciiAt(file.bytes, 0, SIGNATURE_BYTES);
  return (Object.keys(SIGNATURES) as Format[]).find((format) => SIGNATURES[format].test(start));
}
