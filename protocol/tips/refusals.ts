import { defineRefusals } from '../refusal.ts';

export const tipRefusals = defineRefusals({
  tip_self: [400, 'You cannot tip yourself.'],
});
