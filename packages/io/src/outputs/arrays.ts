import type { Frame, Labelling, Size } from '@depthcut/core';
import { backProject } from '@depthcut/geometry';
import { encodeText, joinBytes } from '../input-file';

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

/** A binary PLY of the measured pixels: the point in metres, the image's colour, the class id and the object. */
export function encodePly(frame: Frame, { labels, instances }: Pick<Labelling, 'labels' | 'instances'>): Uint8Array {
  const [x, y, z] = backProject(frame.depth ?? new Float32Array(labels.length), frame.camera);
  const count = z.reduce((sum, distance) => sum + Number(distance > 0), 0);
  const vertices = new DataView(new ArrayBuffer(count * VERTEX_BYTES));
  for (let pixel = 0, at = 0; pixel < z.length; pixel++) {
    if (!(z[pixel] > 0)) continue;
    vertices.setFloat32(at, x[pixel], true);
    vertices.setFloat32(at + 4, y[pixel], true);
    vertices.setFloat32(at + 8, z[pixel], true);
    for (let channel = 0; channel < 3; channel++)
      vertices.setUint8(at + 12 + channel, frame.color[3 * pixel + channel]);
    vertices.setUint16(at + 15, labels[pixel], true);
    vertices.setUint16(at + 17, instances[pixel], true);
    at += VERTEX_BYTES;
  }
  const header = [
    'ply',
    'format binary_little_endian 1.0',
    'comment metres in the colour camera: x right, y down, z forward',
    `element vertex ${count}`,
    ...VERTEX_PROPERTIES.map((property) => `property ${property}`),
    'end_header\n',
  ];
  return joinBytes([encodeText(header.join('\n')), new Uint8Array(vertices.buffer)]);
}
