import type { Access } from '#server/access/index.ts';
import { findUser, type User, type Visitor } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { isAddressedTo, type StoredEvent } from './events.ts';
import { Parcel } from './parcel.ts';

/** Looks each user up once, for one round of checks that must all be newer than its start. */
export function userLookup(db: Reader): (id: number) => Promise<User | undefined> {
  const found = new Map<number, Promise<User | undefined>>();
  return (id) => {
    const user = found.get(id) ?? findUser(db, id);
    found.set(id, user);
    return user;
  };
}

/** Gives each visitor their share of some events. Those with the same share get the same parcel. */
export function createSorter(
  db: Reader,
  access: Access,
  events: StoredEvent[],
): (visitor: Visitor) => Promise<Parcel> {
  const narrowed = events.filter(({ audience }) => audience !== null);
  const parcels = new Map<string, Parcel>();
  const lookUp = userLookup(db);

  async function mayHear(visitor: Visitor, { audience }: StoredEvent): Promise<boolean> {
    if (!isAddressedTo(audience, visitor)) return false;
    if (audience?.room === undefined) return true;
    const model = await lookUp(audience.room.modelId);
    return model !== undefined && !(await access.denial(db, visitor, model, audience.room.part));
  }

  return async (visitor) => {
    const withheld = new Set<number>();
    for (const event of narrowed) if (!(await mayHear(visitor, event))) withheld.add(event.seq);
    const key = [...withheld].join();
    const parcel =
      parcels.get(key) ??
      new Parcel(events.filter(({ seq }) => !withheld.has(seq)).map(({ message }) => message));
    parcels.set(key, parcel);
    return parcel;
  };
}
