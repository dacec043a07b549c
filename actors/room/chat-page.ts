import * as z from 'zod/mini';
import { recall, remember } from '#actors/shell/storage.ts';
import {
  chatPageMachine,
  OFFLINE_GROUPS,
  PANELS,
  TABS,
  type Arrangement,
  type ChatPageContext,
} from '#machines/room/chat-page.machine.ts';

const USUAL: Arrangement = { tab: 'chat', openPanels: ['chat'] };
const arrangement = z.object({ tab: z.enum(TABS), openPanels: z.array(z.enum(PANELS)) });
const offlineGroup = OFFLINE_GROUPS[Math.floor(Math.random() * OFFLINE_GROUPS.length)] ?? 'a';

export const chatPageInput = (): ChatPageContext => ({
  ...(arrangement.safeParse(recall('chatPage')).data ?? USUAL),
  offlineGroup,
});

export function bindChatPage(): typeof chatPageMachine {
  return chatPageMachine.provide({
    actions: { remember: (_, { tab, openPanels }) => remember('chatPage', { tab, openPanels }) },
  });
}
