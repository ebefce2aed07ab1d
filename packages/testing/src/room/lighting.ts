import type { Vector3 } from '@depthcut/core/internal';
import type { Layout } from './layout';
import { castRay, distanceTo, dot, normalize, vector } from './solids';

const AMBIENT = 0.62;
const DIRECT = 0.5;
/** Metres at which the lamp's light has fallen to a half. */
const HALF_LIGHT_DISTANCE = 4;
/** Metres off a surface at which nearby solids are sought, and so how far corners darken. */
const OCCLUSION_REACH = 0.16;
const OCCLUSION_STRENGTH = 0.35;
const SURFACE_CLEARANCE = 1e-3;

/** The light on a point, about 0.4 to 1: one lamp with shadows, and ambient light that fades in corners. */
export function brightnessAt({ items, light }: Layout, point: Vector3, normal: Vector3): number {
  const probe = vector((axis) => point[axis] + OCCLUSION_REACH * normal[axis]);
  let clearance = OCCLUSION_REACH;
  for (const item of items) {
    if (distanceTo(item, probe) >= clearance) continue;
    for (const solid of item.solids) if (!solid.round) clearance = Math.min(clearance, distanceTo(solid, probe));
  }
  const ambient = AMBIENT * (1 - OCCLUSION_STRENGTH * (1 - clearance / OCCLUSION_REACH) ** 2);

  const start = vector((axis) => point[axis] + SURFACE_CLEARANCE * normal[axis]);
  const toLight = vector((axis) => light[axis] - start[axis]);
  const facing = dot(normal, normalize(toLight));
  if (facing <= 0 || castRay(items, start, toLight, 1)) return ambient;
  return ambient + (DIRECT * facing) / (1 + dot(toLight, toLight) / HALF_LIGHT_DISTANCE ** 2);
}
