import { useEffect } from 'react';
import { followArrival } from '#actors/affiliates/arrival.ts';
import { useApp } from '../shell/useApp.ts';

/** Mounted in a tab that came by a link with an id. */
export default function Arrival(): null {
  const app = useApp();
  useEffect(() => followArrival(app), [app]);
  return null;
}
