import { randomInt } from 'node:crypto';
import { onboardingMachine } from '#machines/verification/onboarding.machine.ts';
import { accountRefusals } from '#protocol/account/refusals.ts';
import { isAdult } from '#protocol/account/rules.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { PerformerDetails, Purpose } from '#protocol/verification/application-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import { isCountryCode, type User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { firstStep } from '#server/platform/step.ts';
import type { Parts } from '../parts.ts';
import { storePhotos, type Photo } from '../pictures.ts';
import type { ApplicationRow } from '../tables.ts';
import type { Applications } from './applications.ts';
import { plainName, type Legal } from './legal.ts';

/** What an applicant does. Each throws a refusal that says why not. */
export interface Applying {
  saveDetails: (tx: Tx, user: User, purpose: Purpose, details: PerformerDetails) => Promise<void>;
  lockDraft: (tx: Tx, userId: number) => Promise<ApplicationRow>;
  addProof: (
    tx: Tx,
    draft: ApplicationRow,
    proof: 'upload' | 'yoti',
    photos: Photo[],
  ) => Promise<void>;
  /** Gives the id of the document to sign. */
  drawAgreement: (tx: Tx, user: User) => Promise<string>;
  submit: (tx: Tx, userId: number) => Promise<void>;
}

/** An ID is good through its last day, in UTC. */
const expiryOf = ({ id_expires_on }: PerformerDetails): number =>
  Date.parse(`${id_expires_on}T24:00:00Z`);

function checkDetails(details: PerformerDetails, needsGender: boolean, nowMs: number): void {
  const { legal_name, birth_date, country, gender } = details;
  const invalid = (field: string, reason: string): Error =>
    shellRefusals.invalid_request({ field, reason });
  if (!plainName(legal_name))
    throw invalid('legal_name', 'Enter your name as it stands on your ID.');
  if (!isAdult(birth_date, nowMs)) throw accountRefusals.under_age({ field: 'birth_date' });
  if (!isCountryCode(country))
    throw accountRefusals.place_unknown({ field: 'country', place: country });
  if (expiryOf(details) <= nowMs) throw verificationRefusals.id_expired({ field: 'id_expires_on' });
  if (needsGender && !gender) throw invalid('gender', 'Choose the category of your room.');
}

export function createApplying(
  { platform: { clock, vault } }: Parts,
  applications: Applications,
  legal: Legal,
): Applying {
  const { lock, advance } = applications;

  const lockDraft: Applying['lockDraft'] = async (tx, userId) => {
    const draft = await lock(tx, userId, 'draft');
    if (!draft) throw verificationRefusals.application_closed();
    return draft;
  };

  legal.onSigned(['model', 'camera'], async (tx, { signer_id, subject_id }) => {
    const draft = await lock(tx, signer_id, 'draft');
    return draft?.id === subject_id && advance(tx, draft, { type: 'agreement.signed' });
  });

  return {
    lockDraft,

    async saveDetails(tx, user, wanted, given) {
      // A model's room must never rest on a member's narrower consent.
      const purpose = user.type === 'model' ? 'model' : wanted;
      checkDetails(given, purpose === 'model' && user.type !== 'model', clock.now());
      const expiresAt = expiryOf(given);
      const columns = { purpose, details: applications.encryptDetails(user.id, given) };

      const open = await lock(tx, user.id, 'draft', 'pending');
      if (open) {
        if (!(await advance(tx, open, { type: 'details.changed', expiresAt }, columns)))
          throw verificationRefusals.application_closed();
        return legal.voidUnsigned(tx, user.id, ['model', 'camera'], open.id);
      }
      const { state, context, effects } = firstStep(onboardingMachine, { expiresAt });
      const begun = await tx
        .insertInto('applications')
        .values({
          ...columns,
          user_id: user.id,
          status: state,
          context: JSON.stringify(context),
          liveness_code: String(randomInt(100_000, 1_000_000)),
          created_at: clock.date(),
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      await applications.apply(tx, begun, effects);
    },

    async addProof(tx, draft, proof, photos) {
      const { id, user_id } = draft;
      await tx.deleteFrom('identity_pictures').where('application_id', '=', id).execute();
      await storePhotos(tx, vault, { user_id, application_id: id }, photos);
      await advance(tx, draft, { type: 'proof.added' }, { proof, scan: 'none' });
    },

    async drawAgreement(tx, signer) {
      const draft = await lockDraft(tx, signer.id);
      const legalName = applications.detailsOf(draft).legal_name;
      return legal.draw(tx, { kind: draft.purpose, subjectId: draft.id, signer, legalName });
    },

    async submit(tx, userId) {
      const draft = await lockDraft(tx, userId);
      if (draft.context.expiresAt <= clock.now()) throw verificationRefusals.id_expired();
      const change = { submitted_at: clock.date(), scan: 'none' } as const;
      if (!(await advance(tx, draft, { type: 'application.submit' }, change)))
        throw verificationRefusals.application_incomplete();
    },
  };
}
