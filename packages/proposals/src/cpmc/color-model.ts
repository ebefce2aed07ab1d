/** Red, green and blue of each superpixel, 0 to 255. */
export type Colors = readonly Float32Array[];

type Centre = [red: number, green: number, blue: number];

const CENTRES = 5;
const ROUNDS = 4;
/** Per unit of L1 distance in RGB. */
const DECAY = 0.07;

function distance([red, green, blue]: Colors, superpixel: number, centre: Centre): number {
  return (
    Math.abs(red[superpixel] - centre[0]) +
    Math.abs(green[superpixel] - centre[1]) +
    Math.abs(blue[superpixel] - centre[2])
  );
}

function nearestCentre(colors: Colors, superpixel: number, centres: readonly Centre[]): number {
  let nearest = 0;
  for (let index = 1, least = distance(colors, superpixel, centres[0]); index < centres.length; index++) {
    const found = distance(colors, superpixel, centres[index]);
    if (found >= least) continue;
    nearest = index;
    least = found;
  }
  return nearest;
}

/** k-means, started from evenly spaced members. */
function findCentres(colors: Colors, members: readonly number[]): Centre[] {
  const meanOf = (group: readonly number[]): Centre =>
    colors.map((plane) => group.reduce((sum, member) => sum + plane[member], 0) / group.length) as Centre;
  const count = Math.min(CENTRES, members.length);
  let centres = Array.from({ length: count }, (_, index) =>
    meanOf([members[Math.floor((index * members.length) / count)]]),
  );
  for (let round = 0; round < ROUNDS && count < members.length; round++) {
    const groups = centres.map((): number[] => []);
    for (const member of members) groups[nearestCentre(colors, member, centres)].push(member);
    centres = groups.filter((group) => group.length > 0).map(meanOf);
  }
  return centres;
}

/** How much a superpixel looks like some of the `members`, of which there is at least one: 0 to 1. */
export function colorLikeness(colors: Colors, members: readonly number[]): (superpixel: number) => number {
  const centres = findCentres(colors, members);
  return (superpixel) =>
    Math.exp(-DECAY * distance(colors, superpixel, centres[nearestCentre(colors, superpixel, centres)]));
}
