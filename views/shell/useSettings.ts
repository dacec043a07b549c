import { useSelector } from '@xstate/react';
import type { Settings, SettingsChange } from '#protocol/account/settings.ts';
import { useApp } from './useApp.ts';

export interface SettingsControl {
  values: Settings;
  /** Applies at once. A member's change is saved on the server, a guest's in this browser. */
  save: (change: SettingsChange) => void;
}

export function useSettings(): SettingsControl {
  const { settings } = useApp();
  return {
    values: useSelector(settings, ({ context }) => context.values),
    save: (change) => settings.send({ type: 'settings.change', change }),
  };
}
