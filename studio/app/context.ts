import { createContext, use, useSyncExternalStore } from 'react';
import type { StudioData } from '../data.ts';
import type { LiveFeed, LiveState } from './live.ts';

export interface StudioParts {
  data: StudioData;
  feed?: LiveFeed;
}

export const StudioContext = createContext<StudioParts | null>(null);

const UNWATCHED: LiveState = { current: [], steps: [], isServerReachable: false };
const NO_FEED: LiveFeed = { subscribe: () => () => {}, getSnapshot: () => UNWATCHED };

export function useData(): StudioData {
  const parts = use(StudioContext);
  if (!parts) throw new Error('useData needs the Studio around it.');
  return parts.data;
}

export function useLive(): LiveState {
  const feed = use(StudioContext)?.feed ?? NO_FEED;
  return useSyncExternalStore(feed.subscribe, feed.getSnapshot);
}
