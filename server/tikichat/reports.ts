import sharp from 'sharp';
import { OK } from '#protocol/schemas.ts';
import { tikichatRefusals, tikichatRoutes } from '#protocol/tikichat/routes.ts';
import { findUser } from '#server/account/index.ts';
import { HOUR } from '#server/platform/clock.ts';
import { advance, block, inTurn, otherIn, type TikichatParts } from './matches.ts';

const SIGNATURES = /^(\/9j\/|iVBOR|UklGR)/;

/** Encoded anew, so that staff open nothing that the reporter made. */
async function readStill(given: string): Promise<Uint8Array> {
  const base64 = given.replace(/^data:[\w/]+;base64,/, '');
  const refuse = (): never => {
    throw tikichatRefusals.still_invalid({ field: 'stillBase64' });
  };
  if (!SIGNATURES.test(base64)) refuse();
  return sharp(Buffer.from(base64, 'base64'), { limitInputPixels: 4096 ** 2 })
    .resize(1280, 1280, { fit: 'inside', withoutEnlargement: true })
    .jpeg()
    .toBuffer()
    .catch(refuse);
}

/** A report's id is the match's and the reported person's. Upholding it bans them from Tikichat. */
export function serveReports(parts: TikichatParts): void {
  const { platform, account, moderation } = parts;
  const { db, clock } = platform;
  const reportedIn = (id: string): number => Number(id.split('-')[1]);

  moderation.addReportable('match', {
    // Only the route below files these, with the picture that it was sent.
    capture: () => Promise.resolve(undefined),
    takeDown: (tx, id) =>
      tx
        .insertInto('match_bans')
        .values({ user_id: reportedIn(id), report_id: id })
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    restore: (tx, id) => tx.deleteFrom('match_bans').where('report_id', '=', id).execute(),
  });

  account.router.handle(tikichatRoutes.report, async ({ visitor: { user }, body }) => {
    const files = body.stillBase64
      ? [{ bytes: await readStill(body.stillBase64), type: 'image/jpeg' }]
      : [];
    const otherId = await inTurn(platform, async (tx) => {
      const row = await tx
        .selectFrom('matches')
        .selectAll()
        .where('id', '=', body.match)
        .executeTakeFirst();
      const isRecent = row && (row.state !== 'over' || row.changed_at > clock.date(-HOUR));
      if (!isRecent || ![row.first_id, row.second_id].includes(user.id))
        throw tikichatRefusals.match_not_found();
      await advance(parts, tx, row, { type: 'match.ended' });
      await block(tx, user.id, otherIn(row, user.id));
      return otherIn(row, user.id);
    });
    const title = `A Tikichat with ${(await findUser(db.root, otherId))?.username}`;
    await moderation.file(
      { kind: 'match', id: `${body.match}-${otherId}`, ownerId: otherId, title, path: null, files },
      { reason: body.reason, reporterId: user.id },
    );
    return OK;
  });
}
