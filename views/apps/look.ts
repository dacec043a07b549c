import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { RoomApp } from '#protocol/apps/app.ts';
import type { TipOption } from '#protocol/apps/events.ts';
import { translate } from '../locales/texts.ts';
import './texts.ts';

export interface PanelProps<Settings = unknown, State = unknown> {
  settings: Settings;
  state: State;
  /** The server's clock, less this browser's. */
  skewMs: number;
  /** This app's offers. `onPick` is absent for the model, and in a preview. */
  options: TipOption[];
  onPick: ((option: TipOption) => void) | undefined;
}

/** How an app looks. Each file in `panels/` has one as its default export. */
export interface AppLook {
  app: RoomApp;
  icon: LucideIcon;
  Panel: ComponentType<PanelProps>;
}

export const defineLook = <Settings, State>(
  app: RoomApp<Settings, State>,
  icon: LucideIcon,
  Panel: ComponentType<PanelProps<Settings, State>>,
): AppLook => ({ app, icon, Panel: Panel as AppLook['Panel'] });

export const nameOf = ({ slug }: RoomApp): string => translate({ key: `apps:names.${slug}` });
export const aboutOf = ({ slug }: RoomApp): string => translate({ key: `apps:about.${slug}` });
