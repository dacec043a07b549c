import type { FastifyRequest } from 'fastify';
import { localPathOr } from '#protocol/account/rules.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import {
  ageRoutes,
  VERIFY_AGE_PATH,
  type AgeMethod,
  type HostedMethod,
} from '#protocol/verification/age-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import type { Member } from '#server/account/index.ts';
import { MINUTE, SECOND } from '#server/platform/clock.ts';
import type { Parts } from '../parts.ts';
import { createIncode } from '../providers/incode.ts';
import type { AgeProvider } from '../providers/provider.ts';
import { createYoti } from '../providers/yoti.ts';
import type { IssueRedirect } from '../redirects.ts';
import type { AgeCheckRow } from '../tables.ts';
import { countTry } from '../tries.ts';
import type { AgeChecks } from './checks.ts';

const YOTI: AgeMethod[] = ['yoti_document', 'yoti_digital'];
const INCODE: AgeMethod[] = ['incode_estimate', 'incode_document'];
const WHILE_WAITING_MS = 3 * SECOND;
const AT_ONCE = 20;

export interface HostedChecks {
  methods: AgeMethod[];
  /** Asks the providers about a member's open checks, in case a callback was lost. */
  catchUp: (userId: number) => Promise<void>;
}

interface Neighbours {
  checks: AgeChecks;
  issueRedirect: IssueRedirect;
  /** Throws unless the member needs a check, and may use this method. */
  admit: (member: Member, method: AgeMethod) => void;
}

/** The checks that happen on Yoti's and Incode's pages. A browser's return proves nothing. */
export function serveHostedChecks(
  { platform, account }: Parts,
  { checks, issueRedirect, admit }: Neighbours,
): HostedChecks {
  const { db, clock, random, vault, jobs } = platform;
  const { router } = account;
  const [yoti, incode] = [createYoti(platform), createIncode(platform)];
  const methods = [...(yoti ? YOTI : []), ...(incode ? INCODE : [])];

  function providerOf(method: AgeMethod): AgeProvider {
    const [provider, name] = YOTI.includes(method) ? [yoti, 'Yoti'] : [incode, 'Incode'];
    if (!provider) throw verificationRefusals.provider_off({ provider: name });
    return provider;
  }

  async function start(
    method: HostedMethod,
    {
      visitor,
      query,
      request,
    }: { visitor: Member; query: { next?: string }; request: FastifyRequest },
  ): Promise<typeof OK & { url: string }> {
    admit(visitor, method);
    const provider = providerOf(method);
    await countTry(platform, visitor.user.id);
    const next = localPathOr(query.next, '');
    const target = VERIFY_AGE_PATH + (next && `?next=${encodeURIComponent(next)}`);
    const { url: returnUrl } = await issueRedirect(target, request.headers.host);

    const id = random.token();
    const { url, reference, credential } = await provider.start({ id, method, returnUrl });
    await db.transaction((tx) =>
      checks.open(tx, {
        ...{ id, userId: visitor.user.id, method, place: visitor.place, reference },
        credential: credential && vault.encrypt(`age check ${id}`, credential),
      }),
    );
    return { ...OK, url };
  }

  async function ask(check: AgeCheckRow): Promise<void> {
    const { id, method, reference, credential } = check;
    const noteOutage = (is_provider_down: boolean): Promise<unknown> =>
      db.root.updateTable('age_checks').set({ is_provider_down }).where('id', '=', id).execute();
    const result = await providerOf(method)
      .resultOf({
        id,
        reference: reference ?? '',
        credential: credential ? vault.decrypt<string>(`age check ${id}`, credential) : undefined,
      })
      .catch(async (error: unknown) => {
        await noteOutage(true);
        throw error;
      });
    if (check.is_provider_down) await noteOutage(false);
    if (result) await db.transaction((tx) => checks.advance(tx, check, result));
  }

  /** An outage is answered with 503, so that the provider sends the callback again. */
  async function hear(among: AgeMethod[], reference: string): Promise<typeof OK> {
    const check = await db.root
      .selectFrom('age_checks')
      .selectAll()
      .where('reference', '=', reference)
      .where('method', 'in', among)
      .where('status', 'in', ['pending', 'failed'])
      .executeTakeFirst();
    if (check) await ask(check);
    return OK;
  }

  /** Stamping the rows first keeps two processes, or two tabs, from asking together. */
  async function askDue(pauseMs: number, userId?: number): Promise<void> {
    if (methods.length === 0) return;
    const due = await db.root
      .updateTable('age_checks')
      .set({ asked_at: clock.date() })
      .where('id', 'in', (query) =>
        query
          .selectFrom('age_checks')
          .select('id')
          .where('status', '=', 'pending')
          .where('method', 'in', methods)
          .where('asked_at', '<=', clock.date(-pauseMs))
          .$if(userId !== undefined, (own) => own.where('user_id', '=', userId ?? 0))
          .orderBy('asked_at')
          .limit(AT_ONCE)
          .forUpdate()
          .skipLocked(),
      )
      .returningAll()
      .execute();
    const unlessOutage = (error: unknown): void => {
      if (!verificationRefusals.provider_unavailable.is(error)) throw error;
    };
    await Promise.all(due.map((check) => ask(check).catch(unlessOutage)));
  }

  router.handle(ageRoutes.yotiPage, (call) =>
    start(call.query.type === 'TYPE_DOC_SCAN' ? 'yoti_document' : 'yoti_digital', call),
  );
  router.handle(ageRoutes.incodeEstimatePage, (call) => start('incode_estimate', call));
  router.handle(ageRoutes.incodeDocumentPage, (call) => start('incode_document', call));

  router.handle(ageRoutes.yotiCallback, ({ body }) => {
    if (!yoti) throw shellRefusals.not_found();
    return hear(YOTI, yoti.sessionOf(body));
  });
  router.handle(ageRoutes.incodeCallback, ({ params, body }) => {
    if (!incode) throw shellRefusals.not_found();
    return hear(INCODE, incode.sessionOf(params.secret, body));
  });

  jobs.every(MINUTE, 'age check results', () => askDue(2 * MINUTE));
  return { methods, catchUp: (userId) => askDue(WHILE_WAITING_MS, userId) };
}
