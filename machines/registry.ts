import listing from './browse/listing.chart.ts';
import chatPage from './room/chat-page.chart.ts';
import chat from './room/chat.chart.ts';
import room from './room/room.chart.ts';
import streamStatus from './room/stream-status.chart.ts';
import subject from './room/subject.chart.ts';
import userList from './room/user-list.chart.ts';
import resource from './shell/resource.chart.ts';
import broadcast from './stream/broadcast.chart.ts';
import camera from './stream/camera.chart.ts';
import broadcastConsole from './stream/console.chart.ts';
import delivery from './stream/delivery.chart.ts';
import playback from './stream/playback.chart.ts';
import sound from './stream/sound.chart.ts';
import type { Chart } from './testing/chart.ts';

/** Every chart that ships. The studio, the diagrams and the generated tests all read this list. */
export const charts: readonly Chart[] = [
  resource,
  chatPage,
  chat,
  room,
  streamStatus,
  subject,
  userList,
  broadcast,
  camera,
  broadcastConsole,
  delivery,
  playback,
  sound,
  listing,
];
