import { defineRefusals } from '../refusal.ts';

export const tipRefusals = defineRefusals({
  tip_self: [400, 'You cannot tip yourself.'],
  tip_linked: [400, 'You cannot tip an account that is linked to yours.'],
});
