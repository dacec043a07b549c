import * as z from 'zod/mini';
import { whole } from '../apps/app.ts';
import { event } from '../event.ts';
import { device, playing, toyQueue, toyStatus } from './records.ts';
import { aim, motion, percent, steering, turnEnd } from './rules.ts';

/** Names one socket of the model's, so that no other, and no later one, obeys a command. */
const link = z.string();

/** All go over the room's socket. */
export const toyEvents = {
  status: event('v3.lovense.status_change', 'The room’s device, or its terms, changed.', toyStatus),
  queue: event('v3.lovense.queue', 'Who controls the toy, and who waits.', toyQueue),
  playing: event(
    'v3.lovense.cam_extension',
    'What the toy does now and for whom, to show with the picture.',
    z.object({ playing }),
  ),
  heard: event(
    'v3.lovense.heartbeat',
    'Answers a heartbeat. `link` is null while another console has the room’s device.',
    z.object({ link: z.nullable(link) }),
  ),
  vibrate: event(
    'v3.lovense.vibrate',
    'To the model: run the toy so, in place of whatever it does. Null stops it.',
    z.object({ link, motion: z.nullable(motion) }),
  ),
  aim: event('v3.voyeurcam.move', 'To the model: turn the camera.', z.object({ link, aim })),
  chime: event(
    'v3.voyeurcam.wake',
    'To the model: ring the chime.',
    z.object({ link, seconds: z.number() }),
  ),
  joined: event('v3.app.controlapp.joined', 'To a viewer: they are in the queue.', z.object({})),
  started: event('v3.app.controlapp.started', 'To a viewer: their turn has begun.', z.object({})),
  ended: event(
    'v3.app.controlapp.ended',
    'To a viewer: their turn is over, what it cost and what was given back.',
    z.object({ reason: turnEnd, tokens: z.number(), returned: z.number() }),
  ),
};

export const toyRequests = {
  heartbeat: event(
    'v3.lovense.heartbeat',
    'The model’s console says every few seconds what it is connected to. Null unplugs it.',
    z.object({ device: z.nullable(device), isStopped: z.boolean() }),
  ),
  join: event(
    'v3.app.controlapp.join',
    'Queues for a turn at the price shown. It ends if this socket closes.',
    z.object({ minutes: whole(1, 60), pricePerMinute: z.number() }),
  ),
  leave: event('v3.app.controlapp.leave', 'Gives up a turn, begun or not.', z.object({})),
  control: event('v3.lovense.control', 'Sets a steady strength.', z.object({ strength: percent })),
  pattern: event('v3.lovense.pattern', 'Plays a pattern at a strength.', steering),
  cruise: event(
    'v3.lovense.cruise_control',
    'While it is on, each command lasts for the rest of the turn.',
    z.object({ isOn: z.boolean() }),
  ),
};
