import { generateKeyPair, randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import formbody from '@fastify/formbody';
import Fastify from 'fastify';
import { pathOf } from '#protocol/route.ts';
import { ageRoutes } from '#protocol/verification/age-routes.ts';
import type { Provider } from '../../controls.ts';
import { CARD_ACCOUNT, CARD_ANSWERS, CARD_SECRETS, serveCardWidget } from './card.ts';
import { refuse, VERIFIER_ANSWERS, type Stage } from './common.ts';
import { INCODE_API_KEY, INCODE_FLOWS, serveIncode } from './incode.ts';
import { SCAN_BASE, serveYotiAge, serveYotiScan, YOTI_API_KEY, YOTI_SDK_ID } from './yoti.ts';

const CALLBACKS_KEPT = 20;

export interface VerifierStandIns {
  /** The settings that point the real adapters here. */
  env: Record<string, string>;
  providers: Provider[];
  /** The latest ones sent, oldest first. */
  callbacks: { url: string; body: object; headers?: Record<string, string> }[];
  close: () => Promise<void>;
}

/** One local server that speaks for Yoti, Incode and CCBill's card widget. */
export async function startVerifierStandIns({
  siteUrl,
}: {
  siteUrl: string;
}): Promise<VerifierStandIns> {
  const keys = await promisify(generateKeyPair)('rsa', { modulusLength: 2048 });
  const secret = randomUUID();
  const providers: Provider[] = [];
  const callbacks: VerifierStandIns['callbacks'] = [];
  const server = Fastify({ forceCloseConnections: true });
  await server.register(formbody);

  const notify: Stage['notify'] = async (url, body, headers) => {
    if (callbacks.push({ url, body, headers }) > CALLBACKS_KEPT) callbacks.shift();
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    };
    // The visitor goes back to the site whether or not the callback arrives.
    await fetch(url, request).then(
      (response) => response.text(),
      () => undefined,
    );
  };

  async function add(
    name: string,
    answers: readonly string[],
    serve: (stage: Stage) => void,
  ): Promise<void> {
    let answer = answers[0] ?? '';
    providers.push({ name, answers, setAnswer: (next) => void (answer = next) });
    await server.register((http, _options, done) => {
      http.addHook('onRequest', (_request, reply, next) =>
        answer === 'down' ? void refuse(reply, 503) : next(),
      );
      serve({ http, notify, answer: () => answer });
      done();
    });
  }

  await add('yoti', VERIFIER_ANSWERS, (stage) => {
    serveYotiAge(stage, keys);
    serveYotiScan(stage, keys);
  });
  await add('incode', VERIFIER_ANSWERS, (stage) =>
    serveIncode(stage, siteUrl + pathOf(ageRoutes.incodeCallback, { params: { secret } })),
  );
  await add('card_check', CARD_ANSWERS, serveCardWidget);
  const address = await server.listen({ host: '127.0.0.1', port: 0 });

  return {
    providers,
    callbacks,
    close: () => server.close(),
    env: {
      FOOTLIGHT_YOTI_URL: address,
      FOOTLIGHT_YOTI_SDK_ID: YOTI_SDK_ID,
      FOOTLIGHT_YOTI_API_KEY: YOTI_API_KEY,
      FOOTLIGHT_YOTI_PUBLIC_KEY: keys.publicKey.export({ type: 'spki', format: 'pem' }).toString(),
      FOOTLIGHT_YOTI_IDV_URL: address + SCAN_BASE,
      FOOTLIGHT_YOTI_IDV_SDK_ID: YOTI_SDK_ID,
      FOOTLIGHT_YOTI_IDV_PRIVATE_KEY: keys.privateKey
        .export({ type: 'pkcs8', format: 'pem' })
        .toString(),
      FOOTLIGHT_INCODE_URL: address,
      FOOTLIGHT_INCODE_API_KEY: INCODE_API_KEY,
      FOOTLIGHT_INCODE_ESTIMATE_FLOW: INCODE_FLOWS.estimate,
      FOOTLIGHT_INCODE_DOCUMENT_FLOW: INCODE_FLOWS.document,
      FOOTLIGHT_INCODE_WEBHOOK_SECRET: secret,
      FOOTLIGHT_CARD_CHECK_URL: address,
      FOOTLIGHT_CARD_CHECK_WIDGET_URL: `${address}/widget.js`,
      FOOTLIGHT_CARD_CHECK_ACCOUNT: String(CARD_ACCOUNT.clientAccnum),
      FOOTLIGHT_CARD_CHECK_SUBACCOUNT: '0000',
      FOOTLIGHT_CARD_CHECK_FRONTEND_ID: 'frontend',
      FOOTLIGHT_CARD_CHECK_FRONTEND_SECRET: CARD_SECRETS.frontend,
      FOOTLIGHT_CARD_CHECK_BACKEND_ID: 'backend',
      FOOTLIGHT_CARD_CHECK_BACKEND_SECRET: CARD_SECRETS.backend,
    },
  };
}
