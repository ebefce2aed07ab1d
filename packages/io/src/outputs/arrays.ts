import type { Frame, Labelling, Size } from '@depthcut/core/internal';
import { backProject } from '@depthcut/geometry';
import { encodeText } from '../input-file';

/** A NumPy array of shape (height, width). */
export async function encodeNpy(
  values: Uint16Array | Int32Array | Float32Array,
  { width, height }: Size,
): Promise<Uint8Array> {
  const { dump } = await import('npyjs');
  return new Uint8Array(dump(values, [height, width]));
}

const VERTEX_PROPERTIES = [
  'float x',
  'float y',
  'float z',
  'uchar red',
  'uchar green',
  'uchar blue',
  'ushort label',
  'ushort instance',
];
const VERTEX_BYTES = 19;
/** Points are worked out for about this many pixels at a time, so that a large frame takes little more than its file. */
const STRIP_PIXELS = 2 ** 19;

function plyHeader(vertices: number): Uint8Array {
  const lines = [
    'ply',
    'format binary_little_endian 1.0',
    'comment metres in the colour camera: x right, y down, z forward',
    `element vertex ${vertices}`,
    ...VERTEX_PROPERTIES.map((property) => `property ${property}`),
    'end_header\n',
  ];
  return encodeText(lines.join('\n'));
}

/** A binary PLY of the measured pixels: the point in metres, the image's colour, the class id and the object. */
export function encodePly(
  { width, color, depth = new Float32Array(), camera }: Frame,
  { labels, instances }: Pick<Labelling, 'labels' | 'instances'>,
): Uint8Array {
  let count = 0;
  for (let pixel = 0; pixel < depth.length; pixel++) if (depth[pixel] > 0) count++;
  const header = plyHeader(count);
  const bytes = new Uint8Array(header.length + count * VERTEX_BYTES);
  bytes.set(header);
  const vertices = new DataView(bytes.buffer);
  const stripRows = Math.ceil(STRIP_PIXELS / width);
  for (let top = 0, pixel = 0, at = header.length; pixel < depth.length; top += stripRows) {
    const strip = depth.subarray(pixel, pixel + stripRows * width);
    const [x, y, z] = backProject(strip, { ...camera, height: strip.length / width, cy: camera.cy - top });
    for (let point = 0; point < z.length; point++, pixel++) {
      if (!(z[point] > 0)) continue;
      vertices.setFloat32(at, x[point], true);
      vertices.setFloat32(at + 4, y[point], true);
      vertices.setFloat32(at + 8, z[point], true);
      for (let channel = 0; channel < 3; channel++) bytes[at + 12 + channel] = color[3 * pixel + channel];
      vertices.setUint16(at + 15, labels[pixel], true);
      vertices.setUint16(at + 17, instances[pixel], true);
      at += VERTEX_BYTES;
    }
  }
  return bytes;
}
