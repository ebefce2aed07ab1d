import type { Session } from '../../session';
import { listPlaces, openPlace, refresh, ROOM } from './datasets';
import { keepMemory, lastPlaceId } from './memory';
import { pluginAddresses } from './pipeline';
import { followOtherTabs } from './saving';
import { set } from './store';
import { viewer } from './threads';

export async function start(): Promise<void> {
  set({ session: (await (await fetch('session.json')).json()) as Session });
  const [catalogue, places] = await Promise.all([
    viewer.call((engine) => engine.catalogue(pluginAddresses())),
    listPlaces(),
  ]);
  set({ catalogue, places });
  keepMemory();
  followOtherTabs(refresh);
  const served = places.find(({ address }) => address !== undefined);
  await openPlace(served ?? places.find(({ id }) => id === lastPlaceId()) ?? ROOM);
}
