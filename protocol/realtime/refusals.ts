import { defineRefusals } from '../refusal.ts';

/** They travel in `v3.error` and `v3.authorize.failed`, or answer the opening HTTP request. */
export const realtimeRefusals = defineRefusals({
  foreign_origin: [403, "Sockets can be opened only from this site's own pages."],
  upgrade_required: [426, 'This address is a WebSocket.'],
  too_many_sockets: [429, 'Too many open sockets: the limit is {{limit}}.'],
  bad_frame: [400, 'A frame is JSON text of the form [name, payload].'],
  unknown_event: [400, 'This socket has no event by that name.'],
  invalid_token: [401, 'The token is invalid or has expired. Fetch /user/current for a new one.'],
  not_authorized: [401, 'Send v3.authorize first.'],
  already_authorized: [409, 'This socket is already authorized. Open another to change identity.'],
  user_not_found: [404, 'There is no user by that name.'],
});
