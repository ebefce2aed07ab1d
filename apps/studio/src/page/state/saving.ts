// A change goes into the browser's journal at once, and from there into its dataset's files.
import { recordChange, type Change } from '../../storage/database';
import type { Place } from '../../storage/folder';
import { attempt, get, messageOf, set } from './store';
import { library } from './threads';

const RETRY_MILLISECONDS = 3000;

const otherTabs = new BroadcastChannel('depthcut-studio');
const retries = new Map<string, ReturnType<typeof setTimeout>>();
/** What even the journal refused, as on a full disk. The page does not close over it without asking. */
const unrecorded: { place: Place; change: Change }[] = [];
let recording: Promise<unknown> = Promise.resolve();

export function record(place: Place, change: Change): void {
  unrecorded.push({ place, change });
  void save(place);
}

function recordAll(): Promise<void> {
  const recorded = recording.then(async () => {
    for (; unrecorded.length > 0; unrecorded.shift()) {
      const [{ place, change }] = unrecorded;
      await recordChange(place.id, change);
      otherTabs.postMessage(place.id);
    }
  });
  recording = recorded.catch(() => undefined);
  return recorded;
}

/** Never fails: it shows why, and tries again. */
export async function save(place: Place): Promise<void> {
  set({ unsaved: get().unsaved + 1 });
  const recorded = recordAll();
  try {
    // Reads of the dataset queue up behind this call, so they see the change.
    await library.call((files) => recorded.then(() => files.save(place)));
    set({ saveProblem: undefined });
  } catch (error) {
    const fate = unrecorded.length > 0 ? 'Keep this page open.' : 'Your changes are kept in this browser until then.';
    set({ saveProblem: `${messageOf(error)} ${fate}` });
    clearTimeout(retries.get(place.id));
    const retry = setTimeout(() => void save(place), RETRY_MILLISECONDS);
    retries.set(place.id, retry);
  } finally {
    set({ unsaved: get().unsaved - 1 });
  }
}

export function followOtherTabs(refresh: () => unknown): void {
  otherTabs.onmessage = ({ data }) => data === get().place?.id && attempt(refresh);
  addEventListener('beforeunload', (event) => unrecorded.length > 0 && event.preventDefault());
}
