import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import getPort from 'get-port';
import { Builder } from 'selenium-webdriver';
import { cacheFolder, findProgram, isExecutable } from '#server/platform/tools.ts';
import { installSystemPackages } from '../../scripts/setup/system-packages.ts';
import { installFromCondaForge } from '../../scripts/setup/tests.ts';

const purpose = 'the journey in other browsers';

/** Playwright drives only its own builds of these, so the system's are driven through WebDriver. */
export const OTHER_BROWSERS = {
  async Firefox(port) {
    const folder = join(cacheFolder(), 'geckodriver');
    const driver = findProgram('geckodriver') ?? join(folder, 'bin/geckodriver');
    if (!isExecutable(driver)) installFromCondaForge('geckodriver', folder, purpose);
    const find = () => findProgram('firefox-esr', 'firefox');
    if (!find()) await installSystemPackages({ purpose, debian: ['firefox-esr'] });
    const prefs = {
      'media.peerconnection.ice.loopback': true,
      'media.peerconnection.ice.obfuscate_host_addresses': false,
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
    };
    return {
      command: [driver, '--port', port, '--websocket-port', await getPort()],
      capabilities: {
        browserName: 'firefox',
        'moz:firefoxOptions': { binary: find(), args: ['-headless'], prefs },
      },
    };
  },
  async WebKit(port) {
    const codecs = ['libav', 'plugins-good', 'plugins-bad'].map((name) => `gstreamer1.0-${name}`);
    await installSystemPackages({
      purpose,
      debian: ['webkit2gtk-driver', 'xvfb', 'xauth', ...codecs],
    });
    return {
      command: [
        'xvfb-run',
        '-a',
        '-s',
        '-screen 0 1440x1000x24',
        'WebKitWebDriver',
        `--port=${port}`,
      ],
      capabilities: {
        browserName: 'MiniBrowser',
        'webkitgtk:browserOptions': {
          args: ['--automation', '--autoplay-policy=allow-without-sound'],
        },
      },
    };
  },
};

/** Runs `use` in a browser that can reach nothing but this machine. */
export async function withBrowser(name: keyof typeof OTHER_BROWSERS, use) {
  const port = await getPort();
  const { command, capabilities } = await OTHER_BROWSERS[name](port);
  const deadEnd = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(deadEnd, 'listening');
  const address = `127.0.0.1:${(deadEnd.address() as AddressInfo).port}`;
  const proxy = {
    proxyType: 'manual',
    httpProxy: address,
    sslProxy: address,
    noProxy: ['localhost', '127.0.0.1'],
  };
  const [program, ...args] = command.map(String);
  // In a group of its own, so that its display and its browser end with it.
  const server = spawn(program, args, { detached: true, stdio: 'ignore' });
  try {
    const url = `http://127.0.0.1:${port}`;
    await expect.poll(() => fetch(`${url}/status`).then(({ ok }) => ok, String)).toBe(true);
    const driver = await new Builder()
      .usingServer(url)
      .withCapabilities({ ...capabilities, proxy })
      .build();
    await use(driver).finally(() => driver.quit());
  } finally {
    process.kill(-server.pid);
    deadEnd.close();
  }
}
