import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Updateable } from 'kysely';
import { uploadMachine, type UploadEvent } from '#machines/media/upload.machine.ts';
import { mediaEvents } from '#protocol/media/events.ts';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { phrase } from '#protocol/phrase.ts';
import { findUser } from '#server/account/index.ts';
import { DAY } from '#server/platform/clock.ts';
import { afterCommit, type Reader, type Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type Stored } from '#server/platform/step.ts';
import type { MediaParts } from '../parts.ts';
import { mediaSettings } from '../settings.ts';
import type { Upload } from '../tables.ts';
import { copiesOf } from './matching.ts';
import type { Uses } from './uses.ts';

type Chart = Stored<typeof uploadMachine>;
type Change = Updateable<Tables['uploads']>;
type Untimed<Event> = Event extends unknown ? Omit<Event, 'now'> : never;
export type NewUpload = Pick<Upload, 'user_id' | 'use' | 'filename' | 'size'>;

export interface UploadLifecycle {
  open: (tx: Tx, fields: NewUpload) => Promise<Upload>;
  /** One step, with its effects and `change`. Undefined if the event means nothing now. */
  advance: (
    tx: Tx,
    id: string,
    event: Untimed<UploadEvent>,
    change?: Change,
  ) => Promise<Upload | undefined>;
  /** Ends an upload that cannot be used, and leaves nothing of it on disk. */
  fail: (id: string, reason: string) => Promise<void>;
  /** Brings back all that one takedown removed. What had been approved is approved again. */
  undoTakedown: (tx: Tx, takedown: string) => Promise<void>;
  eraseOverdue: () => Promise<void>;
}

/** Where the bytes of an unfinished upload are, and where a file is worked on. */
export const scratchPath = ({ folder }: Platform, name = ''): string =>
  join(folder.path, 'uploads', name);

export const findUpload = (db: Reader, id: string): Promise<Upload | undefined> =>
  db.selectFrom('uploads').selectAll().where('id', '=', id).executeTakeFirst();

const columnsOf = ({
  state,
  context,
}: Chart): Pick<Upload, 'status' | 'is_submitted' | 'tries' | 'deadline'> => ({
  status: state,
  is_submitted: context.isSubmitted,
  tries: context.tries,
  deadline: context.deadline === null ? null : new Date(context.deadline),
});

export function createUploadLifecycle(parts: MediaParts, uses: Uses): UploadLifecycle {
  const { platform, account, notifications, moderation } = parts;
  const { db, clock, random, outbox, files, log } = platform;
  const keepMs = platform.settings(mediaSettings).keepDays * DAY;

  const erase = (id: string, more?: Promise<unknown>): Promise<unknown> =>
    Promise.all([
      more,
      files.deleteAll(`uploads/${id}`),
      rm(scratchPath(platform, id), { force: true }),
      rm(scratchPath(platform, `${id}.work`), { force: true, recursive: true }),
    ]).catch((error: unknown) => log.error({ err: error, id }, 'an upload was not erased'));

  /** A case of the gravest kind alerts staff itself. Further matches join it while it is open. */
  async function alertStaff(tx: Tx, file: Upload): Promise<void> {
    const { id, user_id: ownerId, reason: list } = file;
    const q = (await findUser(tx, ownerId))?.username ?? '';
    const path = `/admin/uploads?status=quarantined&q=${encodeURIComponent(q)}`;
    await moderation.fileIn(
      tx,
      { kind: 'profile', id: String(ownerId), ownerId, title: `Account of ${q}`, path },
      {
        reason: 'minor',
        reporterId: null,
        details: `Upload ${id} matches the hash list "${list}". It is under Uploads, Quarantined.`,
      },
    );
    await account.audit(tx, {
      ...{ actor: null, action: 'upload.quarantine', subjectId: file.user_id },
      details: { upload: file.id, reason: file.reason },
    });
  }

  async function announce(tx: Tx, file: Upload): Promise<void> {
    const { id, user_id, status, reason, filename } = file;
    const use = uses.get(file.use);
    // Whoever sends known illegal material must not learn that it was recognised.
    const shown = status === 'quarantined' ? 'inReview' : status;
    outbox.publish(tx, channels.user(user_id), mediaEvents.upload, {
      upload_id: id,
      status: shown,
    });
    if (!file.is_submitted) return;
    await use?.onChange?.(tx, file);
    if (use?.ownerPath && reason && ['rejected', 'removed', 'failed'].includes(status)) {
      const text = phrase`${filename} is not published: ${reason}`;
      await notifications.send(tx, user_id, { kind: 'media', text, path: use.ownerPath });
    }
  }

  const advance: UploadLifecycle['advance'] = async (tx, id, event, change = {}) => {
    const before = await tx
      .selectFrom('uploads')
      .selectAll()
      .where('id', '=', id)
      .forUpdate()
      .executeTakeFirst();
    if (!before) return undefined;
    const { status, is_submitted: isSubmitted, tries } = before;
    const context = { isSubmitted, tries, keepMs, deadline: before.deadline?.getTime() ?? null };
    const next = step(uploadMachine, { state: status, context }, { ...event, now: clock.now() });
    if (!next.isAccepted) return undefined;

    const file = await tx
      .updateTable('uploads')
      .set({
        ...(next.state === 'failed' && { reason: uploadRefusals.file_unprocessable().message }),
        ...(next.state === 'approved' && { approved_at: clock.date(), reason: null }),
        ...(next.state === 'rejected' && { approved_at: null }),
        ...(next.state === 'removed' && { removed_with: id }),
        ...(event.type === 'review.reopen' && { removed_with: null, reason: null }),
        ...change,
        ...columnsOf(next),
      })
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow();
    if (file.status !== status) await announce(tx, file);

    for (const { type } of next.effects) {
      if (type === 'eraseFiles')
        afterCommit(tx, () => void erase(id, uses.get(file.use)?.onErased?.(file)));
      else if (type === 'alertStaff') await alertStaff(tx, file);
      else if (type === 'takeDownCopies') await takeDownCopies(tx, file);
    }
    return file;
  };

  const COPY = phrase`It is a copy of a file that was removed.`;

  async function takeDownCopies(tx: Tx, { id, reason, removed_with }: Upload): Promise<void> {
    // A copy of a copy may be another picture altogether.
    if (reason === COPY) return;
    for (const copy of await copiesOf(tx, id, 'others')) {
      if ((await findUpload(tx, copy))?.status === 'quarantined') continue;
      await advance(tx, copy, { type: 'review.remove' }, { reason: COPY, removed_with });
    }
  }

  return {
    advance,
    open: (tx, fields) =>
      tx
        .insertInto('uploads')
        .values({
          ...fields,
          id: Buffer.from(random.token(16), 'base64url').toString('hex'),
          ...columnsOf(firstStep(uploadMachine, { now: clock.now(), keepMs })),
          created_at: clock.date(),
        })
        .returningAll()
        .executeTakeFirstOrThrow(),

    async fail(id, reason) {
      // The files go first, as a full disk may have no room for the database to write.
      await erase(id);
      await db.transaction((tx) => advance(tx, id, { type: 'processing.failed' }, { reason }));
    },

    async undoTakedown(tx, takedown) {
      const removed = await tx
        .selectFrom('uploads')
        .select(['id', 'approved_at'])
        .where('removed_with', '=', takedown)
        .where('status', '=', 'removed')
        .orderBy('id')
        .execute();
      for (const { id, approved_at } of removed) {
        await advance(tx, id, { type: 'review.reopen' });
        if (approved_at) await advance(tx, id, { type: 'review.approve' });
      }
    },

    async eraseOverdue() {
      const overdue = await db.root
        .selectFrom('uploads')
        .select(['id', 'user_id', 'use', 'ref'])
        .where('deadline', '<=', clock.date())
        .execute();
      for (const { id, user_id: ownerId, use, ref } of overdue) {
        const kind = uses.get(use)?.reportedAs;
        const isHeld = await moderation.isHeld(
          db.root,
          kind && ref ? { kind, id: ref, ownerId } : { ownerId },
        );
        await db.transaction((tx) => advance(tx, id, { type: 'upload.overdue', isHeld }));
      }
    },
  };
}
