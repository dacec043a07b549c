import { defineRefusals } from '../refusal.ts';

export const cam2camRefusals = defineRefusals({
  cam2cam_unavailable: [409, 'You cannot share your camera in this room right now.'],
  cam2cam_full: [409, 'The model is already watching {{limit}} cameras. Try again in a moment.'],
});
