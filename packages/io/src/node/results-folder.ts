// An output folder means one thing: all its results that have classes come from one model.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileError } from '../input-file';
import { outputFolder, outputPath, type OutputKind } from '../outputs/layout';
import { filesByName } from '../dataset/layout';
import { folderAt } from './folder';
import { systemError } from './files';
import { isOwnOutput, writeOutputs, type OutputFolder } from './output-folder';

export interface Claim {
  /** Stands for the model's weights. */
  readonly model: string;
  /** Its `classes.csv`. */
  readonly classList: Uint8Array;
  /** The frames that the run will write, and which of their files. */
  readonly frames: readonly string[];
  readonly kinds: readonly OutputKind[];
}

/** Until one of these is called, the earlier model's results lie aside. */
export interface Takeover {
  /** For when a frame has succeeded. */
  commit(): void;
  /** For when none has: the folder is as it was. */
  undo(): void;
}

const WITH_CLASSES: readonly OutputKind[] = ['labels', 'objects', 'instances', 'confidence', 'ply', 'npy', 'overlay'];
const WHOLE_FOLDER = ['classes.csv', 'coco.json'];
const MODEL_NOTE = '.depthcut/model';
const ASIDE = '.depthcut/aside';

/** Clears the way for a model's results, or throws if that would lose others' or leave them under a wrong class list. */
export function claimResults(output: OutputFolder, claim: Claim): Takeover {
  const { folder } = output;
  const holds = (path: string, bytes: Uint8Array): boolean =>
    !existsSync(join(folder, path)) || readFileSync(join(folder, path)).equals(bytes);
  const note = { path: MODEL_NOTE, bytes: Buffer.from(claim.model) };
  const sameClasses = holds('classes.csv', claim.classList);
  // A run that was killed early leaves results with no class list.
  const isSame = sameClasses && holds(note.path, note.bytes) && existsSync(join(folder, 'classes.csv'));
  const stale = isSame ? [] : findStale(output, claim, sameClasses);
  const move = (from: string, to: string): void => {
    for (const path of stale) {
      try {
        mkdirSync(dirname(join(to, path)), { recursive: true });
        renameSync(join(from, path), join(to, path));
      } catch (error) {
        throw systemError(join(folder, path), error);
      }
    }
  };
  const discard = (): void => rmSync(join(folder, ASIDE), { recursive: true, force: true });
  move(folder, join(folder, ASIDE));
  return {
    commit() {
      writeOutputs(output, [{ path: 'classes.csv', bytes: claim.classList }, note]);
      discard();
    },
    undo() {
      move(join(folder, ASIDE), folder);
      discard();
    },
  };
}

/** The files that another model wrote, where all of them may go. */
function findStale(output: OutputFolder, claim: Claim, sameClasses: boolean): string[] {
  const { folder, overwrite } = output;
  const frames = new Set(claim.frames);
  const stale = WHOLE_FOLDER.filter((path) => isOwnOutput(output, path));
  for (const kind of WITH_CLASSES) {
    for (const name of filesByName(folderAt(output), outputFolder(kind), [], /./).keys()) {
      const path = outputPath(kind, name);
      const file = { name: join(folder, path) };
      if (!existsSync(file.name) || isOfSuperpixels(folder, kind, name)) continue;
      if (isOwnOutput(output, path)) {
        if (!frames.has(name) && !overwrite) {
          throw fileError(
            file,
            'is from another model, and a folder holds the results of one. Choose another --out, or give ' +
              "--overwrite to remove all of that model's results from it.",
          );
        }
        stale.push(path);
      } else if (!sameClasses && !(overwrite && frames.has(name) && claim.kinds.includes(kind))) {
        throw fileError(file, 'is yours, and a new classes.csv would change what it means. Choose another --out.');
      }
    }
  }
  return stale;
}

/** `superpixels` writes overlays and arrays too, and they name no class. */
function isOfSuperpixels(folder: string, kind: OutputKind, name: string): boolean {
  const has = (other: OutputKind): boolean => existsSync(join(folder, outputPath(other, name)));
  return (kind === 'overlay' || kind === 'npy') && has('superpixels') && !has('labels');
}

/** Removes what earlier runs made of a frame that has now failed, unless the user has worked on it. */
export function dropResults(
  output: OutputFolder,
  name: string,
  kinds: readonly OutputKind[],
  withClasses: boolean,
): void {
  const paths = [...kinds, ...(withClasses ? WITH_CLASSES : [])]
    .map((kind) => outputPath(kind, name))
    .filter((path) => existsSync(join(output.folder, path)));
  if (paths.every((path) => isOwnOutput(output, path)))
    for (const path of paths) rmSync(join(output.folder, path), { force: true });
}
