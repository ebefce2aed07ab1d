import { Check, CircleAlert, Download, Eye, ImagePlus, Keyboard, LoaderCircle, Tags, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Place } from '../../storage/folder';
import { useFields } from '../hooks/use-fields';
import { deletePlace, openPlace } from '../state/datasets';
import { exportConfig, exportDataset, exportModel } from '../state/exports';
import { attempt, set } from '../state/store';
import { addChosen } from './common/choose-files';
import { Button, Menu, MenuItem } from './common/controls';

export function Header(): ReactNode {
  const { mode, trained } = useFields('mode', 'trained');
  return (
    <header className="top">
      <div className="group">
        <h1>
          <img src="icon.svg" alt="" /> depthcut <span>studio</span>
        </h1>
        <PlaceChoice />
      </div>
      <div className="segments">
        <Button icon={Eye} pressed={mode === 'inspect'} shortcut="I" action={() => set({ mode: 'inspect' })}>
          Inspect
        </Button>
        <Button icon={Tags} pressed={mode === 'label'} shortcut="L" action={() => set({ mode: 'label' })}>
          Label
        </Button>
      </div>
      <div className="group end">
        <SaveState />
        <Menu label="Add frames" icon={ImagePlus}>
          <MenuItem note="A colour and depth pair, with its camera file, or clouds" action={() => addChosen('files')}>
            Files…
          </MenuItem>
          <MenuItem note="A dataset, or a folder of captures" action={() => addChosen('folder')}>
            A folder…
          </MenuItem>
        </Menu>
        <Menu label="Export" icon={Download}>
          <MenuItem note="For --config" action={exportConfig}>
            Config
          </MenuItem>
          <MenuItem
            note={trained ? 'For --model' : 'Train one first, under Label'}
            disabled={!trained}
            action={exportModel}
          >
            Model
          </MenuItem>
          <MenuItem note="A zip of the folder that the command reads" action={exportDataset}>
            Dataset
          </MenuItem>
        </Menu>
        <Button
          icon={Keyboard}
          title="Keys and mouse"
          shortcut="?"
          className="quiet"
          action={() => set({ dialog: 'help' })}
        />
      </div>
    </header>
  );
}

async function deleteIfSure(place: Place): Promise<void> {
  if (confirm(`Delete "${place.name}" from this browser, with its labels and model?`)) await deletePlace(place);
}

function PlaceChoice(): ReactNode {
  const { place, places, busy } = useFields('place', 'places', 'busy');
  if (!place) return null;
  return (
    <>
      <select
        aria-label="Dataset"
        value={place.id}
        disabled={busy !== undefined}
        onChange={({ target }) => attempt(() => openPlace(places[target.selectedIndex]))}
      >
        {places.map(({ id, name, address }) => (
          <option key={id} value={id}>
            {address ? `${name} (folder)` : name}
          </option>
        ))}
      </select>
      {!place.address && (
        <Button
          icon={Trash2}
          title="Delete this dataset from the browser"
          className="quiet"
          action={() => deleteIfSure(place)}
        />
      )}
    </>
  );
}

function SaveState(): ReactNode {
  const { place, unsaved, saveProblem } = useFields('place', 'unsaved', 'saveProblem');
  if (!place) return null;
  const saved = place.address ? 'Saved to the folder' : 'Saved in this browser';
  const [Icon, text] = saveProblem
    ? [CircleAlert, 'Not saved yet']
    : unsaved > 0
      ? [LoaderCircle, 'Saving']
      : [Check, saved];
  return (
    <span className={saveProblem ? 'save-state warn' : 'save-state'} title={place.address && place.id}>
      <Icon size={14} aria-hidden /> {text}
    </span>
  );
}
