const LAYOUT = {
  labels: ['labels', 'png'],
  overlay: ['overlays', 'jpg'],
  objects: ['objects', 'json'],
  instances: ['instances', 'png'],
  confidence: ['confidence', 'png'],
  superpixels: ['superpixels', 'png'],
  boundaries: ['boundaries', 'png'],
  proposals: ['proposals', 'json'],
  ply: ['clouds', 'ply'],
  npy: ['arrays', 'npy'],
  hha: ['hha', 'png'],
} as const;

/** What can be written once for each frame. */
export type OutputKind = keyof typeof LAYOUT;

export interface OutputFile {
  /** Within the output folder, with forward slashes. */
  readonly path: string;
  readonly bytes: Uint8Array;
}

export function outputFolder(kind: OutputKind): string {
  return LAYOUT[kind][0];
}

/** As in `overlays/NAME.jpg`. */
export function outputPath(kind: OutputKind, name: string): string {
  const [folder, extension] = LAYOUT[kind];
  return `${folder}/${name}.${extension}`;
}
