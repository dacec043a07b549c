import * as z from 'zod/mini';
import {
  chatPageMachine,
  OFFLINE_GROUPS,
  PANELS,
  TABS,
  type Arrangement,
  type ChatPageContext,
} from '#machines/room/chat-page.machine.ts';

const STORAGE_KEY = 'footlight.chatPage';
const arrangement = z.object({ tab: z.enum(TABS), openPanels: z.array(z.enum(PANELS)) });
const offlineGroup = OFFLINE_GROUPS[Math.floor(Math.random() * OFFLINE_GROUPS.length)] ?? 'a';

function recall(): Arrangement {
  try {
    return arrangement.parse(JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? ''));
  } catch {
    return { tab: 'chat', openPanels: ['chat'] };
  }
}

export const chatPageInput = (): ChatPageContext => ({ ...recall(), offlineGroup });

export function bindChatPage(): typeof chatPageMachine {
  return chatPageMachine.provide({
    actions: {
      remember(_, { tab, openPanels }) {
        try {
          sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ tab, openPanels }));
        } catch {
          // Storage is switched off, so the next room starts with the usual arrangement.
        }
      },
    },
  });
}
