import { defineRefusals } from '../refusal.ts';

export const toyRefusals = defineRefusals({
  device_not_ready: [409, 'The room’s device is off or not connected. Nothing was charged.'],
  toy_queue_full: [409, 'The toy’s queue is full. Nothing was charged. Try again in a moment.'],
  control_unavailable: [409, 'You cannot control the toy in this room right now.'],
  control_too_long: [400, 'A turn here lasts at most {{minutes}} min.'],
  control_already_queued: [409, 'You already have a turn in this room, perhaps in another tab.'],
});
