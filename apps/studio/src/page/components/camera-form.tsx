import {
  CAMERA_PRESETS,
  cameraPreset,
  DEPTH_ENCODINGS,
  layCameraOver,
  parseCamera,
  type Calibration,
} from '@depthcut/io/internal';
import { FileUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { messageOf } from '../state/store';
import { chooseFiles } from './common/choose-files';
import { Button, Options } from './common/controls';
import { Problem } from './common/pane';

const INTRINSICS = ['width', 'height', 'fx', 'fy', 'cx', 'cy'] as const;

type NumberKey = (typeof INTRINSICS)[number] | 'depthUnit';

interface CameraFormProps {
  readonly initial: Calibration;
  /** By the text of their buttons. */
  readonly actions: Readonly<Record<string, (camera: Calibration) => Promise<void>>>;
}

export function CameraForm({ initial, actions }: CameraFormProps): ReactNode {
  const [camera, setCamera] = useState(initial);
  /** A unit that was typed outlasts the choice of a preset or a file. */
  const [typed, setTyped] = useState<Calibration>();
  const [preset, setPreset] = useState('');
  const [problem, setProblem] = useState<string>();
  const shown = typed ? { ...layCameraOver(typed, camera), name: camera.name } : camera;
  const change = (key: keyof Calibration, value?: number): void => {
    if (key === 'depthUnit') setTyped({ depthUnit: value, depthConfirmed: value === undefined ? undefined : true });
    // With its name goes all that a preset or file knows beyond the numbers in the form.
    if (key !== 'depthUnit' || value === undefined) setCamera({ ...camera, name: undefined, [key]: value });
  };
  const showingProblem = (work: () => Promise<void>) => () =>
    work().then(
      () => setProblem(undefined),
      (error: unknown) => setProblem(messageOf(error)),
    );

  const numberField = (key: NumberKey, label: string, placeholder?: string): ReactNode => (
    <label key={key}>
      {label}
      <input
        type="number"
        step="any"
        placeholder={placeholder}
        value={shown[key] ?? ''}
        onChange={({ target }) => change(key, target.value === '' ? undefined : target.valueAsNumber)}
      />
    </label>
  );
  const readFile = async (): Promise<void> => {
    for (const { path, file } of await chooseFiles('file')) {
      setCamera(await parseCamera({ name: path, bytes: new Uint8Array(await file.arrayBuffer()) }));
      setPreset('');
    }
  };

  return (
    <div className="camera-form">
      <label className="wide">
        Preset
        <select
          value={preset}
          onChange={({ target: { value } }) => {
            setPreset(value);
            setCamera(value ? cameraPreset(value) : initial);
          }}
        >
          <option value="">None</option>
          <Options of={Object.keys(CAMERA_PRESETS)} />
        </select>
      </label>
      <Button icon={FileUp} className="wide" action={showingProblem(readFile)}>
        Read a camera file…
      </Button>
      {INTRINSICS.map((key) => numberField(key, key))}
      <div className="wide">{numberField('depthUnit', 'Depth unit, in metres', 'assumed')}</div>
      <label className="wide">
        Depth encoding
        <select
          value={camera.depthEncoding ?? DEPTH_ENCODINGS[0]}
          onChange={({ target }) => setCamera({ ...camera, depthEncoding: DEPTH_ENCODINGS[target.selectedIndex] })}
        >
          <Options of={DEPTH_ENCODINGS} />
        </select>
      </label>
      {problem && <Problem>{problem}</Problem>}
      <footer>
        {Object.entries(actions).map(([text, act], index, all) => (
          <Button
            key={text}
            className={index === all.length - 1 ? 'primary' : ''}
            action={showingProblem(() => act(shown))}
          >
            {text}
          </Button>
        ))}
      </footer>
    </div>
  );
}
