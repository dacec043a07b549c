import * as z from 'zod/mini';
import { event } from '../event.ts';
import { markChange } from '../moderation/room.ts';
import { battleState, sharedEntry } from './records.ts';

const id = z.object({ id: z.number() });

/** On the lobby sockets of the two models. */
export const inviteEvents = {
  received: event(
    'v3.versus.invite-received',
    'To a model: another invites them to a battle.',
    z.extend(id, { username: z.string() }),
  ),
  accepted: event('v3.versus.invite-accepted', 'To both models: the battle is on.', id),
  rejected: event(
    'v3.versus.invite-rejected',
    'To both models: the invitation has come to nothing.',
    z.extend(id, { reason: z.enum(['declined', 'expired', 'withdrawn']) }),
  ),
};

/** On the sockets of both rooms. */
export const versusEvents = {
  started: event('v3.versus.started', 'A round has begun, and tips count.', battleState),
  update: event('v3.versus.update', 'The score, or anything else, has changed.', battleState),
  ended: event('v3.versus.ended', 'A round has its result.', battleState),
  message: event('v3.versus.message', 'A public line or tip from either room.', sharedEntry),
  clear: event(
    'v3.versus.history-clear-username',
    'What this user said in the other room has been withdrawn.',
    z.object({ username: z.string() }),
  ),
};

export const versusRequests = {
  moderate: event(
    'v3.versus.moderate',
    'Sets or clears a state in this room, which also keeps out what the user says in the other.',
    markChange,
  ),
};

const notice = z.extend(id, { name: z.string(), usernameList: z.array(z.string()) });

/** On every lobby socket. A model who blocks a region comes in an event of their own: add them up. */
export const tournamentEvents = {
  starting: event('v3.versus-tournament.starting', 'A tournament is about to start.', notice),
  running: event('v3.versus-tournament.running', 'A round of a tournament has begun.', notice),
};
