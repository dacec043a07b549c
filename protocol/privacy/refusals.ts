import { defineRefusals } from '../refusal.ts';

export const privacyRefusals = defineRefusals({
  deletion_unsettled: [409, 'Your account cannot be deleted until its open matters are settled.'],
  deletion_requested: [409, 'You have already asked to delete your account.'],
  deletion_not_requested: [409, 'Your account is not about to be deleted.'],
});
