import { damagedError, decodeText, type InputFile } from '../input-file';
import type { Calibration } from './calibration';

export async function parseCamera(file: InputFile): Promise<Calibration> {
  try {
    return { ...(JSON.parse(decodeText(file)) as Calibration), name: file.name };
  } catch (error) {
    throw damagedError(file, 'a camera file', error);
  }
}
