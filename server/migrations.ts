import { accountMigrations, auditMigrations } from './account/index.ts';
import { affiliatesMigrations } from './affiliates/index.ts';
import { aiMigrations } from './ai/index.ts';
import { appsMigrations } from './apps/index.ts';
import { billingMigrations } from './billing/index.ts';
import { brandsMigrations } from './brands/index.ts';
import { browseMigrations } from './browse/index.ts';
import { cam2camMigrations } from './cam2cam/index.ts';
import { diagnosticsMigrations } from './diagnostics/index.ts';
import { fanclubsMigrations } from './fanclubs/index.ts';
import { financeMigrations } from './finance/index.ts';
import { guestsMigrations } from './guests/index.ts';
import { notificationsMigrations } from './notifications/index.ts';
import { housesMigrations } from './houses/index.ts';
import { inboxMigrations } from './inbox/index.ts';
import { ledgerMigrations } from './ledger/index.ts';
import { mailingsMigrations } from './mailings/index.ts';
import { mediaMigrations } from './media/index.ts';
import { moderationMigrations } from './moderation/index.ts';
import { ordersMigrations } from './orders/index.ts';
import { overviewMigrations } from './overview/index.ts';
import { pagesMigrations } from './pages/index.ts';
import { payoutsMigrations } from './payouts/index.ts';
import { operationsMigrations } from './operations/index.ts';
import { platformMigrations, type Migrations } from './platform/db/tables.ts';
import { privacyMigrations } from './privacy/index.ts';
import { promotionsMigrations } from './promotions/index.ts';
import { realtimeMigrations } from './realtime/index.ts';
import { recordingsMigrations } from './recordings/index.ts';
import { roomMigrations } from './room/index.ts';
import { passesMigrations, showsMigrations } from './shows/index.ts';
import { clusterMigrations, streamMigrations } from './stream/index.ts';
import { signInMigrations } from './signin/index.ts';
import { studiosMigrations } from './studios/index.ts';
import { matchMigrations } from './match/index.ts';
import { supportMigrations } from './support/index.ts';
import { tipsMigrations } from './tips/index.ts';
import { togetherMigrations } from './together/index.ts';
import { trackingMigrations } from './tracking/index.ts';
import { toysMigrations } from './toys/index.ts';
import { verificationMigrations } from './verification/index.ts';
import { versusMigrations } from './versus/index.ts';

export const migrations: Migrations = {
  ...platformMigrations,
  ...accountMigrations,
  ...auditMigrations,
  ...privacyMigrations,
  ...signInMigrations,
  ...ledgerMigrations,
  ...realtimeMigrations,
  ...streamMigrations,
  ...clusterMigrations,
  ...roomMigrations,
  ...tipsMigrations,
  ...showsMigrations,
  ...cam2camMigrations,
  ...recordingsMigrations,
  ...togetherMigrations,
  ...notificationsMigrations,
  ...fanclubsMigrations,
  ...inboxMigrations,
  ...appsMigrations,
  ...matchMigrations,
  ...toysMigrations,
  ...housesMigrations,
  ...passesMigrations,
  ...operationsMigrations,
  ...verificationMigrations,
  ...moderationMigrations,
  ...aiMigrations,
  ...studiosMigrations,
  ...billingMigrations,
  ...payoutsMigrations,
  ...financeMigrations,
  ...affiliatesMigrations,
  ...overviewMigrations,
  ...trackingMigrations,
  ...diagnosticsMigrations,
  ...mediaMigrations,
  ...ordersMigrations,
  ...pagesMigrations,
  ...brandsMigrations,
  ...guestsMigrations,
  ...supportMigrations,
  ...mailingsMigrations,
  ...promotionsMigrations,
  ...browseMigrations,
  ...versusMigrations,
};
