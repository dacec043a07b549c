import { defineSettings, kinds } from '#server/platform/settings.ts';

export const demoSettings = defineSettings({
  liveRooms: {
    env: 'FOOTLIGHT_DEMO_ROOMS',
    about: 'How many rooms the demo keeps live. Each runs two ffmpeg processes.',
    schema: kinds.integer(0, 8),
    default: '8',
  },
  hasCaptcha: {
    env: 'FOOTLIGHT_DEMO_CAPTCHA',
    about: 'Whether the demo guards sign-up with a stand-in for reCAPTCHA.',
    schema: kinds.flag,
    default: 'false',
  },
});
