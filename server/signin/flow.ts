import type { FastifyReply, FastifyRequest } from 'fastify';
import { localPathOr } from '#protocol/account/rules.ts';
import { phrase } from '#protocol/phrase.ts';
import { Refusal } from '#protocol/refusal.ts';
import { pathOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { signInRefusals } from '#protocol/signin/refusals.ts';
import {
  PROVIDER_NAMES,
  SIGN_IN_PAGE,
  signInRoutes,
  type SignInProvider,
} from '#protocol/signin/routes.ts';
import { warnOwner, type Call, type Member, type Visitor } from '#server/account/index.ts';
import { secretsMatch } from '#server/platform/signer.ts';
import { createConnections } from './connections.ts';
import type { SignInParts } from './parts.ts';
import { createProgress, type Vouched } from './progress.ts';
import { withQuery, type Provider } from './provider.ts';

export type Providers = Record<SignInProvider, Provider | undefined>;

interface Departure {
  params: { provider: SignInProvider };
  request: FastifyRequest;
  reply: FastifyReply;
}

/** To the provider and back. An account is found only by the provider's id, never by an address. */
export function serveSignIn(parts: SignInParts, providers: Providers): void {
  const { platform, account } = parts;
  const { db, random, log } = platform;
  const { router } = account;
  const progress = createProgress(platform);
  const connections = createConnections(parts);
  const { protocol } = new URL(platform.url);

  async function using<Answer>(
    name: SignInProvider,
    work: (provider: Provider) => Promise<Answer>,
  ): Promise<Answer> {
    const provider = providers[name];
    if (!provider) throw signInRefusals.sign_in_off();
    return work(provider).catch((error: unknown) => {
      log.warn({ provider: name, cause: (error as Error).message }, 'a sign-in failed');
      throw signInRefusals.sign_in_failed();
    });
  }

  async function depart(
    { params, request, reply }: Departure,
    returnPath: string,
    loginId: string | null,
  ) {
    const trip = {
      // The cookie is this domain's. The provider accepts only addresses that the operator listed.
      redirectUri: `${protocol}//${request.host}${pathOf(signInRoutes.callback, { params })}`,
      ...{ state: random.token(), nonce: random.token(), verifier: random.token(32) },
    };
    const url = await using(params.provider, (provider) => provider.addressFor(trip));
    progress.write(reply, 'away', { ...trip, ...params, returnPath, loginId });
    return { ...OK, url };
  }

  const logIn = (
    person: Vouched,
    userId: number,
    visitor: Visitor,
    reply: FastifyReply,
  ): Promise<Member> =>
    db.transaction(async (tx) => {
      const user = await connections.userOf(tx, person);
      if (user?.id !== userId) throw signInRefusals.sign_in_expired();
      return account.logins.start(tx, user, visitor, reply);
    });

  /** Gives the path at which the browser goes on. */
  async function arrive({
    params,
    query,
    visitor,
    request,
    reply,
  }: Call<typeof signInRoutes.callback>): Promise<string> {
    const trip = progress.read(request, 'away');
    const isSameTrip =
      trip.provider === params.provider && secretsMatch(query.state ?? '', trip.state);
    if (!isSameTrip || (trip.loginId && trip.loginId !== visitor.loginId))
      throw signInRefusals.sign_in_expired();
    progress.clear(reply);
    const { code, error } = query;
    if (!code)
      throw signInRefusals[error === 'access_denied' ? 'sign_in_denied' : 'sign_in_failed']();
    const person = {
      ...params,
      ...(await using(params.provider, (provider) => provider.identify(trip, code))),
    };

    const { user: member } = visitor;
    if (trip.loginId && member) {
      const name = PROVIDER_NAMES[params.provider];
      await db.transaction(async (tx) => {
        await connections.add(tx, member, person);
        await warnOwner(
          platform,
          tx,
          member,
          phrase`A login with ${name} was connected to your account.`,
        );
      });
      return trip.returnPath;
    }
    const user = await connections.userOf(db.root, person);
    if (user && !user.two_factor_at) {
      await logIn(person, user.id, visitor, reply);
      return trip.returnPath;
    }
    progress.write(reply, 'vouched', person);
    return withQuery(SIGN_IN_PAGE, { return: trip.returnPath });
  }

  router.handle(signInRoutes.start, (call) =>
    // A header holds only ASCII.
    depart(call, localPathOr(call.body.return, '/').replace(/[^!-~]+/g, encodeURIComponent), null),
  );

  router.handle(signInRoutes.connect, async (call) => {
    await account.proveOwner(call.visitor.user, call.body);
    return depart(call, '/account/security', call.visitor.loginId);
  });

  router.handle(signInRoutes.callback, async (call) => {
    const path = await arrive(call).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      return withQuery(SIGN_IN_PAGE, { fault: error.code });
    });
    call.reply.code(303).header('location', path);
    return '';
  });

  router.handle(signInRoutes.pending, async ({ request }) => {
    const person = progress.read(request, 'vouched');
    const step = (await connections.userOf(db.root, person)) ? 'code' : 'signUp';
    return { ...OK, provider: person.provider, email: person.email, step } as const;
  });

  router.handle(signInRoutes.logIn, async ({ body, visitor, request, reply }) => {
    const person = progress.read(request, 'vouched');
    const user = await connections.userOf(db.root, person);
    if (!user) throw signInRefusals.sign_in_expired();
    await account.proveSecondFactor(user, body.code);
    const member = await logIn(person, user.id, visitor, reply);
    progress.clear(reply);
    return { ...OK, ...(await account.describe(member, request)) };
  });

  router.handle(signInRoutes.register, async (call) => {
    const person = progress.read(call.request, 'vouched');
    const answer = await account.signUp(call, (tx, user) => connections.add(tx, user, person));
    progress.clear(call.reply);
    return answer;
  });
}
