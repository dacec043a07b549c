import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { accountRefusals } from '#protocol/account/refusals.ts';
import {
  ageRuleRoutes,
  EVERYWHERE,
  type AgeRuleFields,
} from '#protocol/verification/age-rule-routes.ts';
import { AGE_METHODS, type AgeMethod } from '#protocol/verification/age-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import { accessSettings } from '#server/access/index.ts';
import { isCountryCode, isStateCode, nameOfPlace, type Place } from '#server/account/index.ts';
import { busRecovered, topic } from '#server/platform/bus.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { violatedConstraint, type Tx } from '#server/platform/db/database.ts';
import type { Parts } from '../parts.ts';
import { needsCheck, ruleAt, rulesInForce, type Rule } from './policy.ts';

const rulesChanged = topic<null>('verification.rulesChanged');

/** Keeps the table of regional rules in memory, as the access function reads it on every request. */
export async function createAgeRules(
  { platform, account, access }: Parts,
  workingMethods: () => AgeMethod[],
): Promise<(place: Place) => Rule> {
  const { db, bus, clock, jobs } = platform;
  const { guestsMayWatch } = platform.settings(accessSettings);
  const today = (): string => clock.date().toISOString().slice(0, 10);
  const readAll = () =>
    db.root.selectFrom('age_rules').selectAll().orderBy('place').orderBy('effective_on').execute();

  let inForce = new Map<string, Rule>();
  async function load(): Promise<void> {
    const loaded = rulesInForce(await readAll(), today());
    if (JSON.stringify([...loaded]) === JSON.stringify([...inForce])) return;
    inForce = loaded;
    await access.setAgePolicy((visitor) =>
      needsCheck(visitor, ruleAt(loaded, visitor.place), { nowMs: clock.now(), guestsMayWatch }),
    );
  }
  await load();
  // Also by the clock, as a rule's date comes without anyone saying so.
  const reload = jobs.every(MINUTE, 'age rules', load);
  bus.subscribe(rulesChanged, reload.run);
  bus.subscribe(busRecovered, reload.run);

  async function change(work: (tx: Tx) => Promise<void>): Promise<typeof OK> {
    await db.transaction(work).catch((error: unknown) => {
      if (violatedConstraint(error) !== 'age_rules_place') throw error;
      throw verificationRefusals.rule_exists({ field: 'effective_on' });
    });
    await reload.run();
    bus.publish(rulesChanged, null);
    return OK;
  }

  /** Some rule for everywhere must be in force, whatever was just changed. */
  async function keepDefault(tx: Tx): Promise<void> {
    const standing = await tx
      .selectFrom('age_rules')
      .select('id')
      .where('place', '=', EVERYWHERE)
      .where('effective_on', '<=', today())
      .executeTakeFirst();
    if (!standing) throw verificationRefusals.default_rule_stays();
  }

  function checkRule({ place, action, methods }: AgeRuleFields): void {
    if (place !== EVERYWHERE && !isCountryCode(place) && !isStateCode(place))
      throw accountRefusals.place_unknown({ field: 'place', place });
    if (action !== 'block' && methods.length === 0)
      throw shellRefusals.invalid_request({
        field: 'methods',
        reason: 'Choose at least one method.',
      });
  }

  account.router.handle(ageRuleRoutes.list, async () => ({
    ...OK,
    rules: (await readAll()).map((rule) => ({ ...rule, name: nameOfPlace(rule.place) })),
    working_methods: workingMethods(),
    guests_may_watch: guestsMayWatch,
    geoip_built_at: account.geoip.builtAt()?.toISOString() ?? null,
    today: today(),
  }));

  account.router.handle(ageRuleRoutes.save, ({ body: { id, ...given }, visitor }) => {
    const rule = { ...given, methods: AGE_METHODS.filter((one) => given.methods.includes(one)) };
    checkRule(rule);
    return change(async (tx) => {
      const saved =
        id === undefined
          ? await tx.insertInto('age_rules').values(rule).returning('id').executeTakeFirst()
          : await tx
              .updateTable('age_rules')
              .set(rule)
              .where('id', '=', id)
              .returning('id')
              .executeTakeFirst();
      if (!saved) throw shellRefusals.not_found();
      await keepDefault(tx);
      await account.audit(tx, { actor: visitor.user, action: 'age_rule.save', details: rule });
    });
  });

  account.router.handle(ageRuleRoutes.remove, ({ params, visitor }) =>
    change(async (tx) => {
      const details = await tx
        .deleteFrom('age_rules')
        .where('id', '=', Number(params.id))
        .returningAll()
        .executeTakeFirst();
      if (!details) throw shellRefusals.not_found();
      await keepDefault(tx);
      await account.audit(tx, {
        actor: visitor.user,
        action: 'age_rule.remove',
        details: { ...details },
      });
    }),
  );

  return (place) => ruleAt(inForce, place);
}
