/** The eigenvalues, larger first, of the symmetric matrix [[xx, xy], [xy, yy]]. */
export function eigenvalues2(xx: number, yy: number, xy: number): number[] {
  const middle = (xx + yy) / 2;
  const radius = Math.sqrt(((xx - yy) / 2) ** 2 + xy ** 2);
  return [middle + radius, middle - radius];
}

/** The eigenvalues, largest first, of a symmetric 3×3 matrix, in closed form (Smith 1961). */
export function eigenvalues3(xx: number, yy: number, zz: number, xy: number, xz: number, yz: number): number[] {
  const middle = (xx + yy + zz) / 3;
  const [x, y, z] = [xx - middle, yy - middle, zz - middle];
  const radius = Math.sqrt((x * x + y * y + z * z + 2 * (xy * xy + xz * xz + yz * yz)) / 6);
  const determinant = x * (y * z - yz * yz) - xy * (xy * z - yz * xz) + xz * (xy * yz - y * xz);
  const cosine = radius > 0 ? determinant / (2 * radius ** 3) : 0;
  const angle = Math.acos(Math.max(-1, Math.min(1, cosine))) / 3;
  return [0, 2, 1].map((third) => middle + 2 * radius * Math.cos(angle + (third * 2 * Math.PI) / 3));
}
