import { defineRefusals } from '../refusal.ts';

export const houseRefusals = defineRefusals({
  houses_off: [409, 'This site has not turned on voyeur houses.'],
  house_not_found: [404, 'There is no such house, or it is not yours.'],
  house_not_empty: [409, 'Remove the house’s cameras first.'],
  house_user_unknown: [404, 'Nobody is called {{username}}.'],
  house_full: [409, 'A house has at most {{limit}} residents and as many cameras.'],
  resident_not_cleared: [409, '{{username}} must pass the ID check before moving in.'],
  camera_not_found: [404, 'There is no such camera in a house of yours.'],
  camera_needs_model: [409, 'A camera needs an approved model’s account of its own.'],
  camera_taken: [409, 'That account is already a camera in a house.'],
  camera_in_show: [409, 'That room is in a paid show. Add it once the show is over.'],
  camera_off: [409, 'This camera is switched off, or lacks a resident’s consent.'],
  app_needs_house: [409, 'Only a camera in a house can run this app.'],
  app_needs_opt_in: [409, 'Every resident must opt into this app for this camera first.'],
  waking_off: [409, 'This site has not turned on the wake-up chime.'],
});
