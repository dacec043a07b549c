import sharp from 'sharp';
import { MATCH_KINDS, matchRefusals } from '#protocol/match/common.ts';
import { speedDateRoutes } from '#protocol/match/speed-date.ts';
import { tikichatRoutes } from '#protocol/match/tikichat.ts';
import { OK } from '#protocol/schemas.ts';
import { findUser } from '#server/account/index.ts';
import { advance, block, otherIn, recentMatchesOf } from './matches.ts';
import { inTurn, type MatchParts } from './parts.ts';

const REPORTS = {
  tikichat: { route: tikichatRoutes.report, called: 'A Tikichat' },
  'speed-date': { route: speedDateRoutes.report, called: 'A speed date' },
};
const SIGNATURES = /^(\/9j\/|iVBOR|UklGR)/;

/** Encoded anew, so that staff open nothing that the reporter made. */
async function readStill(given: string): Promise<Uint8Array> {
  const base64 = given.replace(/^data:[\w/]+;base64,/, '');
  const refuse = (): never => {
    throw matchRefusals.still_invalid({ field: 'stillBase64' });
  };
  if (!SIGNATURES.test(base64)) refuse();
  return sharp(Buffer.from(base64, 'base64'), { limitInputPixels: 4096 ** 2 })
    .resize(1280, 1280, { fit: 'inside', withoutEnlargement: true })
    .jpeg()
    .toBuffer()
    .catch(refuse);
}

/** A report's id is the match's and the reported person's. Upholding it bans them from both. */
export function serveReports(parts: MatchParts): void {
  const { platform, account, moderation } = parts;
  const { db, clock } = platform;
  const reportedIn = (id: string): number => Number(id.split('-')[1]);

  moderation.addReportable('match', {
    // Only the routes below file these, with the picture that they were sent.
    capture: () => Promise.resolve(undefined),
    takeDown: (tx, id) =>
      tx
        .insertInto('match_bans')
        .values({ user_id: reportedIn(id), report_id: id })
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    restore: (tx, id) => tx.deleteFrom('match_bans').where('report_id', '=', id).execute(),
  });

  for (const kind of MATCH_KINDS) {
    const { route, called } = REPORTS[kind];
    account.router.handle(route, async ({ visitor: { user }, body }) => {
      const files = body.stillBase64
        ? [{ bytes: await readStill(body.stillBase64), type: 'image/jpeg' }]
        : [];
      const otherId = await inTurn(platform, async (tx) => {
        const row = await recentMatchesOf(tx, clock, kind, user.id)
          .where('id', '=', body.match)
          .executeTakeFirst();
        if (!row) throw matchRefusals.match_not_found();
        await advance(parts, tx, row, { type: 'match.ended' });
        await block(tx, user.id, otherIn(row, user.id));
        return otherIn(row, user.id);
      });
      const title = `${called} with ${(await findUser(db.root, otherId))?.username}`;
      await moderation.file(
        {
          kind: 'match',
          id: `${body.match}-${otherId}`,
          ownerId: otherId,
          title,
          path: null,
          files,
        },
        { reason: body.reason, reporterId: user.id },
      );
      return OK;
    });
  }
}
