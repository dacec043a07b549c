import type { Command } from '#actors/shell/action.ts';
import type { Loader } from '#actors/shell/resource.ts';
import type { Inbox, PrivateMessage } from '#protocol/inbox/records.ts';
import { inboxRoutes } from '#protocol/inbox/routes.ts';

export const loadInbox: Loader<Inbox> = (app, _, signal) => app.api(inboxRoutes.list, { signal });

export const sendMessage: Command<{ username: string; message: string }, PrivateMessage> = async (
  app,
  { username, message },
  idempotencyKey,
) =>
  (await app.api(inboxRoutes.send, { params: { username }, body: { message }, idempotencyKey }))
    .sent;

export type Deed = 'close' | 'delete' | 'block' | 'unblock' | 'befriend' | 'accept' | 'unfriend';

/** One of the small things that can be done about a person. A failure is toasted. */
export const actOnPerson: Command<{ deed: Deed; username: string }> = (app, { deed, username }) =>
  app.api(inboxRoutes[deed], { params: { username } }).catch((error: unknown) => {
    app.toastFailure(error);
    throw error;
  });

export const sendToMany: Command<{ to: 'fans' | 'followers'; message: string }, number> = async (
  app,
  body,
) => (await app.api(inboxRoutes.sendToMany, { body })).recipients;
