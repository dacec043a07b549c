import { findProgram } from '#server/platform/tools.ts';

/** Chromium reads only the last such list, so this one replaces Playwright's. */
const DISABLED_FEATURES = [
  // These reach for the network.
  ...['WebRtcHideLocalIpsWithMdns', 'MediaRouter', 'OptimizationHints', 'PreconnectToSearch'],
  ...['NetworkTimeServiceQuerying', 'HttpsUpgrades', 'AimEnabled', 'LensOverlay'],
  // These start a renderer for each window's toolbar, which nobody sees.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'InitialWebUI'],
  ...['WebUIReloadButton', 'PreloadTopChromeWebUI'],
  // These get in the way of automation.
  ...['PaintHolding', 'DestroyProfileOnBrowserClose', 'AvoidUnnecessaryBeforeUnloadCheckSync'],
];

/** The Chromium on the PATH where there is one, with a fake camera and no calls to other hosts. */
export const launchOptions = {
  executablePath:
    process.env.CHROMIUM ?? findProgram('chromium', 'chromium-browser', 'google-chrome'),
  args: [
    '--use-fake-device-for-media-stream',
    '--allow-loopback-in-peer-connection',
    `--disable-features=${DISABLED_FEATURES.join(',')}`,
    '--disable-gpu',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
  ],
};
