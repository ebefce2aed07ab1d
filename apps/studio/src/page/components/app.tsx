import { ImagePlus, LoaderCircle, X } from 'lucide-react';
import { useState, type DragEvent, type ReactNode } from 'react';
import { useFields } from '../hooks/use-fields';
import { useKeyDown } from '../hooks/use-key-down';
import { addDropped } from '../state/datasets';
import { runShortcut } from '../state/shortcuts';
import { attempt, set } from '../state/store';
import { CameraDialog, RefusedDialog } from './camera-dialogs';
import { addChosen, droppedFiles } from './common/choose-files';
import { Button } from './common/controls';
import { Problem } from './common/pane';
import { FrameList } from './frame-list';
import { Header } from './header';
import { HelpDialog } from './help-dialog';
import { Inspect } from './inspect/inspect';
import { PipelinePanel } from './inspect/pipeline-panel';
import { ClassPanel } from './label/class-panel';
import { Label } from './label/label';
import { TrainPanel } from './label/train-panel';
import { StatusBar } from './status-bar';

export function App(): ReactNode {
  const { mode, dialog } = useFields('mode', 'dialog');
  const [dragging, setDragging] = useState(false);
  useKeyDown(runShortcut);

  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDragging(event.type !== 'drop');
    if (event.type === 'drop') attempt(async () => addDropped(await droppedFiles(event.dataTransfer)));
  };
  return (
    <div className="app" onDragEnter={onDrag} onDragOver={onDrag} onDrop={onDrag}>
      <Header />
      <FrameList />
      <main>
        <Workspace />
        <Notices />
      </main>
      <aside className="panel">
        {mode === 'inspect' ? (
          <PipelinePanel />
        ) : (
          <>
            <ClassPanel />
            <TrainPanel />
          </>
        )}
      </aside>
      <StatusBar />
      {dialog === 'help' && <HelpDialog />}
      {dialog === 'camera' && <CameraDialog />}
      {typeof dialog === 'object' && <RefusedDialog {...dialog} />}
      {dragging && (
        <div className="drop-target" onDragLeave={() => setDragging(false)}>
          Drop a colour and depth pair, a cloud or a folder
        </div>
      )}
    </div>
  );
}

function Workspace(): ReactNode {
  const { mode, shown, frameProblem } = useFields('mode', 'shown', 'frameProblem');
  const { frames, recipes, busy } = useFields('frames', 'recipes', 'busy');
  if (shown && recipes.length > 0) return mode === 'inspect' ? <Inspect shown={shown} /> : <Label shown={shown} />;
  return (
    <div className="empty">
      {frameProblem && (
        <>
          <Problem>{frameProblem}</Problem>
          <Button action={() => set({ dialog: 'camera' })}>Set camera and unit</Button>
        </>
      )}
      {frames.length === 0 && recipes.length > 0 && !busy && (
        <>
          <h2>No frames yet</h2>
          <p>Drop a colour and depth pair, an organised point cloud or a folder of them here.</p>
          <Button icon={ImagePlus} className="primary" action={() => addChosen('files')}>
            Choose files
          </Button>
        </>
      )}
    </div>
  );
}

function Notices(): ReactNode {
  const { notice, saveProblem, busy } = useFields('notice', 'saveProblem', 'busy');
  return (
    <div className="notices">
      {busy && (
        <div className="busy" role="status">
          <LoaderCircle size={16} className="spin" aria-hidden /> {busy}…
        </div>
      )}
      {saveProblem && <Problem>{saveProblem}</Problem>}
      {notice && (
        <Problem>
          {notice}
          <Button icon={X} title="Dismiss" className="quiet" action={() => set({ notice: undefined })} />
        </Problem>
      )}
    </div>
  );
}
