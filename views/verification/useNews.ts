import { useEffect, useEffectEvent } from 'react';
import { onNews } from '#actors/verification/calls.ts';
import { useApp } from '../shell/useApp.ts';

/** Keeps a screen up to date while someone else, such as a reviewer or a partner, decides. */
export function useNews(reload: () => void): void {
  const app = useApp();
  const hear = useEffectEvent(reload);
  useEffect(() => onNews(app, () => hear()), [app]);
}
