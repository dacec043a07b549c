import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import { DEFAULT_TIP_TOKENS, MAX_TIP_TOKENS } from '../tips/rules.ts';
import { browseRefusals } from './refusals.ts';

export const SWIPE_LIMITS = { rooms: 300, collections: 30, name: 40 } as const;

const id = z.int().check(z.gte(1));
/** Models' ids, the latest first. */
const ids = z.array(id);
const name = z.string().check(z.trim(), z.minLength(1), z.maxLength(SWIPE_LIMITS.name));

const preferences = z.object({
  tipTokens: z.int().check(z.gte(1), z.lte(MAX_TIP_TOKENS)),
  quality: z.enum(['hd', 'sd']),
  flags: z.object({ showsChat: z.boolean(), fillsScreen: z.boolean(), hasSeenHint: z.boolean() }),
});

/** What the swipe feed keeps: on a member's account, or in a guest's browser. */
export const swipeLibrary = z.extend(preferences, {
  likes: ids,
  hides: ids,
  hidesChangedAt: z.nullable(z.number()),
  /** `index` is the place that the viewer has reached in it. */
  collections: z.array(z.object({ name, content: ids, index: z.int() })),
});
export type SwipeLibrary = z.output<typeof swipeLibrary>;

export const EMPTY_LIBRARY: SwipeLibrary = {
  tipTokens: DEFAULT_TIP_TOKENS,
  quality: 'hd',
  flags: { showsChat: true, fillsScreen: true, hasSeenHint: false },
  likes: [],
  hides: [],
  hidesChangedAt: null,
  collections: [],
};

const swipeChange = z.discriminatedUnion('type', [
  z.object({ type: z.literal('like'), id, isOn: z.boolean() }),
  z.object({ type: z.literal('hide'), id, isOn: z.boolean() }),
  z.object({ type: z.literal('collect'), name, id, isOn: z.boolean() }),
  z.object({ type: z.literal('reach'), name, index: z.int().check(z.gte(0)) }),
  z.object({ type: z.literal('discard'), name }),
  z.object({ type: z.literal('prefer'), preferences: z.partial(preferences) }),
]);
export type SwipeChange = z.output<typeof swipeChange>;

function toggle(list: number[], change: { id: number; isOn: boolean }): number[] {
  const others = list.filter((one) => one !== change.id);
  if (!change.isOn) return others;
  if (others.length >= SWIPE_LIMITS.rooms)
    throw browseRefusals.shelf_full({ limit: SWIPE_LIMITS.rooms });
  return [change.id, ...others];
}

function changeCollection(
  all: SwipeLibrary['collections'],
  change: Extract<SwipeChange, { name: string }>,
): SwipeLibrary['collections'] {
  const known = all.find((one) => one.name === change.name);
  if (change.type === 'discard') return all.filter((one) => one !== known);
  if (known) {
    const fields =
      change.type === 'reach'
        ? { index: change.index }
        : { content: toggle(known.content, change) };
    return all.map((one) => (one === known ? { ...one, ...fields } : one));
  }
  if (change.type === 'reach') throw browseRefusals.no_such_shelf({ name: change.name });
  if (all.length >= SWIPE_LIMITS.collections)
    throw browseRefusals.shelf_full({ limit: SWIPE_LIMITS.collections });
  return [...all, { name: change.name, content: toggle([], change), index: 0 }];
}

/** Changes travel one at a time, so that two devices never overwrite each other's. */
export function applyChange(
  library: SwipeLibrary,
  change: SwipeChange,
  nowMs: number,
): SwipeLibrary {
  switch (change.type) {
    case 'like':
      return { ...library, likes: toggle(library.likes, change) };
    case 'hide':
      return { ...library, hides: toggle(library.hides, change), hidesChangedAt: nowMs };
    case 'prefer':
      return { ...library, ...change.preferences };
    default:
      return { ...library, collections: changeCollection(library.collections, change) };
  }
}

const answer = z.extend(ok, { library: swipeLibrary });

export const swipeRoutes = {
  library: route({
    method: 'GET',
    path: '/swipe',
    summary: "The caller's likes, hides, collections and preferences in the swipe feed.",
    access: 'member',
    limit: 'read',
    response: answer,
  }),
  change: route({
    method: 'POST',
    path: '/swipe',
    summary: 'Makes one change to them.',
    access: 'member',
    limit: 'write',
    body: swipeChange,
    response: answer,
  }),
};
