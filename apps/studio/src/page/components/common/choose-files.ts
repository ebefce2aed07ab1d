import type { DroppedFile } from '../../../storage/add-files';
import { addDropped } from '../../state/datasets';

/** Opens the browser's file chooser. Nothing is chosen if it is cancelled. */
export function chooseFiles(kind: 'file' | 'files' | 'folder'): Promise<DroppedFile[]> {
  const input = document.createElement('input');
  Object.assign(input, { type: 'file', multiple: kind !== 'file', webkitdirectory: kind === 'folder' });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () =>
      resolve([...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
    input.click();
  });
}

/** Every file of a drop, through any folders. */
export async function droppedFiles({ items }: DataTransfer): Promise<DroppedFile[]> {
  // The items are gone after the first await.
  const found = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const lists = found.map(async ({ entry, file }) =>
    entry ? filesUnder(entry) : file ? [{ path: file.name, file }] : [],
  );
  return (await Promise.all(lists)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<DroppedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: DroppedFile[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files.flat();
    files.push(...(await Promise.all(batch.map(filesUnder))));
  }
}

export async function addChosen(kind: 'files' | 'folder'): Promise<void> {
  const files = await chooseFiles(kind);
  if (files.length > 0) await addDropped(files);
}
