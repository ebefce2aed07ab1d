import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { once } from '@depthcut/core/internal';
import { areDistinct, originalStems, ROBOFLOW_MARK } from '../../import/pairing/names';
import { fileError } from '../../input-file';

export const GIVE_ORIGINALS =
  'Give the original images with --color, or export a version that leaves them as they are.';

/** The steps in an export's notes that move pixels. Only the training images are augmented. */
const MOVES = {
  preparing: /^\* .*(crop|tile|isolate|edges).*$/im,
  augmenting: /^\* .*(flip|rotation|crop|shear|mosaic).*$/im,
};

export const isFromRoboflow = (path: string): boolean => ROBOFLOW_MARK.test(basename(path));

/** Refuses copies whose pixels Roboflow has moved, since they no longer lie on the depth. */
export function checkUnmoved(colors: readonly string[]): void {
  const folders = new Map<string, string[]>();
  for (const path of colors.filter(isFromRoboflow)) once(folders, dirname(path), () => []).push(path);
  for (const [folder, paths] of folders) {
    const notes = ['.', '..', '../..'].map((up) => join(folder, up, 'README.roboflow.txt')).find(existsSync);
    const [preparing, augmenting = ''] = notes ? readFileSync(notes, 'utf8').split('augmentation was applied') : [''];
    const isTraining = /train(.images)?$/.test(folder);
    const step = MOVES.preparing.exec(preparing) ?? (isTraining ? MOVES.augmenting.exec(augmenting) : null);
    if (!step && areDistinct(originalStems([paths, []])[0])) continue;
    const cause = step ? `changed these images ("${step[0].slice(2).trim()}")` : 'made several versions of an image';
    throw fileError(folder, `Roboflow has ${cause}, so they do not lie on the depth. ${GIVE_ORIGINALS}`);
  }
}
