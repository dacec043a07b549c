import { createHash } from 'node:crypto';
import * as z from 'zod/mini';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { IDENTITY_PATH, MODEL_SIGNUP_PATH } from '#protocol/verification/application-routes.ts';
import { legalRoutes } from '#protocol/verification/legal-routes.ts';
import { verificationRefusals } from '#protocol/verification/refusals.ts';
import { lockUser, type User } from '#server/account/index.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Parts } from '../parts.ts';
import { recordSettings } from '../settings.ts';
import type { DocumentKind, DocumentRow } from '../tables.ts';
import { readTemplates, TITLES } from './agreements.ts';

const DOCUMENT_MS = 7 * DAY;

interface Draft {
  kind: DocumentKind;
  subjectId: number;
  signer: User;
  /** Undefined for someone who was cleared without a record. Any name then signs. */
  legalName: string | undefined;
  values?: Record<string, string>;
}

export interface Opened {
  text: string;
  legalName?: string;
  signature?: { typed: string; ip: string };
}

/** Takes the signature into account. False if the document's subject no longer wants one. */
type SignedReaction = (tx: Tx, document: DocumentRow) => Promise<boolean>;

export interface Legal {
  /** Gives the new document's id, and voids the unsigned ones about the same thing. */
  draw: (tx: Tx, draft: Draft) => Promise<string>;
  voidUnsigned: (
    tx: Tx,
    signerId: number,
    kinds: DocumentKind[],
    subjectId: number,
  ) => Promise<void>;
  sign: (
    tx: Tx,
    signerId: number,
    id: string,
    signature: { typed: string; ip: string },
  ) => Promise<void>;
  open: (document: DocumentRow) => Opened;
  onSigned: (kinds: DocumentKind[], reaction: SignedReaction) => void;
}

const sha256 = (text: string): string => createHash('sha256').update(text).digest('hex');

/** Case, accents, spacing and punctuation do not make a name another. */
export const plainName = (name: string): string =>
  name
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();

export function createLegal({ platform, account }: Parts): Legal {
  const { db, clock, random, signer, vault, config } = platform;
  const { agreementsFolder, custodianName, custodianAddress } = platform.settings(recordSettings);
  const templates = readTemplates(agreementsFolder);
  const reactions = new Map<DocumentKind, SignedReaction>();

  const open: Legal['open'] = ({ id, content, signature }) => ({
    ...vault.decrypt<Opened>(`document ${id}`, content),
    signature: signature ? vault.decrypt(`signature ${id}`, signature) : undefined,
  });

  const voidUnsigned: Legal['voidUnsigned'] = async (tx, signerId, kinds, subjectId) => {
    await tx
      .updateTable('legal_documents')
      .set({ expires_at: clock.date() })
      .where('signer_id', '=', signerId)
      .where('kind', 'in', kinds)
      .where('subject_id', '=', subjectId)
      .where('signed_at', 'is', null)
      .execute();
  };

  const sign: Legal['sign'] = async (tx, signerId, id, signature) => {
    await lockUser(tx, signerId);
    const document = await tx
      .updateTable('legal_documents')
      .set({ signed_at: clock.date(), signature: vault.encrypt(`signature ${id}`, signature) })
      .where('id', '=', id)
      .where('signer_id', '=', signerId)
      .where('signed_at', 'is', null)
      .where('expires_at', '>', clock.date())
      .returningAll()
      .executeTakeFirst();
    if (!document) throw verificationRefusals.sign_failed({ success: false });
    const { legalName = signature.typed } = open(document);
    if (plainName(signature.typed) !== plainName(legalName))
      throw verificationRefusals.signature_mismatch({ success: false, field: 'signature' });
    if (!(await reactions.get(document.kind)?.(tx, document)))
      throw verificationRefusals.sign_failed({ success: false });
  };

  account.router.handle(legalRoutes.document, async ({ params: { id }, visitor }) => {
    const row = await db.root
      .selectFrom('legal_documents')
      .selectAll()
      .where('id', '=', id)
      .where('signer_id', '=', visitor.user.id)
      .executeTakeFirst();
    if (!row) throw shellRefusals.not_found();
    if (!row.signed_at && row.expires_at <= clock.date())
      return { ...OK, expired: true, document: null };
    const document = {
      title: TITLES[row.kind],
      document_text: open(row).text,
      secret: row.signed_at ? null : signer.seal('document', id),
      signed_at: row.signed_at?.toISOString() ?? null,
      next: row.kind === 'model' ? MODEL_SIGNUP_PATH : IDENTITY_PATH,
    };
    return { ...OK, expired: false, document };
  });

  account.router.handle(legalRoutes.sign, async ({ body, visitor: { user, ip } }) => {
    const id = signer.open('document', body.secret, z.string()) ?? '';
    await db.transaction((tx) => sign(tx, user.id, id, { typed: body.signature, ip }));
    return { ...OK, success: true };
  });

  account.router.handle(legalRoutes.custodian, () => ({
    ...OK,
    name: custodianName ?? null,
    address: custodianAddress ?? null,
  }));

  return {
    open,
    sign,
    voidUnsigned,
    onSigned: (kinds, reaction) => kinds.forEach((kind) => reactions.set(kind, reaction)),
    async draw(tx, { kind, subjectId, signer: user, legalName, values }) {
      await voidUnsigned(tx, user.id, [kind], subjectId);
      const known = {
        site: config.siteName,
        username: user.username,
        name: legalName ?? 'the undersigned',
      };
      const filling = new Map(Object.entries({ ...known, ...values }));
      const text = templates[kind].replace(
        /{{(\w+)}}/g,
        (whole, name: string) => filling.get(name) ?? whole,
      );
      const id = random.token();
      await tx
        .insertInto('legal_documents')
        .values({
          ...{ id, kind, signer_id: user.id, subject_id: subjectId },
          version: sha256(templates[kind]).slice(0, 12),
          content: vault.encrypt(`document ${id}`, { text, legalName }),
          text_sha256: sha256(text),
          created_at: clock.date(),
          expires_at: clock.date(DOCUMENT_MS),
        })
        .execute();
      return id;
    },
  };
}
