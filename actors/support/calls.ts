import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { supportDeskRoutes, supportRoutes } from '#protocol/support/routes.ts';

export const loadOptions = loaderOf(supportRoutes.options);
export const openTicket = commandOf(supportRoutes.open);
export const startChat = commandOf(supportRoutes.chat);
export const loadTicket = loaderOf(supportRoutes.read);
export const addMessage = commandOf(supportRoutes.add);
export const solveTicket = commandOf(supportRoutes.solve);

export const loadDesk = loaderOf(supportDeskRoutes.list);
export const loadDeskTicket = loaderOf(supportDeskRoutes.read);
export const answerTicket = commandOf(supportDeskRoutes.answer);
export const solveAtDesk = commandOf(supportDeskRoutes.solve);
