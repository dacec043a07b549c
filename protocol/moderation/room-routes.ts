import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, usernameParams } from '../schemas.ts';
import { markChange, markRecord, note, NOTE_LENGTH, ROOM_TERMS } from './room.ts';
import { idParam, text } from './schemas.ts';

const terms = z.object({
  terms: z.array(text(ROOM_TERMS.length)).check(z.maxLength(ROOM_TERMS.count)),
});
const notes = z.extend(ok, { notes: z.array(note) });

export const roomModerationRoutes = {
  marks: route({
    method: 'GET',
    path: '/moderation/rooms/:username/marks',
    summary: "A room's moderators, and whom it has silenced, kicked or banned. For its moderators.",
    access: 'member',
    limit: 'read',
    params: usernameParams,
    response: z.extend(ok, { marks: z.array(markRecord) }),
  }),
  moderate: route({
    method: 'POST',
    path: '/moderation/rooms/:username/marks',
    summary: 'Does what `v3.chat.moderate` does, without a socket.',
    access: 'member',
    limit: 'write',
    params: usernameParams,
    body: markChange,
    response: ok,
  }),
  terms: route({
    method: 'GET',
    path: '/moderation/terms',
    summary: "The terms that silence whoever writes one in the caller's room.",
    access: 'model',
    limit: 'read',
    response: z.extend(terms, ok.shape),
  }),
  saveTerms: route({
    method: 'POST',
    path: '/moderation/terms',
    summary: "Replaces the caller's blocked terms.",
    access: 'model',
    limit: 'write',
    body: terms,
    response: z.extend(terms, ok.shape),
  }),
  emergencyStop: route({
    method: 'POST',
    path: '/moderation/emergency_stop',
    summary: "Ends the caller's broadcast and any show at once, and alerts staff.",
    access: 'model',
    limit: 'write',
    response: ok,
  }),
  notes: route({
    method: 'GET',
    path: '/user/:username/notes',
    summary: "The caller's own notes about a user, newest first. Nobody else can read them.",
    access: 'member',
    limit: 'read',
    params: usernameParams,
    response: notes,
  }),
  addNote: route({
    method: 'POST',
    path: '/user/:username/notes',
    summary: 'Adds a private note about a user.',
    access: 'member',
    limit: 'write',
    params: usernameParams,
    body: z.object({ text: text(NOTE_LENGTH) }),
    response: notes,
  }),
  deleteNote: route({
    method: 'DELETE',
    path: '/user/:username/notes/:id',
    summary: "Deletes one of the caller's notes.",
    access: 'member',
    limit: 'write',
    params: z.extend(usernameParams, { id: idParam }),
    response: notes,
  }),
};
