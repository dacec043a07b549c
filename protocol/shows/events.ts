import * as z from 'zod/mini';
import { event } from '../event.ts';
import { privateTerms, receipt, showState, standing, ticketOutcome } from './records.ts';
import { meterReading, showEnd } from './ticks.ts';

const parties = { id: z.number(), broadcaster: z.string(), username: z.string() };
const ended = z.object({ ...parties, reason: showEnd, receipt });

/**
 * These come on the room socket, after its snapshot too for the first two. What begins or ends a
 * private also goes to the lobby sockets of its viewer and its model, and to nobody else.
 */
export const showEvents = {
  state: event('v3.show.update', "The room's paid shows, as everyone there knows them.", showState),
  standing: event('v3.show.standing', "This visitor's part in them.", standing),

  reading: event(
    'v3.show.reading',
    'To a paying viewer, and the model of a private: billing began, paused or went on.',
    meterReading,
  ),

  request: event(
    'v3.private.request',
    'A viewer asks for a private. The model has 30 seconds to answer.',
    z.object({ ...parties, terms: privateTerms }),
  ),
  started: event(
    'v3.private.started',
    'Nobody else gets the picture any more. `stream` names the new epoch, once there is video.',
    z.object({ ...parties, stream: z.nullable(z.string()) }),
  ),
  ping: event(
    'v3.private.ping',
    'The other side is there: video has reached the viewer, or they sent a ping.',
    z.object({ from: z.string() }),
  ),
  tick: event('v3.private.tick', 'Ten delivered seconds have been charged.', meterReading),
  end: event('v3.private.end', 'The private is over and settled.', ended),
  declined: event('v3.private.declined', 'The model said no.', z.object(parties)),
  expired: event(
    'v3.private.expired',
    'The request was not answered in time, or the viewer withdrew it.',
    z.object({ ...parties, isWithdrawn: z.boolean() }),
  ),
  requestFailed: event(
    'v3.private.request_failed',
    'The model accepted, but the viewer could no longer pay or enter.',
    z.object({ ...parties, error: z.string() }),
  ),

  spyTick: event('v3.spy.tick', 'To a spy: ten delivered seconds were charged.', meterReading),
  spyEnd: event('v3.spy.end', 'To a spy: it is over and settled.', ended),
  limitedEnd: event(
    'v3.limited.end',
    'The ticket show is over, or was called off. Unless it was `delivered`, tickets are refunded.',
    z.object({ id: z.number(), outcome: ticketOutcome }),
  ),
};

export const showRequests = {
  ping: event('v3.private.ping', 'Is passed on to the other side of a private.', z.object({})),
};
