import * as z from 'zod/mini';

/** What an admin can switch on for one account. Each enables only the feature that it names. */
export const accountFlag = z.enum([
  'dvr',
  'vr',
  'model_admin',
  'remote_logging',
  'dickrating',
  'DICK_RATINGS',
  'speed_date_enabled',
  'require_credit_card',
  'linked_accounts',
  'pps_program',
  'high_model_fraud',
  'wl_transcode',
  'LOVENSE_TESTER',
  'FORCE_REG_POPUP',
  'flagged_warning',
  'flagged_promote_pps',
]);
export type AccountFlag = z.output<typeof accountFlag>;
