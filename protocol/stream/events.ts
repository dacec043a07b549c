import * as z from 'zod/mini';
import { event } from '../event.ts';
import { broadcastState, streamingTech } from './video.ts';

export const streamEvents = {
  /** Events are stored, so the key stays out: fetch the settings again when its version changes. */
  ingestInfo: event(
    'v3.stream.ingest_info',
    "To the model's lobby sockets: their broadcast or its set-up has changed.",
    z.object({
      ingest_server: z.string(),
      streaming_tech: streamingTech,
      key_version: z.number(),
      broadcast: broadcastState,
    }),
  ),
  preloaderStart: event(
    'v3.preloader.start',
    'To the room: a source has connected, and video is about to begin.',
    z.object({ stream_name: z.string() }),
  ),
};
