import * as z from 'zod/mini';
import { event } from '../event.ts';
import { uploadStatus } from './records.ts';

export const mediaEvents = {
  encoded: event(
    'v3.media.encoded',
    "One of the user's uploads is processed. `url` is its thumbnail.",
    z.object({ type: z.string(), url: z.string(), upload_id: z.string() }),
  ),
  upload: event(
    'v3.media.upload',
    "One of the user's uploads changed its status.",
    z.object({ upload_id: z.string(), status: uploadStatus }),
  ),
  listChanged: event(
    'v3.media.list_changed',
    "The room's model published, changed or removed media.",
    z.object({ username: z.string() }),
  ),
  emoticons: event(
    'v3.chat.emoticons',
    "The codes of the room's emoticons.",
    z.object({ emoticonList: z.array(z.string()) }),
  ),
};
