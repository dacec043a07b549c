import * as z from 'zod/mini';
import { event } from '../event.ts';
import { settings } from './user.ts';

export const accountEvents = {
  logout: event('v3.logout', 'This login has ended.', z.object({})),
  settings: event('v3.user.settings', 'The user changed a setting.', z.object({ settings })),
  invisibleMode: event(
    'v3.user.invisible-mode',
    'To the user alone: they changed how far they are hidden in rooms.',
    z.object({ username: z.string(), invisible_mode_level: z.number() }),
  ),
};
