import { once } from 'node:events';
import { existsSync, statfsSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { createTransport } from 'nodemailer';
import { settingGroups, checkSettings } from '#server/settings.ts';
import { FolderInUse, lockDataFolder, type Holder } from '#server/platform/data-folder.ts';
import { connectDatabase, embeddedFolder } from '#server/platform/db/open.ts';
import type { Finding } from '#server/platform/findings.ts';
import { explainListenFailure } from '#server/platform/http/server.ts';
import { openFiles } from '#server/platform/open-files.ts';
import { platformSettings } from '#server/platform/platform-settings.ts';
import { readSettings, settingFaults, type Environment } from '#server/platform/settings.ts';
import { createSigner } from '#server/platform/signer.ts';
import { checkValkey } from '#server/platform/valkey.ts';
import {
  clusterSettings,
  examineCluster,
  examineVideo,
  examineVideoPrograms,
  streamSettings,
  videoPortsOf,
} from '#server/stream/index.ts';

const WAIT_MS = 10_000;
const LOW_DISK_GB = 10;

/** A provider counts as set up once any setting with its prefix is given. */
const PROVIDERS = {
  payments: { CCBill: 'CCBILL', Epoch: 'EPOCH', BTCPay: 'BTCPAY' },
  'age checks': { Yoti: 'YOTI', Incode: 'INCODE', 'Card check': 'CARD_CHECK' },
  extras: {
    'Text messages': 'TWILIO',
    AI: 'AI',
    Google: 'GOOGLE',
    Facebook: 'FACEBOOK',
    reCAPTCHA: 'RECAPTCHA',
  },
};

const reasonOf = (error: unknown): string => {
  const { message, code, cause } = error as NodeJS.ErrnoException;
  return cause ? reasonOf(cause) : message || String(code);
};

/** `check` says what it found, or throws what is wrong. */
async function examine(
  name: string,
  check: () => string | Promise<string>,
  remedy = '',
): Promise<Finding> {
  try {
    return { name, level: 'ok', text: await check() };
  } catch (error) {
    return { name, level: 'fault', text: `${reasonOf(error)} ${remedy}`.trim() };
  }
}

async function checkPort(port: number, host: string, setting: string): Promise<string> {
  const probe = createServer().listen(port, host);
  await once(probe, 'listening').catch((error: unknown) => {
    throw explainListenFailure(error, port, setting);
  });
  await once(probe.close(), 'close');
  return 'It is free.';
}

async function reach(address: string): Promise<string> {
  const { hostname, port, protocol, host } = new URL(address);
  const socket = connect(
    Number(port) || (protocol === 'https:' ? 443 : 80),
    hostname.replace(/^\[|]$/g, ''),
  );
  await once(socket, 'connect', { signal: AbortSignal.timeout(WAIT_MS) })
    .catch((error: unknown) => {
      throw new Error(`${host} cannot be reached (${reasonOf(error)}).`);
    })
    .finally(() => socket.destroy());
  return host;
}

async function examineProviders(env: Environment): Promise<Finding[]> {
  const settings = Object.values(settingGroups).flatMap((group) => Object.values(group));
  const findings: Finding[] = [];
  for (const [purpose, providers] of Object.entries(PROVIDERS)) {
    const before = findings.length;
    for (const [name, prefix] of Object.entries(providers)) {
      const own = settings.filter((setting) => setting.env.startsWith(`FOOTLIGHT_${prefix}_`));
      if (!own.some((setting) => env[setting.env])) continue;
      const addresses = own.flatMap((setting) =>
        setting.env.endsWith('_URL') ? (env[setting.env] ?? setting.default ?? []) : [],
      );
      const check = async (): Promise<string> =>
        `Reached ${[...new Set(await Promise.all(addresses.map(reach)))].join(', ')}. Its keys were not tried.`;
      findings.push(
        await examine(
          name,
          check,
          `Check the FOOTLIGHT_${prefix}_ addresses and this machine's firewall.`,
        ),
      );
    }
    if (findings.length > before || purpose === 'extras') continue;
    const text = `No provider is set up. See the settings of ${Object.keys(providers).join(', ')}.`;
    findings.push({ name: `Provider of ${purpose}`, level: 'warning', text });
  }
  return findings;
}

function examineDisk(dataPath: string): Finding {
  const { bavail, bsize } = statfsSync(dataPath);
  const gigabytes = Math.floor((bavail * bsize) / 1e9);
  const text = `${gigabytes} GB are free.`;
  return gigabytes >= LOW_DISK_GB
    ? { name: 'Disk', level: 'ok', text }
    : { name: 'Disk', level: 'warning', text: `${text} Uploads and backups need more.` };
}

export const examinePrograms = (env: Environment): Promise<Finding[]> =>
  examineVideoPrograms(readSettings(streamSettings, env, 'production'));

/** Everything that `footlight serve` depends on, whether or not it is running. */
export async function* examineSite(
  dataPath: string,
  port: number,
  env: Environment,
): AsyncGenerator<Finding> {
  yield await examine('Settings', () => (checkSettings(env, 'production'), 'All are valid.'));
  const needed = [platformSettings, streamSettings, clusterSettings];
  if (settingFaults(needed, env, 'production').length > 0) return;
  const config = readSettings(platformSettings, env, 'production');
  const video = readSettings(streamSettings, env, 'production');
  const membership = readSettings(clusterSettings, env, 'production');
  const carriesVideo = membership.role !== 'web';

  let server: Holder | undefined;
  const folder = await examine('Data folder', () => {
    try {
      lockDataFolder(dataPath).release();
      return 'It can be written to.';
    } catch (error) {
      server = error instanceof FolderInUse ? error.holder : undefined;
      if (!server) throw error;
      return `The site is running on it, as process ${server.pid}.`;
    }
  });
  yield folder;
  if (folder.level === 'ok') yield examineDisk(dataPath);

  const hasBucket = Boolean(env.FOOTLIGHT_S3_URL);
  let ofCluster: Finding[] = [];
  yield await examine('Database', async () => {
    const { databaseUrl: url } = config;
    if (!url)
      return `The embedded one ${existsSync(embeddedFolder(dataPath)) ? 'is in the data folder' : 'will be made at the first start'}.`;
    const { root: db } = await connectDatabase({ url, dataPath, log: console });
    const site = { db, signer: createSigner(config.secret ?? ''), hasBucket };
    ofCluster = await examineCluster(membership, site).finally(() => db.destroy());
    return 'PostgreSQL answers.';
  });
  yield* ofCluster;

  const { valkeyUrl } = config;
  if (valkeyUrl)
    yield await examine('Valkey', () => checkValkey(valkeyUrl).then(() => 'It answers.'));
  if (hasBucket)
    yield await examine('File storage', async () => {
      const files = await openFiles(dataPath, env);
      await files.put('doctor', Buffer.from('.'));
      await files.delete('doctor');
      return 'The bucket can be written to.';
    });

  if (!server) {
    yield await examine(`Port ${port}`, () => checkPort(port, config.host, '--port N'));
    for (const { setting, port: number } of carriesVideo ? videoPortsOf(video) : [])
      yield await examine(`Port ${number}`, () => checkPort(number, video.mediaHost, setting));
  } else if (config.publicUrl) {
    const check = async (): Promise<string> => {
      const { ok, status } = await fetch(new URL('/readyz', config.publicUrl), {
        signal: AbortSignal.timeout(WAIT_MS),
      });
      if (!ok) throw new Error(`It answers ${status}.`);
      return `${config.publicUrl} answers.`;
    };
    yield await examine(
      'Public address',
      check,
      'Check FOOTLIGHT_URL, its DNS record and the proxy.',
    );
  }
  if (config.publicUrl?.startsWith('https:') && config.trustedProxies.length === 0) {
    const text =
      'Every visitor will seem to come from the proxy, and share its limits and location. Set FOOTLIGHT_TRUSTED_PROXIES.';
    yield { name: 'Proxy', level: 'warning', text };
  }

  if (carriesVideo) yield* await examineVideo(video);
  // A web process still converts uploads.
  else yield* (await examineVideoPrograms(video)).filter(({ name }) => name === 'ffmpeg');
  yield await examine(
    'Mail',
    async () => {
      if (!config.smtpUrl) throw new Error('Nobody can confirm an address or reset a password.');
      await createTransport({
        url: config.smtpUrl,
        connectionTimeout: WAIT_MS,
        greetingTimeout: WAIT_MS,
      }).verify();
      return 'The mail server accepts this site.';
    },
    'Check FOOTLIGHT_SMTP_URL.',
  );
  yield* await examineProviders(env);
}
