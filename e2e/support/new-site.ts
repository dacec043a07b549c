import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { connect, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import getPort from 'get-port';
import { startMailCatcher } from '#server/demo/mail-catcher.ts';
import { startBtcpayStandIn } from '#server/demo/stand-ins/btcpay.ts';
import { createLifecycle } from '#server/platform/lifecycle.ts';
import { writeCertificate } from '#server/testing/self-signed.ts';
import { footlight, type RunningCommand } from '#server/testing/command.ts';
import { ownMediaPorts } from '#server/testing/site.ts';

/**
 * An empty folder for the real `footlight serve`, with a mail server and a biller on loopback.
 * The biller is BTCPay behind TLS: operators host that themselves, so production takes any https
 * address for it, where it holds the others to their own domains.
 */
export async function prepareNewSite() {
  const parts = createLifecycle(console);
  const folder = await mkdtemp(join(tmpdir(), 'footlight-opening-'));
  parts.onStop(() => rm(folder, { recursive: true }));
  const port = await getPort();
  const url = `http://127.0.0.1:${port}`;

  const catcher = await startMailCatcher();
  parts.onStop(catcher.close);
  const btcpay = await startBtcpayStandIn({ siteUrl: url });
  parts.onStop(btcpay.close);
  const { cert, key } = await writeCertificate(folder);
  const billerPort = Number(new URL(btcpay.env.FOOTLIGHT_BTCPAY_URL).port);
  const front = createServer({ cert: await readFile(cert), key: await readFile(key) }, (socket) =>
    pipeline(socket, connect(billerPort, '127.0.0.1'), socket, () => {}),
  );
  await once(front.listen(0, '127.0.0.1'), 'listening');
  parts.onStop(() => front.close());

  const data = ['--data', join(folder, 'data')];
  const least = {
    FOOTLIGHT_URL: url,
    FOOTLIGHT_SECRET: 'a secret for tests, and nowhere else',
    FOOTLIGHT_WEBRTC_ANNOUNCED_ADDRESS: '127.0.0.1',
    ...(await ownMediaPorts()),
  };
  let server: RunningCommand | undefined;
  const halt = async () => void (server?.process.kill(), await server?.ended);
  parts.onStop(halt);

  return {
    url,
    mails: catcher.mails,
    providerSettings: {
      ...btcpay.env,
      FOOTLIGHT_BTCPAY_URL: `https://127.0.0.1:${(front.address() as AddressInfo).port}`,
      NODE_EXTRA_CA_CERTS: cert,
      FOOTLIGHT_SMTP_URL: catcher.smtpUrl,
    },
    /** Starts or restarts the server, and gives what it printed. */
    async serve(env: Record<string, string> = {}) {
      await halt();
      server = footlight(['serve', '--port', port, ...data], { ...least, ...env });
      await server.ready();
      return server.output();
    },
    command: (...words: string[]) => footlight([...words, ...data]).ended,
    stop: parts.stop,
  };
}
