import { createHmac } from 'node:crypto';
import * as z from 'zod/mini';
import { ask, withQuery, type Keys, type Provider } from './provider.ts';

const tokens = z.object({ access_token: z.string() });
const me = z.object({ id: z.string().check(z.minLength(1)), email: z.optional(z.string()) });

export const appSecretProof = (accessToken: string, secret: string): string =>
  createHmac('sha256', secret).update(accessToken).digest('hex');

export function createFacebook(
  dialogUrl: string,
  graphUrl: string,
  { id, secret }: Keys,
): Provider {
  return {
    addressFor: ({ redirectUri, state }) =>
      Promise.resolve(
        withQuery(`${dialogUrl}/dialog/oauth`, {
          client_id: id,
          redirect_uri: redirectUri,
          state,
          scope: 'email',
        }),
      ),
    async identify({ redirectUri }, code) {
      const exchange = { client_id: id, client_secret: secret, redirect_uri: redirectUri, code };
      const { access_token } = await ask(
        withQuery(`${graphUrl}/oauth/access_token`, exchange),
        tokens,
      );
      const appsecret_proof = appSecretProof(access_token, secret);
      const person = await ask(
        withQuery(`${graphUrl}/me`, { fields: 'id,email', access_token, appsecret_proof }),
        me,
      );
      return { subject: person.id, email: person.email ?? null };
    },
  };
}
