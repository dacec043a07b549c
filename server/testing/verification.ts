import getPort from 'get-port';
import {
  applicationRoutes,
  type PerformerDetails,
  type Purpose,
} from '#protocol/verification/application-routes.ts';
import type { Pictures } from '#protocol/verification/fields.ts';
import { legalRoutes } from '#protocol/verification/legal-routes.ts';
import { reviewRoutes, type Decision } from '#protocol/verification/review-routes.ts';
import { specimens } from '../demo/art/specimens.ts';
import { startVerifierStandIns, type VerifierStandIns } from '../demo/stand-ins/verifiers/index.ts';
import type { SiteClient } from '../platform/client.ts';
import { startTestSite, type TestSite, type TestUser } from './site.ts';

export interface VerifyingSite extends TestSite {
  standIns: VerifierStandIns;
  /** Makes one provider answer so until it is told otherwise. */
  answer: (provider: string, answer: string) => void;
}

/** A site whose adapters point at the stand-ins, and that believes `X-Forwarded-For`. */
export async function startVerifyingSite(): Promise<VerifyingSite> {
  const port = await getPort();
  const standIns = await startVerifierStandIns({ siteUrl: `http://127.0.0.1:${port}` });
  const env = {
    ...standIns.env,
    FOOTLIGHT_TRUSTED_PROXIES: '127.0.0.1',
    FOOTLIGHT_PARTNER_DOMAINS: 'friend.example',
  };
  const site = await startTestSite({ port, env });
  return {
    ...site,
    standIns,
    answer: (provider, answer) =>
      standIns.providers.find(({ name }) => name === provider)?.setAnswer(answer),
    stop: () => site.stop().then(standIns.close),
  };
}

/** Presses Pass or Fail on a stand-in's page, and gives the address that it sends the visitor to. */
export async function finishAt(
  url: string,
  choice: 'approve' | 'decline' = 'approve',
): Promise<string> {
  const response = await fetch(url, {
    method: 'POST',
    body: new URLSearchParams({ choice }),
    redirect: 'manual',
  });
  return response.headers.get('location') ?? '';
}

export async function samplePictures(): Promise<Pictures> {
  const { id_front, selfie } = await specimens();
  return { id_front: id_front.toString('base64'), selfie: selfie.toString('base64') };
}

export const SAMPLE_DETAILS: PerformerDetails = {
  ...{ legal_name: 'Zoë Example', other_names: 'Stage Lark', birth_date: '1994-02-03' },
  ...{ address: '7 Sample Lane', country: 'GB', gender: 'f' },
  ...{ document_type: 'passport', document_number: 'PX4471902', id_expires_on: '2099-01-01' },
};

export async function signDocument(
  signer: SiteClient,
  id: string,
  signature = SAMPLE_DETAILS.legal_name,
): Promise<void> {
  const { document } = await signer.call(legalRoutes.document, { params: { id } });
  await signer.call(legalRoutes.sign, { body: { secret: document?.secret ?? '', signature } });
}

/** Fills in, signs and sends an application. */
export async function apply(
  applicant: SiteClient,
  purpose: Purpose,
  given: Partial<PerformerDetails> = {},
): Promise<void> {
  const details = { ...SAMPLE_DETAILS, ...given };
  await applicant.call(applicationRoutes.saveDetails, { body: { ...details, purpose } });
  await applicant.call(applicationRoutes.savePictures, { body: await samplePictures() });
  const { document_id } = await applicant.call(applicationRoutes.agreement, {});
  await signDocument(applicant, document_id, details.legal_name);
  await applicant.call(applicationRoutes.submit, {});
}

/** Decides the applicant's newest application, and gives its id. */
export async function decide(
  staff: SiteClient,
  applicant: TestUser,
  verdict: Decision = { decision: 'approve' },
): Promise<string> {
  const { application } = await applicant.call(applicationRoutes.standing, {});
  const id = String(application?.id);
  const body = { submitted_at: application?.submitted_at ?? '', verdict };
  await staff.call(reviewRoutes.decideApplication, { params: { id }, body });
  return id;
}
