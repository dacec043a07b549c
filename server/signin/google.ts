import { createRemoteJWKSet, jwtVerify, type JWTVerifyGetKey } from 'jose';
import * as z from 'zod/mini';
import { fingerprint } from '#server/platform/signer.ts';
import { ask, TIMEOUT_MS, withQuery, type Keys, type Provider } from './provider.ts';

const discovery = z.object({
  authorization_endpoint: z.url(),
  token_endpoint: z.url(),
  jwks_uri: z.url(),
});
const tokens = z.object({ id_token: z.string() });
const claims = z.object({
  sub: z.string().check(z.minLength(1)),
  nonce: z.string(),
  email: z.optional(z.string()),
});

/** OpenID Connect's code flow, with PKCE. */
export function createGoogle(issuer: string, { id, secret }: Keys): Provider {
  let found: (z.output<typeof discovery> & { signingKeys: JWTVerifyGetKey }) | undefined;

  async function discover(): Promise<NonNullable<typeof found>> {
    if (found) return found;
    const addresses = await ask(`${issuer}/.well-known/openid-configuration`, discovery);
    const signingKeys = createRemoteJWKSet(new URL(addresses.jwks_uri), {
      timeoutDuration: TIMEOUT_MS,
    });
    return (found = { ...addresses, signingKeys });
  }

  return {
    addressFor: async ({ redirectUri, state, nonce, verifier }) =>
      withQuery((await discover()).authorization_endpoint, {
        ...{
          client_id: id,
          redirect_uri: redirectUri,
          response_type: 'code',
          scope: 'openid email',
        },
        ...{ state, nonce, code_challenge: fingerprint(verifier), code_challenge_method: 'S256' },
      }),
    async identify({ redirectUri, nonce, verifier }, code) {
      const { token_endpoint, signingKeys } = await discover();
      const { id_token } = await ask(token_endpoint, tokens, {
        ...{ client_id: id, client_secret: secret, redirect_uri: redirectUri },
        ...{ grant_type: 'authorization_code', code, code_verifier: verifier },
      });
      const { payload } = await jwtVerify(id_token, signingKeys, {
        algorithms: ['RS256'],
        issuer: [issuer, issuer.replace('https://', '')],
        audience: id,
        requiredClaims: ['exp'],
      });
      const person = claims.parse(payload);
      if (person.nonce !== nonce) throw new Error('the ID token is for another login');
      return { subject: person.sub, email: person.email ?? null };
    },
  };
}
