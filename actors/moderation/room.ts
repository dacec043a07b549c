import { roomModerationRoutes as routes } from '#protocol/moderation/room-routes.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';

export const loadMarks = loaderOf(routes.marks);
export const moderate = commandOf(routes.moderate);
export const loadRoomTerms = loaderOf(routes.terms);
export const saveRoomTerms = commandOf(routes.saveTerms);
export const emergencyStop = commandOf(routes.emergencyStop);
export const loadNotes = loaderOf(routes.notes);
export const addNote = commandOf(routes.addNote);
export const deleteNote = commandOf(routes.deleteNote);
