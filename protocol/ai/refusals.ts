import { defineRefusals } from '../refusal.ts';

export const aiRefusals = defineRefusals({
  ai_off: [404, 'This site has no AI personas.'],
  persona_not_found: [404, 'There is no AI persona by that name.'],
  persona_name_taken: [409, 'Another AI persona has the name {{username}}.'],
  no_pictures: [409, 'This AI persona makes no pictures.'],
  ai_busy: [409, 'Wait for the last answer first.'],
  real_person: [400, 'Pictures cannot show or resemble a real person. Leave out “{{term}}”.'],
  consent_needed: [400, 'Confirm that you agree to an AI chatting under your name.'],
});
