import type { AgeCheckStatus } from '#machines/verification/age-check.machine.ts';
import type { CheckStatus } from '#protocol/account/user.ts';
import { OK } from '#protocol/schemas.ts';
import type { MissingPart } from '#protocol/shell/routes.ts';
import { ageRoutes, type AgeMethod } from '#protocol/verification/age-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import type { Member, Visitor } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Parts } from '../parts.ts';
import type { IssueRedirect } from '../redirects.ts';
import { serveCardChecks, type CardChecks } from './card.ts';
import { createAgeChecks, type AgeChecks } from './checks.ts';
import { serveHostedChecks } from './hosted.ts';
import { serveManualChecks } from './manual.ts';
import { owesCard } from './policy.ts';
import { createAgeRules } from './rules.ts';

const SHOWN_AS: Record<AgeCheckStatus, CheckStatus> = {
  pending: 'pending',
  approved: 'approved',
  failed: 'failed',
  rejected: 'failed',
  expired: 'none',
};

const PROVIDER_MISSING: MissingPart = {
  part: 'ageCheck',
  effect: 'Neither Yoti nor Incode is set up, so viewers in some regions cannot verify their age.',
  remedy: 'Set one up as in docs/verification.md, and restart.',
};

/** Newest first. */
const recentChecks = (db: Reader, userId: number) =>
  db
    .selectFrom('age_checks')
    .select(['method', 'status', 'reason', 'is_provider_down'])
    .where('user_id', '=', userId)
    .orderBy('created_at', 'desc')
    .limit(20)
    .execute();

export async function createAge(
  parts: Parts,
  issueRedirect: IssueRedirect,
): Promise<AgeChecks & CardChecks> {
  const { platform, account, access } = parts;
  const { db } = platform;
  const checks = createAgeChecks(parts);
  const cards = serveCardChecks(parts, checks, admit);
  const hosted = serveHostedChecks(parts, { checks, issueRedirect, admit });
  serveManualChecks(parts, checks, admit);
  if (hosted.methods.length === 0) platform.missingParts.push(PROVIDER_MISSING);

  const working = (): AgeMethod[] => [
    ...(cards.mode() === 'off' ? [] : (['card'] as const)),
    ...hosted.methods,
    'manual',
  ];
  const ruleAt = await createAgeRules(parts, working);

  function allowedFor({ place }: Visitor): AgeMethod[] {
    const { action, methods } = ruleAt(place);
    return action === 'block' ? [] : methods;
  }

  function admit(member: Member, method: AgeMethod): void {
    if (!access.needsAgeCheck(member)) throw verificationRefusals.already_verified();
    if (!allowedFor(member).includes(method)) throw verificationRefusals.method_not_offered();
  }

  function needsOnlyCard(visitor: Visitor): boolean {
    const allowed = allowedFor(visitor);
    if (allowed.length === 0 || !access.needsAgeCheck(visitor)) return false;
    return owesCard(visitor.user) || allowed.every((method) => method === 'card');
  }

  account.extendIdentity(async (reader, visitor) => {
    const recent = visitor.user ? await recentChecks(reader, visitor.user.id) : [];
    const statusOf = (prefix: string): CheckStatus =>
      SHOWN_AS[recent.find(({ method }) => method.startsWith(prefix))?.status ?? 'expired'];
    const methods = {
      yoti: statusOf('yoti'),
      incode: statusOf('incode'),
      zendesk: statusOf('manual'),
    };
    const required = access.needsAgeCheck(visitor);
    return {
      user: { ageVerification: { required, methods, creditCardRequired: needsOnlyCard(visitor) } },
    };
  });

  account.extendPending((_db, user) => Promise.resolve({ cc_verification: owesCard(user) }));

  account.router.handle(ageRoutes.status, async ({ visitor: asked }) => {
    await hosted.catchUp(asked.user.id);
    const recent = await recentChecks(db.root, asked.user.id);
    // Read after the checks, so that an approved one never comes with an unverified account.
    const visitor = (await account.visitors.refresh(db.root, asked)) ?? asked;
    const [latest] = recent;
    const hasFailed = latest && SHOWN_AS[latest.status] === 'failed';
    // A session that was abandoned for a later try is not worth waiting for. A reviewer is.
    const pending = recent.find(
      (check) =>
        check.status === 'pending' &&
        (check.method === 'manual' || (check === latest && check.method !== 'card')),
    );
    return {
      ...OK,
      required: access.needsAgeCheck(visitor),
      has_card: Boolean(visitor.user?.card_verified_at),
      card_required: needsOnlyCard(visitor),
      methods: allowedFor(visitor).filter((method) => working().includes(method)),
      card_mode: cards.mode(),
      pending: pending?.method ?? null,
      is_provider_down: pending?.is_provider_down ?? false,
      failure: hasFailed ? { reason: latest.reason } : null,
      notice: ruleAt(visitor.place).notice,
    };
  });

  return { ...checks, ...cards };
}
