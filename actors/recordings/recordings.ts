import { openRemedy } from '#actors/billing/remedy.ts';
import type { Command } from '#actors/shell/action.ts';
import type { Loader } from '#actors/shell/resource.ts';
import { recordingRoutes, type RunningRecording } from '#protocol/recordings/routes.ts';

/** It need not ask while nobody is recording the room. */
export const loadOwnRecording: Loader<
  RunningRecording | null,
  { username: string; isRecording: boolean }
> = async (app, { username, isRecording }, signal) =>
  isRecording
    ? (await app.api(recordingRoutes.mine, { params: { username }, signal })).recording
    : null;

export const startRecording: Command<{
  username: string;
  minutes: number;
  price_per_minute: number;
}> = (app, { username, ...body }) =>
  app.api(recordingRoutes.start, { params: { username }, body }).catch((error: unknown) => {
    openRemedy(app, error);
    throw error;
  });

export const stopRecording: Command<string> = (app, username) =>
  app.api(recordingRoutes.stop, { params: { username } }).catch(app.toastFailure);
