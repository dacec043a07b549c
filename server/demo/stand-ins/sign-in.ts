import { createHash, createHmac, randomUUID } from 'node:crypto';
import formbody from '@fastify/formbody';
import Fastify, { type FastifyInstance } from 'fastify';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import type { Provider } from '../controls.ts';
import { page } from './biller-page.ts';
import { CAPTCHA_ANSWERS, CAPTCHA_KEYS, serveCaptcha } from './recaptcha.ts';

/** The middle four each spoil Google's ID token in one way. */
const ANSWERS = ['accept', 'forged', 'expired', 'other_audience', 'other_nonce', 'down'];
const CLIENT = { id: 'stand-in', secret: 'stand-in secret' };

type Fields = Record<string, string | undefined>;
type Request = { Querystring: Fields; Body: Fields | undefined };

/** Gives what the visitor asked for and who they are, once for each code. */
type Redeem = (exchange: Fields) => (Fields & { name: string }) | undefined;

export interface SignInStandIns {
  env: Record<string, string>;
  /** Apart, since with these the API takes no sign-up without a token. */
  captchaEnv: Record<string, string>;
  providers: Provider[];
  close: () => Promise<void>;
}

function serveDialog(http: FastifyInstance, url: string, title: string): Redeem {
  const codes = new Map<string, Fields & { name: string }>();
  http.route<Request>({
    method: ['GET', 'POST'],
    url,
    handler({ method, query, body }, reply) {
      reply.type('text/html; charset=utf-8');
      const back = URL.parse(query.redirect_uri ?? '');
      if (query.client_id !== CLIENT.id || !back)
        return reply.code(400).send(page(title, '<p>Unknown client.</p>'));
      if (method !== 'POST') {
        return page(
          title,
          `<p>This page stands in for the provider's. Any name is an account here.</p>
          <form method="post">
            <input name="name" aria-label="Name" value="tester" pattern="\\w+">
            <button name="choice" value="approve">Continue</button>
            <button name="choice" value="decline">Cancel</button>
          </form>`,
        );
      }
      back.searchParams.set('state', query.state ?? '');
      if (body?.choice === 'approve') {
        const code = randomUUID();
        codes.set(code, { ...query, name: body.name || 'tester' });
        back.searchParams.set('code', code);
      } else back.searchParams.set('error', 'access_denied');
      return reply.redirect(back.href, 303);
    },
  });
  return ({ code = '', client_id, client_secret, redirect_uri }) => {
    const asked = codes.get(code);
    codes.delete(code);
    const isClient = client_id === CLIENT.id && client_secret === CLIENT.secret;
    return isClient && asked?.redirect_uri === redirect_uri ? asked : undefined;
  };
}

function serveGoogle(http: FastifyInstance, answer: () => string): void {
  const redeem = serveDialog(http, '/google/auth', 'Test login with Google');
  // Making keys takes a moment, and most runs never need them.
  let keys: ReturnType<typeof generateKeyPair> | undefined;
  const ownKeys = () => (keys ??= generateKeyPair('RS256'));
  const issuer = (): string => `${http.listeningOrigin}/google`;

  http.get('/google/.well-known/openid-configuration', () => ({
    issuer: issuer(),
    authorization_endpoint: `${issuer()}/auth`,
    token_endpoint: `${issuer()}/token`,
    jwks_uri: `${issuer()}/certs`,
  }));
  http.get('/google/certs', async () => ({ keys: [await exportJWK((await ownKeys()).publicKey)] }));
  http.post<Request>('/google/token', async ({ body = {} }, reply) => {
    const asked = redeem(body);
    const challenge = createHash('sha256')
      .update(body.code_verifier ?? '')
      .digest('base64url');
    if (asked?.code_challenge !== challenge)
      return reply.code(400).send({ error: 'invalid_grant' });
    const { privateKey } = await (answer() === 'forged' ? generateKeyPair('RS256') : ownKeys());
    const token = new SignJWT({
      ...{ sub: `google-${asked.name}`, email: `${asked.name}@example.com`, email_verified: true },
      nonce: answer() === 'other_nonce' ? 'another' : asked.nonce,
    })
      .setProtectedHeader({ alg: 'RS256' })
      .setIssuer(issuer())
      .setAudience(answer() === 'other_audience' ? 'another' : CLIENT.id)
      .setExpirationTime(answer() === 'expired' ? '-1h' : '1h');
    return { id_token: await token.sign(privateKey) };
  });
}

function serveFacebook(http: FastifyInstance): void {
  const redeem = serveDialog(http, '/facebook/dialog/oauth', 'Test login with Facebook');
  const names = new Map<string, string>();
  const refusal = { error: { type: 'OAuthException' } };

  http.get<Request>('/facebook/oauth/access_token', ({ query }, reply) => {
    const asked = redeem(query);
    if (!asked) return reply.code(400).send(refusal);
    const access_token = randomUUID();
    names.set(access_token, asked.name);
    return { access_token, token_type: 'bearer' };
  });
  // It gives no address, as Facebook need not.
  http.get<Request>('/facebook/me', ({ query: { access_token = '', appsecret_proof } }, reply) => {
    const name = names.get(access_token);
    const proof = createHmac('sha256', CLIENT.secret).update(access_token).digest('hex');
    return name && appsecret_proof === proof
      ? { id: `facebook-${name}` }
      : reply.code(400).send(refusal);
  });
}

/** One local server that speaks for Google's and Facebook's logins, and for reCAPTCHA. */
export async function startSignInStandIns(): Promise<SignInStandIns> {
  const http = Fastify({ forceCloseConnections: true });
  await http.register(formbody);
  const answers = { sign_in: 'accept', recaptcha: 'human' };
  http.addHook('onRequest', ({ url }, reply, next) =>
    answers[url.startsWith('/recaptcha') ? 'recaptcha' : 'sign_in'] === 'down'
      ? void reply.code(503).send()
      : next(),
  );
  serveGoogle(http, () => answers.sign_in);
  serveFacebook(http);
  serveCaptcha(http, () => answers.recaptcha);
  const url = await http.listen({ host: '127.0.0.1', port: 0 });

  return {
    env: {
      FOOTLIGHT_GOOGLE_URL: `${url}/google`,
      FOOTLIGHT_GOOGLE_CLIENT_ID: CLIENT.id,
      FOOTLIGHT_GOOGLE_CLIENT_SECRET: CLIENT.secret,
      FOOTLIGHT_FACEBOOK_URL: `${url}/facebook`,
      FOOTLIGHT_FACEBOOK_GRAPH_URL: `${url}/facebook`,
      FOOTLIGHT_FACEBOOK_APP_ID: CLIENT.id,
      FOOTLIGHT_FACEBOOK_APP_SECRET: CLIENT.secret,
    },
    captchaEnv: {
      FOOTLIGHT_RECAPTCHA_URL: `${url}/recaptcha`,
      FOOTLIGHT_RECAPTCHA_SITE_KEY: CAPTCHA_KEYS.site,
      FOOTLIGHT_RECAPTCHA_SECRET: CAPTCHA_KEYS.secret,
    },
    providers: [
      { name: 'sign_in', answers: ANSWERS, setAnswer: (next) => void (answers.sign_in = next) },
      {
        name: 'recaptcha',
        answers: CAPTCHA_ANSWERS,
        setAnswer: (next) => void (answers.recaptcha = next),
      },
    ],
    close: () => http.close(),
  };
}
