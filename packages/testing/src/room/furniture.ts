// Every length here is in metres. Each piece stands against the far wall (z = 0) or the left one (x = 0), or is free.
import { paint, type Material } from './materials';
import { box, ellipsoid, item, type Item, type Solid } from './solids';

const METAL = paint([70, 66, 60]);
const MOUNT = paint([235, 232, 222]);
const SHADE = paint([255, 240, 200]);

function legs(left: number, back: number, width: number, depth: number, height: number, material: Material): Solid[] {
  const side = 0.045;
  return [left, left + width - side].flatMap((x) =>
    [back, back + depth - side].map((z) => box([x, x + side], [0, height], [z, z + side], material)),
  );
}

export function bed(left: number, width: number, height: number, frame: Material, cover: Material): Item {
  const right = left + width;
  return item(
    'bed',
    box([left - 0.03, right + 0.03], [0, height + 0.55], [0, 0.07], frame),
    box([left + 0.03, right - 0.03], [0, 0.2], [0.07, 2], frame),
    box([left, right], [0.14, height], [0.07, 2.05], cover),
    ellipsoid([left, right], [height - 0.08, height + 0.08], [0.3, 2.05], cover),
  );
}

export function pillow(center: number, base: number, cover: Material): Item {
  return item('pillow', ellipsoid([center - 0.35, center + 0.35], [base - 0.06, base + 0.36], [0.07, 0.42], cover));
}

export function nightStand(left: number, height: number, material: Material): Item {
  const drawers = [0.08, height / 2 + 0.02].flatMap((bottom) => [
    box([left + 0.03, left + 0.45], [bottom, bottom + height / 2 - 0.09], [0.42, 0.44], material),
    box([left + 0.2, left + 0.28], [bottom + 0.1, bottom + 0.125], [0.44, 0.46], METAL),
  ]);
  return item('night stand', box([left, left + 0.48], [0, height], [0.02, 0.42], material), ...drawers);
}

export function lamp(center: number, base: number): Item {
  const rings = [0, 1, 2, 3, 4, 5].map((ring) => {
    const radius = 0.17 - 0.012 * ring;
    const bottom = base + 0.3 + 0.035 * ring;
    return ellipsoid([center - radius, center + radius], [bottom, bottom + 0.1], [0.22 - radius, 0.22 + radius], SHADE);
  });
  return item(
    'lamp',
    ellipsoid([center - 0.07, center + 0.07], [base - 0.02, base + 0.22], [0.15, 0.29], METAL),
    box([center - 0.012, center + 0.012], [base, base + 0.35], [0.208, 0.232], METAL),
    ...rings,
  );
}

/** Against the left wall. */
export function cabinet(back: number, height: number, material: Material): Item {
  const doors = [back + 0.015, back + 0.46].map((z) =>
    box([0.5, 0.52], [0.1, height - 0.04], [z, z + 0.425], material),
  );
  const handles = [back + 0.39, back + 0.49].map((z) =>
    box([0.52, 0.545], [0.55 * height, 0.55 * height + 0.13], [z, z + 0.02], METAL),
  );
  return item('cabinet', box([0, 0.5], [0, height], [back, back + 0.9], material), ...doors, ...handles);
}

export function table(left: number, back: number, material: Material): Item {
  const top = box([left, left + 0.95], [0.7, 0.74], [back, back + 0.75], material);
  return item('table', top, ...legs(left + 0.04, back + 0.04, 0.87, 0.67, 0.7, material));
}

/** Faces right. */
export function chair(left: number, back: number, frame: Material, cushion: Material): Item {
  const posts = [back, back + 0.395].map((z) => box([left, left + 0.04], [0.45, 0.92], [z, z + 0.045], frame));
  const slats = [0.56, 0.69, 0.82].map((y) => box([left, left + 0.03], [y, y + 0.09], [back, back + 0.44], frame));
  const seat = box([left, left + 0.45], [0.41, 0.47], [back, back + 0.44], cushion);
  return item('chair', seat, ...posts, ...slats, ...legs(left, back, 0.44, 0.44, 0.42, frame));
}

export function picture(center: number, bottom: number, width: number, height: number, canvas: Material): Item {
  const layers = [METAL, MOUNT, canvas].map((material, layer) => {
    const inset = [0, 0.025, 0.075][layer];
    const reach = width / 2 - inset;
    return box(
      [center - reach, center + reach],
      [bottom + inset, bottom + height - inset],
      [0, 0.025 + 0.001 * layer],
      material,
    );
  });
  return item('picture', ...layers);
}
