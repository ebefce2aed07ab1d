import type { ReactNode } from 'react';
import type { Added } from '../../storage/add-files';
import { useResult } from '../hooks/use-result';
import { addDropped, requestFor, setCamera } from '../state/datasets';
import { get, messageOf } from '../state/store';
import { library } from '../state/threads';
import { CameraForm } from './camera-form';
import { Dialog } from './common/dialog';
import { Problem } from './common/pane';

const MOST_PROBLEMS = 4;

export function CameraDialog(): ReactNode {
  const request = requestFor(get().current ?? '');
  const stored = useResult(
    () => request && library.call((files) => files.readCamera(request.place, request.entry)),
    [],
  );
  if (stored.pending) return null;
  return (
    <Dialog title="Camera and depth unit">
      <p>
        The numbers are the colour image's, in pixels. They are saved with the dataset: for this frame in{' '}
        <code>{request?.entry.camera}</code>, or for all frames in place of every camera file it has.
      </p>
      <CameraForm
        initial={stored.value ?? {}}
        actions={{
          'Set for all frames': (camera) => setCamera(camera, true),
          'Set for this frame': (camera) => setCamera(camera, false),
        }}
      />
    </Dialog>
  );
}

/** Many captures are refused only for their unit or camera, so those can be given here. */
export function RefusedDialog({ problems, refused }: Pick<Added, 'problems' | 'refused'>): ReactNode {
  const needsCamera = refused.length > 0 && problems.some((problem) => /--depth-|camera/.test(problem));
  return (
    <Dialog title="Some files were not added">
      {problems.slice(0, MOST_PROBLEMS).map((problem) => (
        <Problem key={problem}>{messageOf(problem)}</Problem>
      ))}
      {problems.length > MOST_PROBLEMS && <p>And {problems.length - MOST_PROBLEMS} more.</p>}
      {needsCamera && <CameraForm initial={{}} actions={{ 'Try again': (camera) => addDropped(refused, camera) }} />}
    </Dialog>
  );
}
