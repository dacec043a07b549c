import { findProgram } from '#server/platform/tools.ts';

/** The Chromium on the PATH where there is one, with a fake camera and no calls to other hosts. */
export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome'),
  args: [
    '--use-fake-device-for-media-stream',
    '--allow-loopback-in-peer-connection',
    '--disable-features=WebRtcHideLocalIpsWithMdns',
    '--disable-gpu',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
  ],
};
